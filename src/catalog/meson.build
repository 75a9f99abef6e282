lib_sources += files(
  'changebook.c',
  'cpus.c',
  'document.c',
  'entries.c',
  'family.c',
  'figures.c',
  'glossary.c',
  'load.c',
  'lookup.c',
  'overlay.c',
  'playbook.c',
  'recipe.c',
  'reckoning.c',
  'rule.c',
  'rule_files.c',
  'rulebook.c',
  'symbols.c',
  'techniques.c',
  'user.c',
)

embed = find_program('../../scripts/embed.py')
foreach name, paths : {
  'cpu_documents': ['cpus/a64fx.json', 'cpus/sparc64.json', 'cpus/linux.json'],
  'compiler_documents': ['compilers/fujitsu.json', 'compilers/fujitsu-sparc64.json', 'compilers/gcc.json',
    'compilers/llvm.json'],
  'documents': ['cpus/common.json', 'figures/printed.json', 'plans/plans.json', 'rules/advice.json',
    'rules/changes.json', 'rules/rules.json', 'rules/techniques.json'],
  'templates': ['plans/plain.in', 'plans/pjm.in'],
}
  inputs = []
  foreach path : paths
    inputs += files('../../data' / path)
  endforeach
  lib_sources += custom_target(name, input: inputs, output: name + '.c',
    command: [embed, '@OUTPUT@', 'px_' + name, '@INPUT@'])
endforeach
