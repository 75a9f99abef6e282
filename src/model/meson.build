lib_sources += files(
  'assemble.c',
  'builder.c',
  'figures.c',
  'places.c',
  'printed.c',
  'run.c',
)
