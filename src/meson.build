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
  'model/assemble.c', 'model/builder.c', 'model/figures.c', 'model/places.c', 'model/printed.c',
  'model/run.c', 'model/table.c', 'model/table_build.c',
  'read/a64fx.c', 'read/a64fx_header.c', 'read/blocks.c', 'read/formats.c', 'read/labelled.c', 'read/lines.c',
  'read/record.c', 'read/recorded.c', 'read/recorded_file.c', 'read/recorded_job.c', 'read/source.c',
  'read/sparc64.c', 'read/text.c', 'read/text_costs.c', 'read/text_fields.c', 'read/text_figures.c',
  'read/text_graph.c', 'read/text_header.c',
  'expr/formula.c', 'expr/program.c',
  'catalog/load.c', 'catalog/lookup.c',
  'profile/discover.c', 'profile/info.c', 'profile/open.c', 'profile/options.c', 'profile/view.c',
  'query/bind.c', 'query/caveats.c', 'query/cursor.c', 'query/describe.c', 'query/grouping.c',
  'query/needs.c', 'query/outputs.c', 'query/plan.c', 'query/printed.c', 'query/query.c', 'query/reduce.c',
  'query/timing.c',
  'analysis/accounting.c', 'analysis/balance.c', 'analysis/calls.c', 'analysis/calls_sampling.c',
  'analysis/charts.c', 'analysis/check.c', 'analysis/diff.c', 'analysis/evidence.c', 'analysis/matching.c',
  'analysis/report.c', 'analysis/rules.c', 'analysis/scale.c', 'analysis/spans.c', 'analysis/statistics.c',
  'analysis/summarize.c', 'analysis/top.c',
  'render/analysis_text.c', 'render/calls.c', 'render/charts.c', 'render/data.c', 'render/html.c',
  'render/pages.c', 'render/sections.c', 'render/sentences.c', 'render/svg.c', 'render/text.c',
  'render/write.c',
)

cli_sources = files(
  'cli/arguments.c', 'cli/calls.c', 'cli/check.c', 'cli/diff.c', 'cli/explain.c', 'cli/export.c', 'cli/get.c',
  'cli/info.c', 'cli/input.c', 'cli/list.c', 'cli/main.c', 'cli/messages.c', 'cli/output.c', 'cli/plan.c',
  'cli/record.c', 'cli/record_events.c', 'cli/record_folder.c', 'cli/record_job.c', 'cli/record_run.c',
  'cli/record_summary.c', 'cli/report.c', 'cli/scale.c', 'cli/table.c', 'cli/top.c', 'cli/values.c',
)
