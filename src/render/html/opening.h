/* The head of a report's page: which job it is, and the answer for each region. */
#ifndef PX_RENDER_HTML_OPENING_H
#define PX_RENDER_HTML_OPENING_H

#include "render/output.h"

/* Begins the page. It links to each section as "#region-ROW", and to "#trust". */
void px_html_opening(px_out *out, const proffx_table *report);

#endif
