/* The fields in the lines of `perf script`. Nothing separates them but blanks, which commands, symbols and
 * paths hold too.
 *
 *     my prog  9707/9715  [001]   450.966193:    2004008 cpu-clock:u:
 *     <tab>        14ac par(int)+0xbc (/home/me/my prog)
 *       a.cpp:16
 *
 * Without call stacks, the one frame follows the head on its line. */
#ifndef PX_STACKS_PERF_FIELDS_H
#define PX_STACKS_PERF_FIELDS_H

#include "io/field.h"

typedef struct px_perf_head {
    uint32_t pid, tid; /* PX_NONE if not printed */
    uint64_t period;   /* 0 likewise */
    double time;       /* NaN likewise */
    px_field event;    /* empty likewise */
    px_field rest;
} px_perf_head;

typedef struct px_perf_frame {
    px_field symbol, object; /* either can be empty */
    bool inlined;
    bool unmistakable; /* it has an offset or an object, unlike other text after a number */
} px_perf_frame;

/* False if the line has neither a time nor an event; it is then read as a command, a thread and a period. */
bool px_perf_read_head(px_field line, px_perf_head *head);
/* Moves `text` past the blanks and the address that it starts with. False if it has none. */
bool px_perf_take_address(px_field *text, px_field *address);
/* Of what follows the address. */
px_perf_frame px_perf_read_frame(px_field text);
/* Takes " (inlined)" off the end. */
bool px_perf_take_inlined(px_field *text);
/* The number of "  file:number", or 0 if the line is not known. */
uint32_t px_perf_read_source_line(px_field line, px_field *file);

#endif
