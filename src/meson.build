src_inc = include_directories('.')
lib_sources = []

subdir('base')
subdir('table')
subdir('io')
subdir('model')
subdir('formats')
subdir('expr')
subdir('catalog')
subdir('profile')
subdir('query')
subdir('analysis')
subdir('analysis/compare')
subdir('render')
subdir('cli')
lib_sources += files(
  'analysis/loops/describe.c',
  'analysis/loops/join.c',
  'analysis/loops/loops.c',
  'analysis/loops/quotes.c',
  'analysis/loops/region.c',
  'analysis/loops/symbol.c',
  'render/text/loops.c',
)
