sources = files(
  'address-sort.c',
  'image-binary.c',
  'image-file.c',
  'image-records.c',
  'program-move.c',
  'program.c',
  'symbol-read.c',
  'symbol-write.c',
)
