lib_sources += files(
  'assemble.c',
  'builder.c',
  'figures.c',
  'folder.c',
  'lanes.c',
  'mpi.c',
  'mpi_builder.c',
  'mpi_names.c',
  'places.c',
  'printed.c',
  'printed_finish.c',
  'run.c',
)
