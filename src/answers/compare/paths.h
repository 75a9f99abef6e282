/* What paths say of their profiles: the part that tells them apart, and parameters. */
#ifndef PX_ANSWERS_COMPARE_PATHS_H
#define PX_ANSWERS_COMPARE_PATHS_H

#include "base/buffer.h"

/* Part of a text. */
typedef struct px_piece {
    const char *text;
    size_t length;
} px_piece;

/* How many components all paths share at either end. At least one is left of each. */
typedef struct px_shared_ends {
    size_t leading, trailing;
} px_shared_ends;

/* A component is a folder's or file's name; "." and repeated slashes do not count. */
size_t px_path_depth(const char *path);
px_shared_ends px_find_shared_ends(const char *const *paths, size_t count);
/* Replaces the text by the components from `first` up to `end`, joined by slashes. */
void px_path_between(const char *path, size_t first, size_t end, px_buffer *text);
/* The length without endings such as ".txt.gz". */
size_t px_path_stem(const char *path, size_t length);

typedef struct px_setting {
    px_piece key, value;
} px_setting;

/* Finds the next key=value from `*at` on, and moves past it. False if there is none. */
bool px_next_setting(const char **at, px_setting *found);

#endif
