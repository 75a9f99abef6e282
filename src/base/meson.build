lib_sources += files(
  'buffer.c',
  'decode.c',
  'dialects.c',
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

lib_sources += custom_target('words', input: files('../../data/words.json', '../../data/rules/advice.json'),
  output: 'words.c', command: [find_program('../../scripts/embed_words.py'), '@OUTPUT@', '@INPUT@'])
