executable('bench-tokenise', 'tokenise.c', dependencies: lib_deps)
executable('bench-expat', 'expat.c', dependencies: lib_deps)
executable('bench-measure', 'measure.c')
