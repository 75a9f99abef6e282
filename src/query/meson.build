lib_sources += files(
  'bind.c',
  'caveats.c',
  'cursor.c',
  'describe.c',
  'grouping.c',
  'needs.c',
  'outputs.c',
  'plan.c',
  'printed.c',
  'query.c',
  'reduce.c',
  'timing.c',
)
