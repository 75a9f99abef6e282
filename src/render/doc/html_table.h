/* Tables that a click sorts. */
#ifndef PX_RENDER_DOC_HTML_TABLE_H
#define PX_RENDER_DOC_HTML_TABLE_H

#include "render/doc/doc.h"

/* The region stands for its whole title. */
void px_html_table(px_out *out, const px_grid *grid);
void px_html_column_heading(px_out *out, const proffx_table *table, const px_shown *shown);
void px_html_cell(px_out *out, const proffx_table *table, const px_shown *shown, size_t row);

#endif
