lib_sources += files(
  'plot.c',
)
