/* Aligned columns for a terminal. */
#ifndef PX_RENDER_DOC_TEXT_TABLE_H
#define PX_RENDER_DOC_TEXT_TABLE_H

#include "render/doc/doc.h"

/* Adds an ANSI style such as "1" (bold) or "0" (plain), if colour is on. */
static inline void px_term_style(px_out *out, const char *style) {
    if (out->color)
        px_buffer_printf(&out->text, "\033[%sm", style);
}

void px_text_table(px_out *out, const px_grid *grid, size_t indent);

#endif
