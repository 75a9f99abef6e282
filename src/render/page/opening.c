#include "render/page/page.h"

#include "base/memory.h"
#include "render/charts/charts.h"
#include "render/doc/html_table.h"
#include "render/doc/markup.h"
#include "render/sections.h"
#include "render/words/sentences.h"
#include "table/parts_page.h"

static void put_origin(px_doc *doc, const proffx_table *report) {
    const proffx_table *origin = px_get_part(report, &PX_ORIGIN.schema);
    size_t findings = proffx_table_row_count(px_get_part(report, &PX_FINDINGS.schema));
    px_doc_cell(doc, "Path", px_get_text(origin, PX_ORIGIN.path, 0));
    px_doc_cell(doc, "Measured", px_get_text(origin, PX_ORIGIN.measured, 0));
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

static void put_figures_of(px_out *out, const px_section *section, const px_shown *columns, size_t count) {
    put_region(out, section);
    for (size_t i = 0; i < count; i++)
        px_html_cell(out, section->report, &columns[i], section->row);
    px_buffer_put(&out->text, "</tr>\n");
}

static void put_figures(px_out *out, const proffx_table *report) {
    px_shown columns[] = {{.name = PX_REPORT.elapsed_median.name},
                          {.name = PX_REPORT.energy.name},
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
    put_origin(doc, report);
    put_figures(px_doc_canvas(doc), report);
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
