lib_sources += files(
  'csv.c',
  'folder.c',
  'lines.c',
  'processor.c',
  'packing.c',
  'source.c',
  'xml.c',
  'xml_encoding.c',
  'zip.c',
)
