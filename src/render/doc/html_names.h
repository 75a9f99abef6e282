/* Our names on a page: in words, with the name as the tooltip. */
#ifndef PX_RENDER_DOC_HTML_NAMES_H
#define PX_RENDER_DOC_HTML_NAMES_H

#include "render/output.h"

/* An attribute, with the space before it. */
void px_html_tooltip(px_out *out, const char *name);
void px_html_words(px_out *out, const char *name);
/* Takes a sentence that text and JSON have too. The regions and profiles of `table` keep their
 * names, whatever those are. */
void px_html_sentence(px_out *out, const char *text, const proffx_table *table);

#endif
