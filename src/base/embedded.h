/* A file that scripts/embed.py compiled in. An array of them is in the order of the build's list and ends
 * with a NULL name. */
#ifndef PX_EMBEDDED_H
#define PX_EMBEDDED_H

typedef struct px_embedded {
    const char *name; /* without its folder and suffix */
    const char *text; /* ends with NUL */
} px_embedded;

#endif
