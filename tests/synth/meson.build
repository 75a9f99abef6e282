synth_lib = static_library('synth',
  'a64fx.c', 'causes.c', 'kernels.c', 'loop.c', 'model.c', 'mpi.c', 'options.c', 'output.c', 'sparc64.c',
  'synth.c', 'write_a64fx.c', 'write_sparc64.c', 'samples.c', 'write_fapp_xml.c', 'write_fipp_text.c', 'write_fipp_xml.c', 'xml.c')
synth_dep = declare_dependency(link_with: synth_lib, include_directories: include_directories('.'))
synth_exe = executable('proffx-synth', 'main.c', dependencies: synth_dep)
