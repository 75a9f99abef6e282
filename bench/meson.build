executable('bench-tokenise', 'tokenise.c', dependencies: csv_dep)
executable('bench-measure', 'measure.c')
