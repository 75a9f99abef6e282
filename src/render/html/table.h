/* Tables that a click sorts. */
#ifndef PX_RENDER_HTML_TABLE_H
#define PX_RENDER_HTML_TABLE_H

#include "render/output.h"
#include "render/slices.h"

typedef struct px_shown {
    const char *name;
    const char *heading; /* NULL for the name in words */
    bool in_words;       /* its cells are names of ours, not the user's text */
} px_shown;

/* Shows those of the columns that hold anything. Their list ends with one without a name; the region stands
 * for its whole title. */
void px_html_table(px_out *out, px_slice slice, const px_shown *columns);
void px_html_column_heading(px_out *out, const proffx_table *table, const px_shown *shown);
void px_html_cell(px_out *out, const proffx_table *table, const px_shown *shown, size_t row);
bool px_html_holds_anything(px_slice slice, const px_shown *shown);

#endif
