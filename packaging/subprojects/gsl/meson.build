project('gsl', 'c', version: '2.7.1', default_options: ['warning_level=0', 'werror=false'])

# All of GSL takes minutes to compile, so this is what proffx calls and what that calls in turn.
# If the linker misses a gsl_ function, add the file that defines it.
modules = {
  'cdf': ['gauss', 'gaussinv', 'tdist', 'tdistinv'],
  'complex': ['inline', 'math'],
  'err': ['error', 'stream'],
  'fit': ['linear'],
  'randist': ['chisq', 'exponential', 'gamma', 'gauss', 'gausszig', 'tdist'],
  'rng': ['inline'],
  'sort': ['sortvec'],
  'specfunc': ['beta', 'elementary', 'erfc', 'exp', 'expint', 'gamma', 'gamma_inc', 'log', 'psi', 'trig', 'zeta'],
  'statistics': ['covariance', 'mad', 'mean', 'median', 'minmax', 'quantiles', 'select', 'variance', 'wmean',
    'wvariance'],
  'sys': ['coerce', 'fdiv', 'infnan', 'minmax', 'pow_int'],
}
sources = []
foreach module, names : modules
  foreach name : names
    sources += module / name + '.c'
  endforeach
endforeach

# What GSL's configure script finds on any glibc.
config = configuration_data()
foreach feature : ['COMPLEX_H', 'IEEE_COMPARISONS', 'IEEE_DENORMALS', 'INLINE', 'C99_INLINE', 'DECL_FINITE',
    'DECL_ISFINITE', 'DECL_ISINF', 'DECL_ISNAN']
  config.set('HAVE_' + feature, 1)
endforeach
config.set('GSL_COERCE_DBL(x)', '(x)')
config.set('GSL_RANGE_CHECK', 0)
config.set('DISCARD_POINTER(p)', '(void)(p)')
config.set('RETURN_IF_NULL(x)', 'if (!(x)) return')
configure_file(output: 'config.h', configuration: config)

# Without fused multiply-adds, AArch64 rounds as x86-64 does.
library = static_library('gsl', sources, c_args: ['-D_GNU_SOURCE', '-ffp-contract=off'],
  include_directories: 'include', gnu_symbol_visibility: 'hidden')
meson.override_dependency('gsl', declare_dependency(link_with: library, include_directories: 'include'))
