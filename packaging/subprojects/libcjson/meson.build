project('libcjson', 'c', version: '1.7.15', default_options: ['warning_level=0', 'werror=false'])

# ENABLE_LOCALES is cJSON's default: without it, numbers are misread where the decimal mark is a comma.
library = static_library('cjson', 'cJSON.c', c_args: '-DENABLE_LOCALES', gnu_symbol_visibility: 'hidden')
meson.override_dependency('libcjson', declare_dependency(link_with: library, include_directories: 'include'))
