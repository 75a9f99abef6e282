#include "render/html/page.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "render/html/markup.h"
#include "render/html/names.h"

enum { MOST_WARNINGS = 100 };

/* page.css and sort.js, in the order of meson.build. */
extern const px_embedded px_page_files[];
enum { STYLE, SCRIPT };

void px_html_begin(px_out *out, const char *title) {
    px_buffer_put(&out->text, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                              "<link rel=\"icon\" href=\"data:,\">\n<title>");
    px_html_text(out, title);
    px_buffer_printf(&out->text, "</title>\n<style>%s</style>\n</head>\n<body>\n<h1>",
                     px_page_files[STYLE].text);
    px_html_text(out, title);
    px_buffer_put(&out->text, "</h1>\n");
}

void px_html_end(px_out *out, const proffx_table *table) {
    size_t count = PX_MIN(proffx_table_warning_count(table), MOST_WARNINGS);
    px_buffer_put(&out->text, count ? "<h2 id=\"warnings\">Warnings</h2>\n<ul>\n" : "");
    for (size_t i = 0; i < count; i++) {
        px_buffer_put(&out->text, "<li>");
        px_html_text(out, proffx_table_warning(table, i));
        px_buffer_put(&out->text, "</li>\n");
    }
    px_buffer_printf(&out->text,
                     "%s<p class=\"muted\">Made by proffx %s.</p>\n<script>%s</script>\n</body>\n</html>\n",
                     count ? "</ul>\n" : "", proffx_version(), px_page_files[SCRIPT].text);
}

void px_html_mind_warnings(px_out *out, const proffx_table *table) {
    size_t count = proffx_table_warning_count(table);
    if (count)
        px_buffer_printf(&out->text, "<p>Mind the <a href=\"#warnings\">%s</a> at the end of the page.</p>\n",
                         count > 1 ? "warnings" : "warning");
}

void px_html_heading(px_out *out, const proffx_table *table, size_t row) {
    px_buffer title = {0};
    px_region_title(&title, table, row);
    px_buffer_put(&out->text, "<h2>");
    px_html_take(out, &title);
    px_buffer_put(&out->text, "</h2>\n");
}

void px_html_paragraph(px_out *out, px_buffer *text, const proffx_table *table) {
    px_buffer_put(&out->text, "<p>");
    if (table)
        px_html_sentence(out, text, table);
    else
        px_html_take(out, text);
    px_buffer_put(&out->text, "</p>\n");
}

void px_html_more_regions(px_out *out, px_slice last) {
    if (last.end < proffx_table_row_count(last.table))
        px_buffer_put(&out->text,
                      "<p class=\"muted\">More regions are left out here; --format json has all.</p>\n");
}
