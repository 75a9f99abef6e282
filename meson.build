project('proffx', 'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>=0.61.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', language: 'c')
add_project_arguments(cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wvla', '-ffp-contract=off'), language: 'c')

pkgconfig = import('pkgconfig')
threads_dep = dependency('threads')
math_dep = cc.find_library('m', required: false)
cunit_dep = dependency('cunit', required: get_option('tests'))
public_inc = include_directories('include')

# The source archive has these as subprojects, which stand in for any that the system lacks.
lib_deps = [threads_dep, math_dep]
static_flags = []
absent = []
foreach name, needs : {
  'expat': {'version': '2.0', 'flags': ['-lexpat'], 'debian': 'libexpat1-dev', 'rhel': 'expat-devel'},
  # gsl_stats_median
  'gsl': {'version': '2.5', 'flags': ['-lgsl', '-lgslcblas'], 'debian': 'libgsl-dev', 'rhel': 'gsl-devel'},
  # cJSON_GetNumberValue
  'libcjson': {'version': '1.7.13', 'flags': ['-lcjson'], 'debian': 'libcjson-dev', 'rhel': 'cjson-devel'},
  'libcsv': {'version': '3.0', 'flags': ['-lcsv'], 'debian': 'libcsv-dev', 'rhel': 'libcsv-devel'},
  # utf8proc_int32_t
  'libutf8proc': {'version': '1.3', 'flags': ['-lutf8proc'], 'debian': 'libutf8proc-dev', 'rhel': 'utf8proc-devel'},
  # 64-bit offsets
  'minizip': {'version': '1.1', 'flags': ['-lminizip'], 'debian': 'libminizip-dev', 'rhel': 'minizip1.2-devel'},
  'yaml-0.1': {'version': '0.1.7', 'flags': ['-lyaml'], 'debian': 'libyaml-dev', 'rhel': 'libyaml-devel'},
  # inflate reads gzip
  'zlib': {'version': '1.2.1', 'flags': ['-lz'], 'debian': 'zlib1g-dev', 'rhel': 'zlib-devel'},
}
  found = dependency('', required: false)
  # libcsv has no pkg-config file.
  if name == 'libcsv' and get_option('wrap_mode') != 'forcefallback'
    found = cc.find_library('csv', has_headers: 'csv.h', required: false)
  endif
  if not found.found()
    found = dependency(name, version: '>=' + needs['version'], required: false,
      allow_fallback: import('fs').is_dir('subprojects' / name))
  endif
  lib_deps += found
  # Meson puts a subproject's objects into libproffx.a.
  static_flags += found.type_name() == 'internal' ? [] : needs['flags']
  if not found.found()
    absent += '  @0@ @1@ or later (Debian, Ubuntu: @2@; RHEL: @3@)'.format(name, needs['version'], needs['debian'],
      needs['rhel'])
  endif
endforeach
if absent.length() > 0
  error('proffx needs pkg-config and the development files of:\n' + '\n'.join(absent) +
    '\nWithout root, use the source archive, which holds them all: see docs/install.md.')
endif

subdir('src')
subdir('src/mark')

lib_args = ['-DPX_VERSION="@0@"'.format(meson.project_version())]
version_script = meson.current_source_dir() / 'src' / 'proffx.map'
libproffx = both_libraries('proffx', lib_sources,
  c_args: lib_args,
  include_directories: [public_inc, src_inc],
  dependencies: lib_deps,
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--version-script=' + version_script,
  link_depends: version_script,
  version: meson.project_version(),
  soversion: '0',
  install: true)
# The static library also gives tests the internal functions.
internal_dep = declare_dependency(link_with: libproffx.get_static_lib(),
  include_directories: [public_inc, src_inc], dependencies: lib_deps)

# Linked statically, so that it runs from any prefix without ldconfig or LD_LIBRARY_PATH.
proffx_exe = executable('proffx', cli_sources, dependencies: internal_dep, install: true,
  c_args: '-DCLI_LIBDIR="@0@"'.format('..' / get_option('libdir')),
  install_tag: get_option('wheel') ? 'wheel' : 'runtime')

install_headers('include/proffx.h')
# The run path lets a program find the library under any prefix.
pkgconfig.generate(
  name: 'proffx',
  description: 'Answers from the output of the Fujitsu profilers fapp and fipp',
  libraries: ['-L${libdir}', '-lproffx', '-Wl,-rpath,${libdir}'],
  libraries_private: static_flags + ['-lm', '-pthread'])

# The source archive has this folder, for the libraries that it bundles.
if import('fs').is_dir('licences')
  install_subdir('licences', install_dir: get_option('datadir') / 'doc' / 'proffx',
    install_tag: get_option('wheel') ? 'wheel' : 'doc')
endif

if get_option('wheel')
  subdir('src/python')
  subdir_done()
endif

subdir('tests/synth')
subdir('tests/mark')
if cunit_dep.found()
  subdir('tests/unit')
  subdir('bench')
endif
subdir('docs')
