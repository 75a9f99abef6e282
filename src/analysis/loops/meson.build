lib_sources += files(
  'answers.c',
  'describe.c',
  'join.c',
  'loops.c',
  'quotes.c',
  'region.c',
  'symbol.c',
)
