/* The page around an answer. */
#ifndef PX_RENDER_HTML_PAGE_H
#define PX_RENDER_HTML_PAGE_H

#include "render/output.h"
#include "render/slices.h"

/* Regions that get charts, and rows that a list or a table shows. */
enum { PX_HTML_MOST_SECTIONS = 30, PX_HTML_MOST_ROWS = 500 };

void px_html_begin(px_out *out, const char *title);
/* Lists the table's warnings and closes the page. */
void px_html_end(px_out *out, const proffx_table *table);
/* A link to them, if there are any. */
void px_html_mind_warnings(px_out *out, const proffx_table *table);
/* The region of a row. */
void px_html_heading(px_out *out, const proffx_table *table, size_t row);
/* As px_html_sentence; without a table, the text stays as it is. */
void px_html_paragraph(px_out *out, px_buffer *text, const proffx_table *table);
/* Says so if the table has regions after the `last` that was shown. */
void px_html_more_regions(px_out *out, px_slice last);

#endif
