lib_sources += files(
  'spans.c', 'statistics.c', 'summarize.c',
  '../render/data.c', '../render/text.c', '../render/write.c',
)
