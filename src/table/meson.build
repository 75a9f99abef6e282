lib_sources += files(
  'attributes.c',
  'build.c',
  'json.c',
  'rows.c',
  'table.c',
)
