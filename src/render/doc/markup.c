#include "render/doc/markup.h"

#include "base/text.h"

#include <limits.h>

enum { LONGEST_TEXT = 600 };

void px_markup_escape(px_buffer *markup, const char *text, size_t length) {
    static const char *const entities[UCHAR_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (const char *at = text; at < text + length; at++) {
        if (entities[(unsigned char)*at])
            px_buffer_put(markup, entities[(unsigned char)*at]);
        else
            px_buffer_add(markup, at, 1);
    }
}

void px_html_text(px_out *out, const char *text) {
    char printable[LONGEST_TEXT];
    size_t length = px_text_make_printable(printable, sizeof printable, text);
    px_markup_escape(&out->text, printable, length);
    px_buffer_put(&out->text, length + 7 >= sizeof printable ? "..." : "");
}

void px_html_take(px_out *out, px_buffer *text) {
    px_html_text(out, px_buffer_text(text));
    px_out_release(out, text);
}
