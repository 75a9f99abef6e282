#include "render/html/opening.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/advice.h"
#include "render/html/markup.h"
#include "render/html/page.h"
#include "render/sections.h"
#include "render/sentences.h"
#include "render/words.h"
#include "table/parts_page.h"

#include <math.h>
#include <string.h>

/* The last two steps of a path tell jobs apart even where each keeps its files in a folder of one name. */
static const char *short_path(const char *path) {
    const char *start = path + strlen(path);
    for (int slashes = 0; start > path && (start[-1] != '/' || ++slashes < 2);)
        start--;
    return start;
}

static void put_fact(px_out *out, const char *title, const char *text) {
    if (!*text)
        return;
    px_buffer_printf(&out->text, "<dt>%s</dt><dd>", title);
    px_html_text(out, text);
    px_buffer_put(&out->text, "</dd>\n");
}

static void put_job(px_out *out, const proffx_table *report) {
    const proffx_table *origin = px_get_part(report, &PX_ORIGIN.schema);
    size_t findings = proffx_table_row_count(px_get_part(report, &PX_FINDINGS.schema));
    px_buffer title = {0}, size = {0};
    px_buffer_printf(&title, "%s - proffx report", short_path(px_get_text(origin, PX_ORIGIN.path, 0)));
    px_html_begin(out, px_buffer_text(&title));
    px_say_job(&size, report);
    px_buffer_put(&out->text, "<dl>\n");
    put_fact(out, "Path", px_get_text(origin, PX_ORIGIN.path, 0));
    put_fact(out, "Measured", px_get_text(origin, PX_ORIGIN.measured, 0));
    put_fact(out, "Size", px_buffer_text(&size));
    if (findings)
        px_buffer_printf(&out->text,
                         "<dt>Check</dt><dd><a href=\"#trust\">%zu finding%s on the numbers</a></dd>\n",
                         findings, findings > 1 ? "s" : "");
    px_buffer_put(&out->text, "</dl>\n");
    px_out_release(out, &title);
    px_out_release(out, &size);
}

static void put_region(px_out *out, const px_section *section) {
    px_buffer title = {0};
    px_region_title(&title, section->report, section->row);
    bool linked = section->next <= PX_HTML_MOST_SECTIONS;
    px_buffer_put(&out->text, "<tr><td class=\"region\">");
    if (linked)
        px_buffer_printf(&out->text, "<a href=\"#region-%zu\">", section->row);
    px_html_take(out, &title);
    px_buffer_put(&out->text, linked ? "</a></td>" : "</td>");
}

static void put_name(px_out *out, const char *name) {
    px_buffer words = {0};
    px_say_name(&words, *name ? name : "unknown");
    px_buffer_put(&out->text, "<td title=\"");
    px_html_text(out, name);
    px_buffer_put(&out->text, "\">");
    px_html_take(out, &words);
    px_buffer_put(&out->text, "</td>");
}

static void put_first_advice(px_out *out, const px_section *section) {
    px_slice advice = px_section_rows(section, &PX_ADVICE.schema),
             techniques = px_section_rows(section, &PX_TECHNIQUES.schema);
    const proffx_table *top = px_get_part(section->report, &PX_TOP.schema);
    px_buffer text = {0};
    if (px_slice_size(advice))
        px_buffer_printf(&text, "%s ", px_get_text(advice.table, PX_ADVICE.text, advice.first));
    else if (top)
        px_buffer_printf(&text, "Start with %s, which has %s %% of the samples. ",
                         px_get_text(top, PX_TOP.name, 0),
                         px_fixed(px_get_number(top, PX_TOP.percent, 0), 1).text);
    else
        px_buffer_put(&text, px_get_text(section->report, PX_REPORT.note, section->row));
    px_html_take(out, &text);
    techniques =
        px_slice_size(advice) ? px_techniques_of(techniques, advice.table, advice.first) : (px_slice){0};
    if (px_slice_size(techniques)) {
        px_buffer_put(&out->text, "<b>Try first:</b> ");
        px_say_technique(&text, techniques.table, techniques.first);
        px_html_take(out, &text);
    }
}

