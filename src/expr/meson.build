lib_sources += files(
  'formula.c',
  'program.c',
)
