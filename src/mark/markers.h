/* What a thread does to its own data, without a lock. */
#ifndef PX_MARK_MARKERS_H
#define PX_MARK_MARKERS_H

#include <stddef.h>
#include <stdint.h>

/* In place of a length: the name ends in a NUL. */
#define PX_TERMINATED SIZE_MAX

/* Copies of different releases pass each other the first four. */
typedef enum {
    PX_BEGIN,
    PX_END,
    PX_BEGIN_IF_CLOSED,
    PX_END_IF_OPEN,
    PX_ENSURE_OPEN, /* as PX_BEGIN_IF_CLOSED, but an open region is no fault */
} px_marker;

void px_mark_begin(const char *name, int number, int level);
void px_mark_begin_if_closed(const char *name, int number, int level);
void px_mark_end(const char *name, int number, int level);
void px_mark(px_marker marker, const char *name, size_t length, int number, int level);
/* From now on the calling thread's markers are dropped. */
void px_mark_retire_thread(void);

#endif
