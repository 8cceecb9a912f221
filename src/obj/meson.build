sources = files(
  'module.c',
)
