/* The page around a report, and its tables. */
#include "render/html.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_TEXT = 600, MOST_COLUMNS = 24, MOST_WARNINGS = 100 };

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#1a1a1a;background:#fff;max-width:1120px;margin:0 "
    "auto;padding:16px 24px}"
    "h1{font-size:24px;margin:8px 0 0}h2{font-size:19px;margin:28px 0 8px;border-bottom:1px solid "
    "#bbb;overflow-wrap:anywhere}"
    "h3{font-size:15px;margin:14px 0 4px}p{margin:6px 0}ol,ul{margin:4px "
    "0;padding-left:22px}li{overflow-wrap:anywhere}"
    "dl{display:grid;grid-template-columns:max-content auto;gap:1px 16px;margin:8px "
    "0}dt{font-weight:600}dd{margin:0}"
    ".charts{display:flex;flex-wrap:wrap;gap:8px 24px;align-items:flex-start}figure{margin:10px "
    "0;max-width:100%}"
    "figcaption{font-weight:600;font-size:13px}svg{max-width:100%;height:auto}figure "
    "svg{display:block;font-size:11px}"
    ".grid{stroke:#e3e3e3}.axis{stroke:#555}.roof{stroke:#222;stroke-width:2}.guide{stroke:#555;stroke-"
    "dasharray:4 3}"
    ".fit{stroke:#e69f00;stroke-width:2}.scroll{overflow-x:auto}.muted{color:#555}"
    ".advice{background:#eef5fa;border-left:4px solid #0072b2;padding:6px 12px 6px 32px}"
    "table{border-collapse:collapse;font-size:13px;margin:8px 0}td,th{padding:3px 8px;border-bottom:1px "
    "solid #ddd;text-align:left}"
    "td{overflow-wrap:break-word;max-width:640px}.n{text-align:right;font-variant-numeric:tabular-nums}"
    "th{cursor:pointer;background:#f2f2f2;vertical-align:bottom}th "
    "small{display:block;font-weight:400;color:#555}"
    "th[aria-sort=ascending]{box-shadow:inset 0 3px #0072b2}th[aria-sort=descending]{box-shadow:inset 0 -3px "
    "#0072b2}"
    "@media print{body{padding:0;font-size:12px;print-color-adjust:exact;-webkit-print-color-adjust:exact}"
    "section{break-before:page}figure,tr,dl{break-inside:avoid}.scroll{overflow:visible}table{font-size:9px}"
    "}";

/* It reads cells and moves rows; it never writes markup. */
static const char script[] =
    "for(const th of document.querySelectorAll('th')){"
    "const sort=()=>{const body=th.closest('table').tBodies[0],up=th.getAttribute('aria-sort')!=='ascending';"
    "const key=row=>{const cell=row.cells[th.cellIndex];return "
    "th.className==='n'?parseFloat(cell.textContent):cell.textContent};"
    "for(const other of th.parentNode.cells)other.removeAttribute('aria-sort');"
    "th.setAttribute('aria-sort',up?'ascending':'descending');"
    "const rows=[...body.rows].map(row=>[key(row),row]);"
    "rows.sort(([a],[b])=>(a!==a)-(b!==b)||((a>b)-(a<b))*(up?1:-1));"
    "for(const [,row] of rows)body.append(row)};"
    "th.tabIndex=0;th.addEventListener('click',sort);th.addEventListener('keydown',e=>{if(e.key==='Enter')"
    "sort()})}";

void px_html_text(px_out *out, const char *text) {
    char printable[LONGEST_TEXT];
    size_t length = px_text_make_printable(printable, sizeof printable, text);
    for (const char *at = printable; *at; at++) {
        size_t plain = strcspn(at, "&<>\"'");
        px_buffer_add(&out->text, at, plain);
        at += plain;
        if (!*at)
            break;
        px_buffer_put(&out->text, *at == '&'   ? "&amp;"
                                  : *at == '<' ? "&lt;"
                                  : *at == '>' ? "&gt;"
                                  : *at == '"' ? "&quot;"
                                               : "&#39;");
    }
    px_buffer_put(&out->text, length + 7 >= sizeof printable ? "..." : "");
}

