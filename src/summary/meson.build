lib_sources += files(
  'gather.c',
  'mpi_summary.c',
  'named_figures.c',
  'nesting.c',
  'own_counts.c',
  'rank_waits.c',
  'samples.c',
  'spans.c',
  'summary.c',
  'survey.c',
  'work.c',
)
