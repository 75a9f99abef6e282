project('proffx', 'c',
  version: '0.1.0',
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

subdir('src/mark')
subdir('tests/synth')
