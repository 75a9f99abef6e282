#include "render/html/forms.h"

#include "base/memory.h"
#include "render/advice.h"
#include "render/headlines.h"
#include "render/html/charts/charts.h"
#include "render/html/markup.h"
#include "render/html/page.h"
#include "render/html/table.h"
#include "render/sentences.h"

/* The charts of a region, in their order. */
static void (*const charts[])(px_out *out, const px_section *section) = {
    px_chart_buckets, px_chart_breakdown, px_chart_samples,
    px_chart_heat,    px_chart_run_times, px_chart_distribution,
};

static void put_headlines(px_out *out, const px_section *section) {
    for (const px_headline *line = px_headlines; line->title; line++) {
        px_buffer text = {0};
        line->say(&text, section);
        bool said = text.length > 0;
        if (said)
            px_buffer_printf(&out->text, "<dt>%s</dt><dd>", line->title);
        px_html_take(out, &text);
        px_buffer_put(&out->text, said ? "</dd>\n" : "");
    }
}

static void put_outliers(px_out *out, px_slice outliers) {
    for (size_t row = outliers.first; row < outliers.end; row++) {
        px_buffer_printf(&out->text, "<dt>%s</dt><dd>", row == outliers.first ? "outliers" : "");
        px_html_text(out, px_get_text(outliers.table, PX_OUTLIERS.detail, row));
        px_buffer_put(&out->text, "</dd>\n");
    }
}

static void put_technique(px_out *out, const proffx_table *techniques, size_t row) {
    px_buffer text = {0};
    px_say_technique(&text, techniques, row);
    px_html_take(out, &text);
    for (size_t i = 0; i < PX_LANGUAGE_COUNT; i++) {
        const char *spelling = px_get_text(techniques, px_language_at(i).column, row);
        if (!*spelling)
            continue;
        px_buffer_printf(&out->text, "<br><span class=\"muted\">%s:</span> <code>", px_language_at(i).title);
        px_html_text(out, spelling);
        px_buffer_put(&out->text, "</code>");
    }
}

static void put_techniques(px_out *out, px_slice techniques, bool open) {
    if (!px_slice_size(techniques))
        return;
    px_buffer_printf(&out->text, "\n<details%s><summary>What to try, in order</summary><ul>\n",
                     open ? " open=\"\"" : "");
    for (size_t row = techniques.first; row < techniques.end; row++) {
        px_buffer_put(&out->text, "<li>");
        put_technique(out, techniques.table, row);
        px_buffer_put(&out->text, "</li>\n");
    }
    px_buffer_put(&out->text, "</ul></details>");
}

static void put_advice(px_out *out, px_slice advice, px_slice techniques) {
    for (size_t row = advice.first; row < advice.end; row++) {
        px_buffer cause = {0};
        px_say_cause(&cause, advice.table, row);
        px_buffer_put(&out->text, row == advice.first ? "<ol class=\"advice\">\n<li><b>" : "<li><b>");
        px_html_take(out, &cause);
        px_buffer_put(&out->text, "</b> ");
        px_html_text(out, px_get_text(advice.table, PX_ADVICE.text, row));
        put_techniques(out, px_techniques_of(techniques, advice.table, row), row == advice.first);
        px_buffer_put(&out->text, row + 1 == advice.end ? "</li>\n</ol>\n" : "</li>\n");
    }
}

static void put_samples(px_out *out, const proffx_table *report) {
    const proffx_table *top = px_get_part(report, &PX_TOP.schema),
                       *calls = px_get_part(report, &PX_CALLS.schema);
    if (top) {
        px_buffer_put(&out->text, "<h3>Hot spots</h3>\n");
        px_html_table(out, px_whole(top),
                      (const char *[]){PX_TOP.name.name, PX_TOP.cost.name, PX_TOP.percent.name,
                                       PX_TOP.seconds.name, PX_TOP.barrier.name, PX_TOP.mpi.name,
                                       PX_TOP.start_line.name, PX_TOP.end_line.name, NULL});
    }
    if (calls) {
        px_buffer_put(&out->text, "<h3>Flame graph</h3>\n");
        px_chart_flame(out, calls);
    }
}

