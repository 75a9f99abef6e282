lib_sources += files(
  'statistics.c',
)
