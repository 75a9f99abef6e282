lib_sources += files(
  'csv.c',
  'lines.c',
  'source.c',
)
