/* The one way by which a user's text gets into HTML and SVG. */
#ifndef PX_RENDER_DOC_MARKUP_H
#define PX_RENDER_DOC_MARKUP_H

#include "render/output.h"

/* `length` bytes of printable text, safe in an element and in a quoted attribute. */
void px_markup_escape(px_buffer *markup, const char *text, size_t length);
/* Escapes anything; a very long text is cut, which bounds the page. */
void px_html_text(px_out *out, const char *text);
/* The same, and clears the buffer. */
void px_html_take(px_out *out, px_buffer *text);

#endif
