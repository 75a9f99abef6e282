/* Folders of the file system, as every search for input sees them. */
#ifndef PX_IO_FOLDER_H
#define PX_IO_FOLDER_H

#include <dirent.h>
#include <stdbool.h>

/* False for "-", which is standard input. */
bool px_is_folder(const char *path);
/* The entries that are not hidden, in natural order: their number, or -1 with errno set. The caller frees
 * each and the array. */
int px_list_folder(const char *path, struct dirent ***entries);

#endif
