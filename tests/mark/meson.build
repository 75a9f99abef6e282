executable('mark-scenarios', 'scenarios.c', 'fake_kernel.c',
  dependencies: [mark_dep, threads_dep, cc.find_library('dl', required: false)])

fake_a64fx = shared_library('fake-a64fx', 'fake_a64fx.c', dependencies: recorder_deps,
  override_options: ['b_sanitize=none'])
executable('mark-replay', 'replay.c', dependencies: [mark_dep, threads_dep], link_with: fake_a64fx)

mark_bench = executable('bench-mark', '../../bench/mark_cost.c', dependencies: mark_dep)
benchmark('mark', mark_bench, args: proffx_exe, timeout: 120)
