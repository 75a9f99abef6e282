# Always shared and never unloaded: all parts of a process share one recording, and threads call back at exit.
mark_lib = shared_library('proffx-mark',
  'api.c', 'counters.c', 'markers.c', 'numbering.c', 'output.c', 'overlap.c',
  'recorder.c', 'regions.c', 'settings.c',
  'team.c',
  include_directories: public_inc,
  dependencies: [threads_dep, cc.find_library('dl', required: false)],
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
