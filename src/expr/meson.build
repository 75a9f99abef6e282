lib_sources += files(
  'formula.c',
  'machine.c',
  'program.c',
)
