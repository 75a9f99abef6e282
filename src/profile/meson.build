lib_sources += files(
  'discover.c',
  'info.c',
  'kinship.c',
  'labelled.c',
  'mpi.c',
  'open.c',
  'options.c',
  'outline.c',
  'runs.c',
  'view.c',
  'witnesses.c',
)
