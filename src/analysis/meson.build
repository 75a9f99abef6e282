lib_sources += files(
  'accounting.c', 'balance.c', 'charts.c', 'check.c', 'diff.c', 'evidence.c', 'matching.c', 'report.c', 'rules.c',
  'scale.c', 'spans.c', 'statistics.c', 'summarize.c',
  '../render/analysis_text.c', '../render/charts.c', '../render/data.c', '../render/html.c', '../render/pages.c',
  '../render/sections.c', '../render/sentences.c', '../render/svg.c', '../render/text.c', '../render/write.c',
)
cli_sources += files('../cli/check.c', '../cli/diff.c', '../cli/report.c', '../cli/scale.c')
