/* A report's single threads, in views that are small enough to draw side by side. */
#ifndef PX_RENDER_THREADS_H
#define PX_RENDER_THREADS_H

#include "render/sections.h"
#include "table/parts_page.h"

/* The section's rows of the part `threads`; empty if the report has none. */
px_slice px_section_threads(const px_section *section);
/* The whole job's value in the part `details`, or NaN. */
double px_section_detail(const px_section *section, const char *name);

/* Steps to the next threads that share a CMG, starting from a zeroed slice. False after the last. */
bool px_next_view(px_slice threads, px_slice *view);
/* The end of the rows of the rank that starts at `row`. */
size_t px_rank_end(px_slice threads, size_t row);
/* Such as "rank 3, CMG 1". */
void px_say_view(px_buffer *text, px_slice view);

#endif
