/* Archives, compressions and binary recordings that proffx does not unpack. */
#ifndef PX_PACKING_H
#define PX_PACKING_H

#include <stddef.h>

typedef struct px_packing {
    const char *name, *remedy; /* what the file is, and how to unpack it */
    size_t offset;
    const char *magic;
} px_packing;

/* By a file's first bytes, after gzip has been undone. Static; NULL if it is none of them. */
const px_packing *px_packing_of(const unsigned char *start, size_t size);

#endif
