project('proffx', 'c',
  version: '0.2.0',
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

# libcsv has no pkg-config file.
csv_dep = cc.find_library('csv', has_headers: 'csv.h', required: false)
lib_deps = [threads_dep, math_dep]
absent = []
foreach package, found : {
  'libcsv-dev': csv_dep,
  'libcjson-dev': dependency('libcjson', required: false),
  'libgsl-dev': dependency('gsl', required: false),
  'libutf8proc-dev': dependency('libutf8proc', required: false),
  'zlib1g-dev': dependency('zlib', required: false),
}
  lib_deps += found
  absent += found.found() ? [] : [package]
endforeach
if absent.length() > 0
  error('proffx needs pkg-config and the development files of libcsv, cJSON, GSL, utf8proc and zlib. ' +
    'To add what is absent on Debian or Ubuntu: apt install pkg-config ' + ' '.join(absent))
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
  install_tag: get_option('wheel') ? 'wheel' : 'runtime')

install_headers('include/proffx.h')
# The run path lets a program find the library under any prefix.
pkgconfig.generate(
  name: 'proffx',
  description: 'Answers from the output of the Fujitsu profilers fapp and fipp',
  libraries: ['-L${libdir}', '-lproffx', '-Wl,-rpath,${libdir}'],
  libraries_private: ['-lcsv', '-lcjson', '-lgsl', '-lgslcblas', '-lutf8proc', '-lz', '-lm', '-pthread'])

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
