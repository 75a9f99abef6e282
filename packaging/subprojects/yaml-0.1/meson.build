project('yaml-0.1', 'c', version: '0.2.5', default_options: ['warning_level=0', 'werror=false'])

# Only the half that reads.
library = static_library('yaml', 'src/api.c', 'src/parser.c', 'src/reader.c', 'src/scanner.c',
  c_args: ['-D_GNU_SOURCE', '-DYAML_VERSION_MAJOR=0', '-DYAML_VERSION_MINOR=2', '-DYAML_VERSION_PATCH=5',
    '-DYAML_VERSION_STRING="0.2.5"'],
  include_directories: 'public', gnu_symbol_visibility: 'hidden')
meson.override_dependency('yaml-0.1', declare_dependency(link_with: library, include_directories: 'public'))
