sources = files(
  'link-check.c',
  'link-merge.c',
  'link-place.c',
  'link-search.c',
  'link.c',
)
