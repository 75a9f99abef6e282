lib_sources += files(
  'describe.c',
  'join.c',
  'loops.c',
  'quotes.c',
  'region.c',
  'symbol.c',
)
