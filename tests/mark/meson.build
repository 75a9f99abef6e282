executable('mark-scenarios', 'scenarios.c', 'fake_kernel.c',
  dependencies: [mark_dep, threads_dep, cc.find_library('dl', required: false)])

mark_bench = executable('bench-mark', '../../bench/mark_cost.c', dependencies: mark_dep)
benchmark('mark', mark_bench, args: proffx_exe, timeout: 120)
