/* Tables that a click sorts. */
#ifndef PX_RENDER_HTML_TABLE_H
#define PX_RENDER_HTML_TABLE_H

#include "render/output.h"
#include "render/slices.h"

/* Shows those of the columns that hold anything. Their list ends with NULL; the region stands for its whole
 * title. */
void px_html_table(px_out *out, px_slice slice, const char *const *columns);

#endif
