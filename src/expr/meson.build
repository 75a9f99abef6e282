lib_sources += files(
  'compile.c',
  'formula.c',
  'machine.c',
  'program.c',
)
