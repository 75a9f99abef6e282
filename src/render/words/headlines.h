/* The lines at the head of a report's region, in text and in HTML. */
#ifndef PX_RENDER_WORDS_HEADLINES_H
#define PX_RENDER_WORDS_HEADLINES_H

#include "render/sections.h"

typedef struct px_headline {
    const char *title;
    /* Adds printable text, or nothing if its figures are missing. */
    void (*say)(px_buffer *text, const px_section *section);
} px_headline;

/* The section's findings, but for one that a headline states. */
px_slice px_further_findings(const px_section *section);

/* The last title is NULL. */
extern const px_headline px_headlines[];

#endif