static void put_region_findings(px_out *out, px_slice findings) {
    for (size_t line = 0; line < PX_MIN(px_slice_size(findings), PX_FINDING_LINES); line++) {
        px_buffer text = {0};
        px_say_finding_line(&text, findings.table, findings.first, findings.end, line);
        px_buffer_printf(&out->text, "<dt>%s</dt><dd>", line ? "" : "check");
        px_html_take(out, &text);
        px_buffer_put(&out->text, "</dd>\n");
    }
}

static void put_section(px_out *out, const px_section *section) {
    px_buffer_put(&out->text, "<section>\n");
    px_html_heading(out, section->report, section->row);
    px_buffer_put(&out->text, "<dl>\n");
    put_headlines(out, section);
    put_outliers(out, px_section_rows(section, &PX_OUTLIERS.schema));
    put_region_findings(out, px_section_findings(section));
    px_buffer_put(&out->text, "</dl>\n");
    put_samples(out, section->report);
    put_advice(out, px_section_rows(section, &PX_ADVICE.schema),
               px_section_rows(section, &PX_TECHNIQUES.schema));
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    for (size_t i = 0; i < PX_COUNT(charts); i++)
        charts[i](out, section);
    px_buffer_put(&out->text, "</div>\n");
    px_html_table(out, px_section_rows(section, &PX_METRICS.schema),
                  (const char *[]){PX_METRICS.group.name, PX_METRICS.name.name, PX_METRICS.value.name,
                                   PX_METRICS.unit.name, NULL});
    px_buffer_put(&out->text, "</section>\n");
}

static void put_overview(px_out *out, const proffx_table *report) {
    px_buffer text = {0};
    px_say_job(&text, report);
    px_html_paragraph(out, &text);
    px_html_table(out, px_whole(report),
                  (const char *[]){PX_REPORT.region.name, PX_REPORT.elapsed_median.name, PX_REPORT.bound.name,
                                   PX_REPORT.cause.name, PX_REPORT.largest_bucket.name, PX_REPORT.gflops.name,
                                   PX_REPORT.peak_ratio.name, PX_REPORT.precision_peak_ratio.name,
                                   PX_REPORT.memory_throughput.name, PX_REPORT.memory_peak_ratio.name,
                                   PX_REPORT.simd_ratio.name, PX_REPORT.rank_balance.name,
                                   PX_REPORT.thread_balance.name, NULL});
    px_chart_roofline(out, report);
}

static void put_findings(px_out *out, px_slice about_job) {
    px_buffer_printf(&out->text, "<h2>Can these numbers be trusted?</h2>\n%s",
                     about_job.end ? "" : "<p>No findings.</p>\n");
    if (about_job.first)
        px_buffer_put(&out->text,
                      "<p>Findings on a region stand in its section; 'proffx check' lists all.</p>\n");
    for (size_t row = about_job.first; row < about_job.end; row++) {
        px_buffer text = {0};
        px_say_finding(&text, about_job.table, row);
        px_html_paragraph(out, &text);
    }
}

void px_html_report(px_out *out, const proffx_table *table) {
    px_html_begin(out, "proffx report");
    put_overview(out, table);
    for (px_section section = {.report = table};
         section.next < PX_HTML_MOST_SECTIONS && px_section_next(&section);)
        put_section(out, &section);
    if (proffx_table_row_count(table) > PX_HTML_MOST_SECTIONS)
        px_buffer_printf(
            &out->text,
            "<p class=\"muted\">Only the %d costliest regions have a section; -r chooses others.</p>\n",
            PX_HTML_MOST_SECTIONS);
    put_findings(out, px_job_findings(table));
    px_html_end(out, table);
}
