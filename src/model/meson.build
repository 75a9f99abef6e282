lib_sources += files(
  'assemble.c',
  'builder.c',
  'figures.c',
  'lanes.c',
  'places.c',
  'printed.c',
  'run.c',
)
