lib_sources += files(
  'measured.c',
  'plan.c',
  'script.c',
)
