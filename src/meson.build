src_inc = include_directories('.')

catalog_source = custom_target('catalogs',
  input: files('../data/cpus/a64fx.json', '../data/cpus/common.json', '../data/cpus/linux.json',
    '../data/cpus/sparc64.json',
    '../data/rules/rules.json'),
  output: 'catalogs.c',
  command: [find_program('catalog/embed.py'), '@OUTPUT@', '@INPUT@'])

lib_sources = files(
  'base/buffer.c', 'base/error.c', 'base/map.c', 'base/memory.c', 'base/number.c', 'base/parallel.c',
  'base/strings.c', 'base/text.c',
  'model/assemble.c', 'model/builder.c', 'model/places.c', 'model/run.c', 'model/table.c', 'model/table_build.c',
  'read/a64fx.c', 'read/a64fx_header.c', 'read/blocks.c', 'read/formats.c', 'read/labelled.c', 'read/lines.c', 'read/record.c',
  'read/source.c', 'read/sparc64.c',
  'read/recorded.c', 'read/recorded_file.c', 'read/recorded_job.c',
  'model/figures.c', 'model/printed.c',
  'read/text.c', 'read/text_costs.c', 'read/text_fields.c', 'read/text_figures.c', 'read/text_graph.c',
  'read/text_header.c',
  'expr/formula.c', 'expr/program.c',
  'catalog/load.c', 'catalog/lookup.c',
  'profile/discover.c', 'profile/info.c', 'profile/open.c', 'profile/options.c', 'profile/view.c',
  'query/bind.c', 'query/caveats.c', 'query/cursor.c', 'query/describe.c', 'query/grouping.c', 'query/needs.c', 'query/query.c',
  'query/outputs.c', 'query/printed.c', 'query/reduce.c', 'query/timing.c',
  'analysis/calls.c', 'analysis/calls_sampling.c', 'analysis/top.c', 'render/calls.c',
)

cli_sources = files(
  'cli/record.c', 'cli/record_events.c', 'cli/record_folder.c', 'cli/record_job.c', 'cli/record_run.c',
  'cli/record_summary.c',
  'cli/arguments.c', 'cli/input.c', 'cli/main.c', 'cli/messages.c', 'cli/output.c', 'cli/values.c',
  'cli/explain.c', 'cli/export.c', 'cli/get.c', 'cli/info.c', 'cli/list.c', 'cli/plan.c', 'cli/table.c',
  'cli/calls.c', 'cli/top.c',
)

subdir('analysis')
