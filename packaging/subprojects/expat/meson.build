project('expat', 'c', version: '2.5.0', default_options: ['warning_level=0', 'werror=false'])

configure_file(output: 'expat_config.h', configuration: {
  'BYTEORDER': host_machine.endian() == 'little' ? 1234 : 4321,
  'HAVE_GETRANDOM': 1,
  'XML_CONTEXT_BYTES': 1024,
  'XML_DEV_URANDOM': 1,
  'XML_DTD': 1,
  'XML_GE': 1,
  'XML_NS': 1,
})
library = static_library('expat', 'lib/xmlparse.c', 'lib/xmlrole.c', 'lib/xmltok.c',
  c_args: ['-D_GNU_SOURCE', '-DHAVE_EXPAT_CONFIG_H'], gnu_symbol_visibility: 'hidden')
meson.override_dependency('expat', declare_dependency(link_with: library, include_directories: 'include'))
