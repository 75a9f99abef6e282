lib_sources += files(
  'discover.c',
  'info.c',
  'open.c',
  'options.c',
  'view.c',
)
