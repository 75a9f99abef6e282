lib_sources += files(
  'csv.c',
  'lines.c',
  'processor.c',
  'packing.c',
  'source.c',
  'xml.c',
  'zip.c',
)
