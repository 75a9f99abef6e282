lib_sources += files(
  'analysis_text.c',
  'calls.c',
  'charts.c',
  'data.c',
  'html.c',
  'pages.c',
  'sections.c',
  'sentences.c',
  'svg.c',
  'text.c',
  'write.c',
)
