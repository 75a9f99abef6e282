#include "render/page/page.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/charts/charts.h"
#include "render/doc/html_names.h"
#include "render/doc/html_table.h"
#include "render/doc/markup.h"
#include "render/sections.h"
#include "render/words/advice.h"
#include "render/words/sentences.h"
#include "table/parts_page.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NOTE = 200 };

/* The last two steps of a path tell jobs apart even where each keeps its files in a folder of one name. */
static const char *short_path(const char *path) {
    const char *start = path + strlen(path);
    for (int slashes = 0; start > path && (start[-1] != '/' || ++slashes < 2);)
        start--;
    return start;
}

static void put_job(px_doc *doc, const proffx_table *report) {
    const proffx_table *origin = px_get_part(report, &PX_ORIGIN.schema);
    size_t findings = proffx_table_row_count(px_get_part(report, &PX_FINDINGS.schema));
    px_buffer title = {0}, size = {0};
    px_buffer_printf(&title, "%s - proffx report", short_path(px_get_text(origin, PX_ORIGIN.path, 0)));
    px_doc_begin(doc, &title);
    px_say_job(&size, report);
    px_doc_cell(doc, "Path", px_get_text(origin, PX_ORIGIN.path, 0));
    px_doc_cell(doc, "Measured", px_get_text(origin, PX_ORIGIN.measured, 0));
    px_doc_item(doc, "Size", PX_LITERAL, &size);
    if (findings)
        px_buffer_printf(&doc->out->text,
                         "<dt>Check</dt><dd><a href=\"#trust\">%zu finding%s on the numbers</a></dd>\n",
                         findings, findings > 1 ? "s" : "");
}

static void put_region(px_out *out, const px_section *section) {
    px_buffer title = {0};
    px_region_title(&title, section->report, section->row);
    bool linked = section->next <= PX_PAGE_MOST_SECTIONS;
    px_buffer_put(&out->text, "<tr><td class=\"region\">");
    if (linked)
        px_buffer_printf(&out->text, "<a href=\"#region-%zu\">", section->row);
    px_html_take(out, &title);
    px_buffer_put(&out->text, linked ? "</a></td>" : "</td>");
}

static void put_cause(px_out *out, const char *name) {
    px_buffer_put(&out->text, "<td");
    px_html_tooltip(out, name);
    px_buffer_put(&out->text, ">");
    px_html_words(out, *name ? name : "unknown");
    px_buffer_put(&out->text, "</td>");
}

/* Of a long note the first sentence; the region's section has it whole. */
static void put_note(px_out *out, const px_section *section) {
    const char *note = px_get_text(section->report, PX_REPORT.note, section->row), *stop = strstr(note, ". ");
    px_buffer text = {0};
    px_buffer_add(&text, note,
                  stop && strlen(note) > LONGEST_NOTE ? (size_t)(stop - note) + 1 : strlen(note));
    px_html_sentence(out, px_buffer_text(&text), section->report);
    px_out_release(out, &text);
}

static void put_first_advice(px_out *out, const px_section *section) {
    px_slice advice = px_section_rows(section, &PX_ADVICE.schema),
             techniques = px_section_rows(section, &PX_TECHNIQUES.schema);
    const proffx_table *top = px_get_part(section->report, &PX_TOP.schema);
    px_buffer text = {0};
    if (top && strcmp(px_get_text(section->report, PX_REPORT.cause, section->row), "hot_spot") == 0)
        px_buffer_printf(&text, "%s: ", px_get_text(top, PX_TOP.name, 0));
    if (px_slice_size(advice))
        px_buffer_printf(&text, "%s ", px_get_text(advice.table, PX_ADVICE.text, advice.first));
    else if (top)
        px_buffer_printf(&text, "The largest hot spot is %s, with %s %% of the samples. ",
                         px_get_text(top, PX_TOP.name, 0),
                         px_fixed(px_get_number(top, PX_TOP.percent, 0), 1).text);
    else
        put_note(out, section);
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
    put_cause(out, px_get_text(section->report, PX_REPORT.cause, section->row));
    px_buffer_put(&out->text, "<td>");
    put_first_advice(out, section);
    px_buffer_put(&out->text, "</td></tr>\n");
}

