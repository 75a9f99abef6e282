/* Pages that work offline: one file with inline SVG. Every list is capped, so a page stays small whatever the
 * job. */
#ifndef PX_RENDER_HTML_FORMS_H
#define PX_RENDER_HTML_FORMS_H

#include "render/output.h"

void px_html_report(px_out *out, const proffx_table *table);
void px_html_diff(px_out *out, const proffx_table *table);
void px_html_compare(px_out *out, const proffx_table *table);
void px_html_scale(px_out *out, const proffx_table *table);
/* A flame graph, and the panels of a plot, as files of their own. */
void px_svg_calls(px_out *out, const proffx_table *table);
void px_svg_plot(px_out *out, const proffx_table *table);

#endif
