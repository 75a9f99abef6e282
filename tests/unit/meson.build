unit_lib = static_library('unit', 'unit.c', 'jobs.c', 'reading.c', 'books.c',
  dependencies: [internal_dep, synth_dep, cunit_dep])
unit_dep = declare_dependency(link_with: unit_lib, dependencies: [internal_dep, synth_dep, cunit_dep])

seeds_arg = '-DSEEDS="@0@"'.format(meson.project_source_root() / 'tests' / 'fuzz' / 'seeds')
unit_programs = {
  'base': ['test_base.c'],
  'table': ['test_table.c'],
  'numbers': ['test_numbers.c'],
  'expr': ['test_expr.c'],
  'api': ['test_api.c'],
  'lines': ['test_lines.c'],
  'formats': ['test_formats.c'],
  'readers': ['test_readers.c'],
  'workbook': ['test_workbook.c'],
  'xml': ['test_xml.c'],
  'threads': ['test_threads.c'],
}
# It replaces malloc, which ThreadSanitizer and MemorySanitizer do not allow.
if not get_option('b_sanitize').contains('thread') and not get_option('b_sanitize').contains('memory')
  unit_programs += {'allocation': ['test_allocation.c', 'allocator.c']}
endif

unit_env = {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1', 'TSAN_OPTIONS': 'halt_on_error=1'}

foreach name, sources : unit_programs
  test(name, executable('test-' + name, sources, c_args: seeds_arg, dependencies: unit_dep),
    suite: name,
    timeout: 600,
    env: unit_env)
endforeach

# They link only with clang's libFuzzer; tests/fuzz/run builds them.
foreach name : ['formula', 'readers']
  executable('fuzz-' + name, '..' / 'fuzz' / name + '.c', '../fuzz/answers.c', 'reading.c', 'books.c',
    dependencies: internal_dep,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false)
endforeach
