#include "render/text/layout.h"

#include "base/text.h"
#include "render/slices.h"

#include <string.h>

enum { WIDTH = 100 };

void px_term_style(px_out *out, const char *style) {
    if (out->color)
        px_buffer_printf(&out->text, "\033[%sm", style);
}

void px_term_heading(px_out *out, const proffx_table *table, size_t row) {
    px_term_style(out, "1;4");
    px_region_title(&out->text, table, row);
    px_term_style(out, "0");
}

void px_term_title(px_out *out, const char *title) {
    size_t used = 2 + strlen(title);
    px_term_style(out, "1");
    px_buffer_printf(&out->text, "  %s", title);
    px_term_style(out, "0");
    px_buffer_repeat(&out->text, " ", used < PX_TERM_MARGIN ? PX_TERM_MARGIN - used : 1);
}

/* A figure stays with its "%". */
static size_t word_length(const char *word) {
    size_t length = strcspn(word, " ");
    return word[length] && word[length + 1] == '%' ? length + 1 + strcspn(word + length + 1, " ") : length;
}

void px_term_wrap_within(px_out *out, px_buffer *text, size_t start, size_t indent, size_t lines) {
    static const char rest[] = " ...";
    size_t column = start;
    for (const char *word = px_buffer_text(text), *first = word; *word; word += *word == ' ') {
        size_t length = word_length(word), width = px_text_width(word, length);
        if (lines == 1 && word != first && column + 1 + width + (word[length] ? strlen(rest) : 0) > WIDTH) {
            px_buffer_put(&out->text, rest);
            break;
        }
        if (word != first && column + 1 + width > WIDTH) {
            lines--;
            px_buffer_put(&out->text, "\n");
            px_buffer_repeat(&out->text, " ", column = indent);
        } else if (word != first) {
            px_buffer_put(&out->text, " ");
            column++;
        }
        px_buffer_add(&out->text, word, length);
        column += width;
        word += length;
    }
    px_buffer_put(&out->text, "\n");
    px_out_release(out, text);
}

void px_term_wrap(px_out *out, px_buffer *text, size_t start, size_t indent) {
    px_term_wrap_within(out, text, start, indent, SIZE_MAX);
}

void px_term_paragraph(px_out *out, const proffx_table *table, size_t row, px_buffer *text) {
    px_term_heading(out, table, row);
    px_buffer_put(&out->text, "\n  ");
    px_term_wrap(out, text, 2, 2);
}
