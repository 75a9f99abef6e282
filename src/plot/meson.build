lib_sources += files(
  'frame.c',
  'plot.c',
)
