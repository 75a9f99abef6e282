lib_sources += files(
  'csv.c',
  'lines.c',
  'processor.c',
  'source.c',
)