void px_html_take(px_out *out, px_buffer *text) {
    px_html_text(out, px_buffer_text(text));
    out->text.failed |= text->failed;
    px_buffer_clear(text);
}

void px_html_region(px_out *out, const proffx_table *table, size_t row) {
    px_buffer title = {0};
    px_region_title(&title, table, row);
    px_html_take(out, &title);
}

void px_html_begin(px_out *out, const char *title) {
    px_buffer_printf(&out->text,
                     "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<link rel=\"icon\" "
                     "href=\"data:,\">\n<title>%s</title>\n<style>%s</style>\n</head>\n<body>\n<h1>%s</h1>\n",
                     title, style, title);
}

void px_html_end(px_out *out, const proffx_table *table) {
    size_t count = PX_MIN(proffx_table_warning_count(table), MOST_WARNINGS);
    px_buffer_put(&out->text, count ? "<h2>Warnings</h2>\n<ul>\n" : "");
    for (size_t i = 0; i < count; i++) {
        px_buffer_put(&out->text, "<li>");
        px_html_text(out, proffx_table_warning(table, i));
        px_buffer_put(&out->text, "</li>\n");
    }
    px_buffer_printf(&out->text,
                     "%s<p class=\"muted\">Made by proffx %s.</p>\n<script>%s</script>\n</body>\n</html>\n",
                     count ? "</ul>\n" : "", proffx_version(), script);
}

static bool holds_anything(px_slice slice, size_t column) {
    for (size_t row = slice.first; row < slice.end; row++)
        if (!proffx_table_missing_reason(slice.table, column, row))
            return true;
    return false;
}

static const char *cell_class(const proffx_table *table, size_t column) {
    return proffx_table_column_type(table, column) == PROFFX_TYPE_STRING ? "" : " class=\"n\"";
}

static void put_heading(px_out *out, const proffx_table *table, size_t column) {
    px_buffer_printf(&out->text, "<th%s>", cell_class(table, column));
    for (const char *at = proffx_table_column_name(table, column); *at; at++)
        px_buffer_printf(&out->text, *at == '_' ? "%c<wbr>" : "%c", *at);
    px_buffer_printf(&out->text, "<small>%s</small></th>", proffx_table_column_unit(table, column));
}

static void put_cell(px_out *out, const proffx_table *table, size_t column, size_t row) {
    px_buffer text = {0};
    px_buffer_printf(&out->text, "<td%s>", cell_class(table, column));
    if (strcmp(proffx_table_column_name(table, column), "region") == 0)
        px_region_title(&text, table, row);
    else if (proffx_table_column_type(table, column) == PROFFX_TYPE_F64)
        px_buffer_put(&text, px_rounded(proffx_table_number(table, column, row), 4).text);
    else
        px_text_cell(&text, table, column, row);
    px_html_take(out, &text);
    px_buffer_put(&out->text, "</td>");
}

void px_html_table(px_out *out, px_slice slice, const char *const *columns, size_t most) {
    size_t shown[MOST_COLUMNS], count = 0, rows = slice.end - slice.first;
    slice.end = slice.first + PX_MIN(rows, most);
    for (; *columns && count < MOST_COLUMNS; columns++) {
        shown[count] = proffx_table_find_column(slice.table, *columns);
        count += holds_anything(slice, shown[count]);
    }
    if (count == 0)
        return;
    px_buffer_put(&out->text, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (size_t i = 0; i < count; i++)
        put_heading(out, slice.table, shown[i]);
    px_buffer_put(&out->text, "</tr></thead>\n<tbody>\n");
    for (size_t row = slice.first; row < slice.end && px_out_drain(out); row++) {
        px_buffer_put(&out->text, "<tr>");
        for (size_t i = 0; i < count; i++)
            put_cell(out, slice.table, shown[i], row);
        px_buffer_put(&out->text, "</tr>\n");
    }
    px_buffer_put(&out->text, "</tbody>\n</table></div>\n");
    if (rows > most)
        px_buffer_printf(&out->text,
                         "<p class=\"muted\">%zu more rows are left out here; --format json has all.</p>\n",
                         rows - most);
}
