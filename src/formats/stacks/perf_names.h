/* The names of perf's frames. The same frames come again and again, so each text is taken apart only once. */
#ifndef PX_STACKS_PERF_NAMES_H
#define PX_STACKS_PERF_NAMES_H

#include "base/strings.h"
#include "io/field.h"

#define PX_UNKNOWN_SYMBOL "[unknown]"

typedef struct px_frame_name {
    uint32_t name; /* PX_NONE if the frame has neither a symbol nor an object */
    bool inlined;
} px_frame_name;

/* Zeroed but for `names`, it is empty. */
typedef struct px_perf_names {
    px_strings *names; /* borrowed */
    px_strings texts;
    px_frame_name *of_text;
    size_t capacity;
    px_map inlined_names;
} px_perf_names;

/* For what follows a frame's address. Code without a symbol is named after its object: [libgomp.so.1]. NULL
 * when out of memory; otherwise it lasts until the next call. */
const px_frame_name *px_name_frame(px_perf_names *known, px_field text);
/* The name with PX_INLINED after it. PX_NONE when out of memory. */
uint32_t px_name_inlined(px_perf_names *known, uint32_t name);
void px_perf_names_clear(px_perf_names *known);

#endif
