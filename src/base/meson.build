lib_sources += files(
  'buffer.c',
  'decode.c',
  'error.c',
  'locales.c',
  'map.c',
  'memory.c',
  'messages.c',
  'number.c',
  'parallel.c',
  'strings.c',
  'text.c',
)
