lib_sources += files(
  'attributes.c',
  'build.c',
  'json.c',
  'parts.c',
  'rows.c',
  'schema.c',
  'table.c',
)