static void put_answers(px_out *out, const proffx_table *report) {
    px_buffer_put(&out->text, "<table class=\"answers\">\n<thead><tr><th title=\"region\">Region</th>"
                              "<th class=\"n\" title=\"elapsed_median\">Time<small>s</small></th>"
                              "<th title=\"cause\">Cause</th><th>First advice</th></tr></thead>\n<tbody>\n");
    for (px_section section = {.report = report};
         section.next < PX_PAGE_MOST_SECTIONS && px_section_next(&section);)
        put_answer(out, &section);
    px_buffer_put(&out->text, "</tbody>\n</table>\n");
}

static void put_figures_of(px_out *out, const px_section *section, const px_shown *columns, size_t count) {
    put_region(out, section);
    for (size_t i = 0; i < count; i++)
        px_html_cell(out, section->report, &columns[i], section->row);
    px_buffer_put(&out->text, "</tr>\n");
}

static void put_figures(px_out *out, const proffx_table *report) {
    px_shown columns[] = {{.name = PX_REPORT.elapsed_median.name},
                          {.name = PX_REPORT.bound.name, .in_words = true},
                          {.name = PX_REPORT.largest_bucket.name, .in_words = true},
                          {.name = PX_REPORT.gflops.name},
                          {.name = PX_REPORT.peak_ratio.name},
                          {.name = PX_REPORT.precision_peak_ratio.name},
                          {.name = PX_REPORT.memory_throughput.name},
                          {.name = PX_REPORT.memory_peak_ratio.name, .heading = "Of the memory peak"},
                          {.name = PX_REPORT.simd_ratio.name},
                          {.name = PX_REPORT.rank_balance.name},
                          {.name = PX_REPORT.thread_balance.name}};
    size_t count = 0;
    px_buffer_put(
        &out->text,
        "<h2>Key figures</h2>\n<div class=\"scroll\"><table class=\"figures\">\n<thead><tr><th>Region</th>");
    for (size_t i = 0; i < PX_COUNT(columns); i++) {
        columns[count] = columns[i];
        if (px_holds_anything(px_whole(report), &columns[count]))
            px_html_column_heading(out, report, &columns[count++]);
    }
    px_buffer_put(&out->text, "</tr></thead>\n<tbody>\n");
    for (px_section section = {.report = report};
         section.next < PX_PAGE_MOST_ROWS && px_section_next(&section);)
        put_figures_of(out, &section, columns, count);
    px_buffer_put(&out->text, "</tbody>\n</table></div>\n");
}

void px_page_opening(px_doc *doc, const proffx_table *report) {
    put_job(doc, report);
    put_answers(px_doc_canvas(doc), report);
    put_figures(doc->out, report);
    px_doc_more_regions(doc, (px_slice){report, 0, PX_PAGE_MOST_ROWS});
    px_chart_roofline(doc->out, report);
}

static void link_findings(px_out *out, const proffx_table *report) {
    const char *lead = "<p>Findings on a region stand in its section: ";
    for (px_section section = {.report = report};
         section.next < PX_PAGE_MOST_SECTIONS && px_section_next(&section);) {
        px_buffer title = {0};
        if (!px_slice_size(px_section_findings(&section)))
            continue;
        px_buffer_printf(&out->text, "%s<a href=\"#region-%zu\">", lead, section.row);
        px_region_title(&title, report, section.row);
        px_html_take(out, &title);
        px_buffer_put(&out->text, "</a>");
        lead = ", ";
    }
    px_buffer_printf(&out->text, "%sFor all findings, run 'proffx check'.</p>\n",
                     *lead == ',' ? ". " : "<p>");
}

void px_page_findings(px_doc *doc, const proffx_table *report) {
    px_out *out = px_doc_canvas(doc);
    px_slice about_job = px_job_findings(report);
    px_buffer_printf(&out->text, "<h2 id=\"trust\">Can these numbers be trusted?</h2>\n%s",
                     about_job.end ? "" : "<p>No findings.</p>\n");
    if (about_job.first)
        link_findings(out, report);
    for (size_t row = about_job.first; row < about_job.end; row++) {
        px_buffer text = {0};
        px_say_finding(&text, about_job.table, row);
        px_doc_paragraph(doc, PX_PLAIN, &text);
    }
}
