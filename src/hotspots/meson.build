lib_sources += files(
  'answers.c',
  'calls.c',
  'describe.c',
  'hot_lines.c',
  'join.c',
  'region.c',
  'sample_caveats.c',
  'sampling.c',
  'symbol.c',
  'top.c',
)
