lib_sources += files(
  'changebook.c',
  'document.c',
  'family.c',
  'figures.c',
  'glossary.c',
  'load.c',
  'lookup.c',
  'playbook.c',
  'recipe.c',
  'rule.c',
  'rulebook.c',
  'symbols.c',
  'user.c',
)

embed = find_program('../../scripts/embed.py')
lib_sources += custom_target('documents',
  input: files(
    '../../data/compiler/messages.json',
    '../../data/cpus/a64fx.json',
    '../../data/cpus/common.json',
    '../../data/cpus/linux.json',
    '../../data/cpus/sparc64.json',
    '../../data/figures/printed.json',
    '../../data/plans/plans.json',
    '../../data/rules/advice.json',
    '../../data/rules/changes.json',
    '../../data/rules/rules.json',
    '../../data/rules/techniques.json',
  ),
  output: 'documents.c',
  command: [embed, '@OUTPUT@', 'px_documents', '@INPUT@'])
lib_sources += custom_target('templates',
  input: files('../../data/plans/plain.in', '../../data/plans/pjm.in'),
  output: 'templates.c',
  command: [embed, '@OUTPUT@', 'px_templates', '@INPUT@'])
