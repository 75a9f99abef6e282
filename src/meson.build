src_inc = include_directories('.')
lib_sources = []

subdir('base')
subdir('table')
subdir('model')
subdir('read')
subdir('expr')
subdir('catalog')
subdir('profile')
subdir('query')
subdir('analysis')
subdir('render')
subdir('cli')
