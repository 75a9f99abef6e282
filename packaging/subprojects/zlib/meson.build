project('zlib', 'c', version: '1.2.13', default_options: ['warning_level=0', 'werror=false'])

# Only the half that reads.
library = static_library('z', 'adler32.c', 'crc32.c', 'inffast.c', 'inflate.c', 'inftrees.c', 'zutil.c',
  c_args: ['-D_GNU_SOURCE', '-DHAVE_HIDDEN'], gnu_symbol_visibility: 'hidden')
meson.override_dependency('zlib', declare_dependency(link_with: library, include_directories: 'include'))
