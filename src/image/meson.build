sources = files(
  'address-sort.c',
  'program-move.c',
  'program.c',
)
