lib_sources += files(
  'job_warnings.c',
  'likeness.c',
  'matching.c',
)
