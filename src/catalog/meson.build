lib_sources += files(
  'load.c',
  'lookup.c',
)

lib_sources += custom_target('catalogs',
  input: files('../../data/cpus/a64fx.json', '../../data/cpus/common.json', '../../data/cpus/linux.json',
    '../../data/cpus/sparc64.json', '../../data/rules/rules.json'),
  output: 'catalogs.c',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'])
