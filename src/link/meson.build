sources = files(
  'link-advice.c',
  'link-check.c',
  'link-merge.c',
  'link-place.c',
  'link-search.c',
  'link.c',
)
