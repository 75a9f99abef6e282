project('libcsv', 'c', version: '3.0.3', default_options: ['warning_level=0', 'werror=false'])

library = static_library('csv', 'libcsv.c', gnu_symbol_visibility: 'hidden')
meson.override_dependency('libcsv', declare_dependency(link_with: library, include_directories: 'include'))
