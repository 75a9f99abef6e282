recorder_sources = files('counters.c', 'machine.c', 'markers.c', 'numbering.c', 'output.c', 'overlap.c',
  'recorder.c', 'regions.c', 'settings.c', 'team.c')
recorder_deps = [threads_dep, cc.find_library('dl', required: false)]

# It is preloaded into other people's programs, which have no sanitizer. src/cli/record/whole.c looks for it.
shared_library('proffx-whole', 'whole.c', recorder_sources,
  include_directories: src_inc,
  dependencies: recorder_deps,
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: get_option(get_option('wheel') ? 'bindir' : 'libdir'),
  install_tag: get_option('wheel') ? 'wheel' : 'runtime')

# Always shared and never unloaded: all parts of a process share one recording, and threads call back at exit.
mark_lib = shared_library('proffx-mark', 'api.c', recorder_sources,
  include_directories: [public_inc, src_inc],
  dependencies: recorder_deps,
  gnu_symbol_visibility: 'hidden',
  # Vector loads of fields that were just stored one by one stall the markers.
  c_args: cc.get_supported_arguments('-fno-plt', '-fno-tree-vectorize', '-fno-tree-slp-vectorize'),
  link_args: '-Wl,-z,nodelete',
  version: meson.project_version(),
  soversion: '0',
  install: true)
mark_dep = declare_dependency(link_with: mark_lib, include_directories: public_inc)

install_headers('../../include/proffx_mark.h')
# Off the default search path, so that they never hide Fujitsu's own headers.
install_headers('../../include/fj_tool/fapp.h', '../../include/fj_tool/fipp.h', subdir: 'proffx-mark/fj_tool')

pkgconfig.generate(
  name: 'proffx-mark',
  description: 'Marks regions of a program for proffx record',
  # The run path lets a program find the library under any prefix.
  libraries: [mark_lib, '-Wl,-rpath,${libdir}'],
  subdirs: ['.', 'proffx-mark'])
