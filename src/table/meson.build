lib_sources += files(
  'attributes.c',
  'build.c',
  'json.c',
  'pack.c',
  'parts.c',
  'rows.c',
  'schema.c',
  'table.c',
)
