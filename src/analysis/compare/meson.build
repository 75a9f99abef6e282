lib_sources += files(
  'cautions.c',
  'columns.c',
  'compare.c',
  'digest.c',
  'further.c',
  'listing.c',
  'notation.c',
  'parameters.c',
  'paths.c',
  'ranking.c',
  'rows.c',
  'sheet.c',
)
