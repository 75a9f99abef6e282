/* Shared by the unit tests and the fuzz targets. */
#ifndef READING_H
#define READING_H

#include "formats/format.h"

/* Identifies and reads the bytes. `*rows` is NULL after a failure, and empty for a text report. */
proffx_status job_read(const char *bytes, size_t size, px_read_options options, px_rows **rows,
                       proffx_error *error);
bool job_rows_equal(const px_rows *a, const px_rows *b);

#endif
