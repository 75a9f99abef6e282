lib_sources += files('write.c')
