sources = files(
  'columns.c',
  'complete.c',
  'error-log.c',
  'format.c',
  'hover.c',
  'index.c',
  'line-shifts.c',
  'rename.c',
  'scan.c',
  'search.c',
  'symbols.c',
  'text-form.c',
)
