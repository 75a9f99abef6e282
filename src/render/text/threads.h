/* The threads that a report was asked for, as text. */
#ifndef PX_RENDER_TEXT_THREADS_H
#define PX_RENDER_TEXT_THREADS_H

#include "render/output.h"
#include "render/sections.h"

/* Nothing unless the query chose them. */
void px_text_threads(px_out *out, const px_section *section);

#endif
