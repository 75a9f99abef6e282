lib_sources += files(
  'assemble.c',
  'builder.c',
  'figures.c',
  'folder.c',
  'lanes.c',
  'places.c',
  'printed.c',
  'printed_finish.c',
  'run.c',
)
