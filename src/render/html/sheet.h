/* What stands for Fujitsu's sheet: single threads, of which the reader picks a rank or a CMG. */
#ifndef PX_RENDER_HTML_SHEET_H
#define PX_RENDER_HTML_SHEET_H

#include "render/output.h"
#include "render/sections.h"

/* The picker, and a chart for each view of `threads`, which are rows of the section's. */
void px_html_thread_charts(px_out *out, const px_section *section, px_slice threads);
/* The tables of a full report, with a row for each of `threads`, which may be empty, and for the job. */
void px_html_sheet(px_out *out, const px_section *section, px_slice threads);

#endif
