lib_sources += files(
  'build.c',
  'table.c',
)
