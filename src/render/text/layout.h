/* Styles, headings and wrapped lines for a terminal. */
#ifndef PX_RENDER_TEXT_LAYOUT_H
#define PX_RENDER_TEXT_LAYOUT_H

#include "render/output.h"

enum { PX_TERM_MARGIN = 11, PX_TERM_DIGITS = 5 };

/* Adds an ANSI style such as "1" (bold) or "0" (plain), if colour is on. */
void px_term_style(px_out *out, const char *style);
/* The region of a row, without a line end. */
void px_term_heading(px_out *out, const proffx_table *table, size_t row);
/* Starts a line, and fills it up to PX_TERM_MARGIN. */
void px_term_title(px_out *out, const char *title);
/* Wraps printable text from column `start`, and later lines from `indent`. Ends the line and clears the text.
 */
void px_term_wrap(px_out *out, px_buffer *text, size_t start, size_t indent);
/* The same, but it ends in "..." where it would take more lines. */
void px_term_wrap_within(px_out *out, px_buffer *text, size_t start, size_t indent, size_t lines);
/* A heading, with the text wrapped below it. Clears the text. */
void px_term_paragraph(px_out *out, const proffx_table *table, size_t row, px_buffer *text);

#endif
