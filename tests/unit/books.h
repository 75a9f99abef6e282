/* Shared by the unit tests and the fuzz targets: a workbook from text, so that a change to its XML is not
 * stopped by the archive's checksums. */
#ifndef BOOKS_H
#define BOOKS_H

#include "base/buffer.h"

#define BOOK_MEMBER "#member "

/* Zips `parts`, in which each member follows a line "#member NAME". The caller clears the result. */
px_buffer book_zip(const char *parts, size_t size, bool deflated);
/* The same of a file. The result is empty if that cannot be read. */
px_buffer book_zip_file(const char *path, bool deflated);

#endif
