project('minizip', 'c', version: '1.2.13', default_options: ['warning_level=0', 'werror=false'])

# Only the half that reads.
library = static_library('minizip', 'ioapi.c', 'unzip.c', c_args: '-D_GNU_SOURCE',
  dependencies: dependency('zlib', allow_fallback: true), gnu_symbol_visibility: 'hidden')
meson.override_dependency('minizip',
  declare_dependency(link_with: library, include_directories: ['include', 'include/minizip']))
