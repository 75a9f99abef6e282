#include "render/doc/text_table.h"

#include "base/text.h"

#include <string.h>

enum { WIDTH = 100, INDENT = 2, MARGIN = 12, FIELD_WIDTH = 17 };
enum { STARTED = 1, IN_SECTION = 2, WANTS_GAP = 4 };

/* A figure stays with its "%". */
static size_t word_length(const char *word) {
    size_t length = strcspn(word, " ");
    return word[length] && word[length + 1] == '%' ? length + 1 + strcspn(word + length + 1, " ") : length;
}

/* From column `start`, and later lines from `indent`. It ends in "..." where it would take more lines. */
static void wrap(px_out *out, const char *text, size_t start, size_t indent, size_t lines) {
    static const char rest[] = " ...";
    size_t column = start;
    for (const char *word = text, *first = word; *word; word += *word == ' ') {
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
}

/* Starts a block, and returns its indent. */
static size_t start(px_doc *doc) {
    px_buffer_put(&doc->out->text, doc->open & WANTS_GAP ? "\n" : "");
    doc->open = STARTED | (doc->open & IN_SECTION);
    return doc->open & IN_SECTION ? INDENT : 0;
}

static void put_styled(px_out *out, const char *style, const char *text) {
    px_term_style(out, style);
    px_buffer_put(&out->text, text);
    px_term_style(out, "0");
}

static void put_title(px_doc *doc, size_t indent, const char *title, size_t margin) {
    start(doc);
    px_buffer_repeat(&doc->out->text, " ", indent);
    put_styled(doc->out, "1", title);
    px_buffer_repeat(&doc->out->text, " ",
                     indent + strlen(title) < margin ? margin - indent - strlen(title) : 1);
}

/* The command line is the title. */
static void begin(px_doc *doc, const char *title) {
    (void)title;
    doc->open = 0;
}

static void end_section(px_doc *doc) {
    doc->open = doc->open ? STARTED | WANTS_GAP : 0;
}

static void section(px_doc *doc, const char *heading, size_t anchor) {
    (void)anchor;
    end_section(doc);
    start(doc);
    put_styled(doc->out, "1;4", heading);
    px_buffer_put(&doc->out->text, "\n");
    doc->open |= IN_SECTION;
}

static void put_wrapped(px_doc *doc, px_tone tone, const char *text, size_t start, size_t indent,
                        size_t lines) {
    px_buffer worded = {0};
    px_doc_word(doc, &worded, tone, text);
    wrap(doc->out, px_buffer_text(&worded), start, indent, lines);
    px_out_release(doc->out, &worded);
}

static void paragraph(px_doc *doc, px_tone tone, const char *text) {
    size_t indent = start(doc);
    px_buffer_repeat(&doc->out->text, " ", indent);
    put_wrapped(doc, tone, text, indent, INDENT, SIZE_MAX);
}

static void item(px_doc *doc, const char *title, px_tone tone, const char *text, size_t most_lines) {
    put_title(doc, INDENT, title, MARGIN);
    put_wrapped(doc, tone, text, MARGIN, MARGIN, most_lines);
}

static void field(px_doc *doc, const char *name, const char *value) {
    put_title(doc, 0, name, FIELD_WIDTH + 1);
    wrap(doc->out, value, FIELD_WIDTH + 1, FIELD_WIDTH + 1, SIZE_MAX);
}

static void code(px_doc *doc, const char *language, const char *text, size_t most_lines) {
    px_buffer_printf(&doc->out->text, "%*s%s%s", MARGIN + INDENT, "", language, *language ? ": " : "");
    wrap(doc->out, text, MARGIN + INDENT + (*language ? strlen(language) + 2 : 0), MARGIN + 2 * INDENT,
         most_lines);
}

static void command(px_doc *doc, const char *title, const char *text) {
    put_title(doc, INDENT, title, MARGIN);
    px_buffer_printf(&doc->out->text, "%s\n", text);
}

static void line(px_doc *doc, px_line how, const char *text) {
    px_out *out = doc->out;
    how.title ? put_title(doc, INDENT, how.title, MARGIN) : (void)start(doc);
    how.stressed && !how.bar ? put_styled(out, "1", text) : px_buffer_put(&out->text, text);
    if (how.bar) {
        px_buffer_put(&out->text, "  ");
        px_term_style(out, how.stressed ? "33" : "36");
        px_buffer_repeat(&out->text, "#", how.bar);
        px_term_style(out, "0");
    }
    px_buffer_put(&out->text, "\n");
}

static void table(px_doc *doc, const px_grid *grid) {
    px_text_table(doc->out, grid, start(doc));
}

const px_writer px_text_writer = {false, begin,   section, end_section, paragraph, item,       field,
                                  code,  command, line,    table,       NULL,      end_section};