static void put_answer(px_out *out, const px_section *section) {
    put_region(out, section);
    px_buffer_printf(
        &out->text, "<td class=\"n\">%s</td>",
        px_rounded(px_get_number(section->report, PX_REPORT.elapsed_median, section->row), 4).text);
    put_name(out, px_get_text(section->report, PX_REPORT.cause, section->row));
    px_buffer_put(&out->text, "<td>");
    put_first_advice(out, section);
    px_buffer_put(&out->text, "</td></tr>\n");
}

static void put_answers(px_out *out, const proffx_table *report) {
    px_buffer_put(&out->text, "<table class=\"answers\">\n<thead><tr><th title=\"region\">Region</th>"
                              "<th class=\"n\" title=\"elapsed_median\">Time<small>s</small></th>"
                              "<th title=\"cause\">Cause</th><th>First advice</th></tr></thead>\n<tbody>\n");
    for (px_section section = {.report = report};
         section.next < PX_HTML_MOST_SECTIONS && px_section_next(&section);)
        put_answer(out, &section);
    px_buffer_put(&out->text, "</tbody>\n</table>\n");
}

static bool is_known(const proffx_table *report, size_t column) {
    for (size_t row = 0; row < proffx_table_row_count(report); row++)
        if (!proffx_table_missing_reason(report, column, row))
            return true;
    return false;
}

static void put_heading(px_out *out, const proffx_table *report, size_t column) {
    const char *name = proffx_table_column_name(report, column);
    px_buffer words = {0};
    px_say_name(&words, name);
    px_buffer_printf(&out->text, "<th%s title=\"%s\">",
                     proffx_table_column_type(report, column) == PROFFX_TYPE_STRING ? "" : " class=\"n\"",
                     name);
    px_html_take(out, &words);
    px_buffer_put(&out->text, "<small>");
    px_html_text(out, proffx_table_column_unit(report, column));
    px_buffer_put(&out->text, "</small></th>");
}

static void put_figures_of(px_out *out, const px_section *section, const size_t *columns, size_t count) {
    put_region(out, section);
    for (size_t i = 0; i < count; i++) {
        const char *name = proffx_table_string(section->report, columns[i], section->row);
        if (name)
            put_name(out, name);
        else
            px_buffer_printf(
                &out->text, "<td class=\"n\">%s</td>",
                px_rounded(proffx_table_number(section->report, columns[i], section->row), 4).text);
    }
    px_buffer_put(&out->text, "</tr>\n");
}

static void put_figures(px_out *out, const proffx_table *report) {
    const char *const names[] = {PX_REPORT.elapsed_median.name,    PX_REPORT.bound.name,
                                 PX_REPORT.largest_bucket.name,    PX_REPORT.gflops.name,
                                 PX_REPORT.peak_ratio.name,        PX_REPORT.precision_peak_ratio.name,
                                 PX_REPORT.memory_throughput.name, PX_REPORT.memory_peak_ratio.name,
                                 PX_REPORT.simd_ratio.name,        PX_REPORT.rank_balance.name,
                                 PX_REPORT.thread_balance.name};
    size_t columns[PX_COUNT(names)], count = 0;
    px_buffer_put(
        &out->text,
        "<h2>Key figures</h2>\n<div class=\"scroll\"><table class=\"figures\">\n<thead><tr><th>Region</th>");
    for (size_t i = 0; i < PX_COUNT(names); i++) {
        columns[count] = proffx_table_find_column(report, names[i]);
        if (is_known(report, columns[count]))
            put_heading(out, report, columns[count++]);
    }
    px_buffer_put(&out->text, "</tr></thead>\n<tbody>\n");
    for (px_section section = {.report = report};
         section.next < PX_HTML_MOST_ROWS && px_section_next(&section);)
        put_figures_of(out, &section, columns, count);
    px_buffer_put(&out->text, "</tbody>\n</table></div>\n");
    px_html_more_regions(out, (px_slice){report, 0, PX_HTML_MOST_ROWS});
}

void px_html_opening(px_out *out, const proffx_table *report) {
    put_job(out, report);
    put_answers(out, report);
    put_figures(out, report);
}
