lib_sources += files(
  'discover.c',
  'info.c',
  'labelled.c',
  'open.c',
  'options.c',
  'outline.c',
  'runs.c',
  'view.c',
)
