#include "render/doc/doc.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "render/doc/html_names.h"
#include "render/doc/html_table.h"
#include "render/doc/markup.h"

enum { MOST_WARNINGS = 100 };
enum { ITEMS = 1, LINES = 2, SECTION = 4 };

/* page.css and sort.js, in the order of meson.build. */
extern const px_embedded px_page_files[];
enum { STYLE, SCRIPT };

/* Closes what is open but not `wanted`, and opens the rest. */
static px_buffer *enter(px_doc *doc, unsigned wanted) {
    static const char *const tags[][2] = {{"<dl>\n", "</dl>\n"}, {"<pre>", "</pre>\n"}};
    for (size_t i = 0; i < PX_COUNT(tags); i++)
        px_buffer_put(&doc->out->text, (doc->open & ~wanted) >> i & 1 ? tags[i][1] : "");
    for (size_t i = PX_COUNT(tags); i--;)
        px_buffer_put(&doc->out->text, (wanted & ~doc->open) >> i & 1 ? tags[i][0] : "");
    doc->open = wanted | (doc->open & SECTION);
    return &doc->out->text;
}

static void make_room(px_doc *doc) {
    enter(doc, 0);
}

static void put_element(px_doc *doc, const char *opening, px_tone tone, const char *text,
                        const char *closing) {
    px_buffer_put(&doc->out->text, opening);
    if (tone == PX_PLAIN || tone == PX_LEAD)
        px_html_sentence(doc->out, text, doc->answer);
    else
        px_html_text(doc->out, text);
    px_buffer_put(&doc->out->text, closing);
}

static void begin(px_doc *doc, const char *title) {
    size_t count = proffx_table_warning_count(doc->answer);
    put_element(doc,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<link rel=\"icon\" href=\"data:,\">\n<title>",
                PX_LITERAL, title, "</title>\n");
    px_buffer_printf(&doc->out->text, "<style>%s</style>\n</head>\n<body>\n", px_page_files[STYLE].text);
    put_element(doc, "<h1>", PX_LITERAL, title, "</h1>\n");
    if (count)
        px_buffer_printf(&doc->out->text,
                         "<p>Mind the <a href=\"#warnings\">%s</a> at the end of the page.</p>\n",
                         count > 1 ? "warnings" : "warning");
}

static void end_section(px_doc *doc) {
    make_room(doc);
    px_buffer_put(&doc->out->text, doc->open ? "</section>\n" : "");
    doc->open = 0;
}

static void section(px_doc *doc, const char *heading, size_t anchor) {
    end_section(doc);
    if (anchor != PX_NO_ANCHOR) {
        px_buffer_printf(&doc->out->text, "<section id=\"region-%zu\">\n", anchor);
        doc->open = SECTION;
    }
    put_element(doc, "<h2>", PX_LITERAL, heading, "</h2>\n");
}

static void paragraph(px_doc *doc, px_tone tone, const char *text) {
    make_room(doc);
    put_element(doc,
                tone == PX_LEAD || tone == PX_HEADLINE ? "<p class=\"advice\">"
                : tone == PX_ASIDE                     ? "<p class=\"muted\">"
                                                       : "<p>",
                tone, text, "</p>\n");
}

static void item(px_doc *doc, const char *title, px_tone tone, const char *text, size_t most_lines) {
    (void)most_lines;
    enter(doc, ITEMS);
    put_element(doc, "<dt>", PX_LITERAL, title, "</dt>");
    put_element(doc, "<dd>", tone, text, "</dd>\n");
}

static void field(px_doc *doc, const char *name, const char *value) {
    item(doc, name, PX_LITERAL, value, SIZE_MAX);
}

static void code(px_doc *doc, const char *language, const char *text, size_t most_lines) {
    (void)most_lines;
    enter(doc, ITEMS);
    put_element(doc, "<dt></dt><dd><span class=\"muted\">", PX_LITERAL, language,
                *language ? ":</span> " : "</span>");
    put_element(doc, "<code>", PX_LITERAL, text, "</code></dd>\n");
}

static void command(px_doc *doc, const char *title, const char *text) {
    enter(doc, ITEMS);
    put_element(doc, "<dt>", PX_LITERAL, title, "</dt>");
    put_element(doc, "<dd><code>", PX_LITERAL, text, "</code></dd>\n");
}

static void line(px_doc *doc, px_line how, const char *text) {
    (void)how;
    enter(doc, LINES);
    put_element(doc, "", PX_LITERAL, text, "\n");
}

static void table(px_doc *doc, const px_grid *grid) {
    make_room(doc);
    px_html_table(doc->out, grid);
}

static void end(px_doc *doc) {
    size_t count = PX_MIN(proffx_table_warning_count(doc->answer), MOST_WARNINGS);
    end_section(doc);
    px_buffer_put(&doc->out->text, count ? "<h2 id=\"warnings\">Warnings</h2>\n<ul>\n" : "");
    for (size_t i = 0; i < count; i++)
        put_element(doc, "<li>", PX_LITERAL, proffx_table_warning(doc->answer, i), "</li>\n");
    px_buffer_printf(&doc->out->text,
                     "%s<p class=\"muted\">Made by proffx %s.</p>\n<script>%s</script>\n</body>\n</html>\n",
                     count ? "</ul>\n" : "", proffx_version(), px_page_files[SCRIPT].text);
}

const px_writer px_html_writer = {true, begin,   section, end_section, paragraph, item, field,
                                  code, command, line,    table,       make_room, end};
