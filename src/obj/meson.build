sources = files(
  'module.c',
  'relocation.c',
)
