#include "render/html/forms.h"

#include "base/memory.h"
#include "render/advice.h"
#include "render/headlines.h"
#include "render/html/charts/charts.h"
#include "render/html/markup.h"
#include "render/html/names.h"
#include "render/html/opening.h"
#include "render/html/page.h"
#include "render/html/sheet.h"
#include "render/html/table.h"
#include "render/sentences.h"
#include "render/threads.h"
#include "render/words.h"

/* A page shows so many threads over all its regions, which keeps it under 5 MB. */
enum { MOST_THREADS = 480, MOST_THREADS_IN_FULL = 192 };

typedef void chart(px_out *out, const px_section *section);
/* In their order: how a region's totals divide, and how it varies over ranks and runs. */
static chart *const shares[] = {px_chart_buckets, px_chart_units,      px_chart_mix, px_chart_misses,
                                px_chart_power,   px_chart_time_split, px_chart_mpi};
static chart *const spreads[] = {px_chart_samples, px_chart_heat, px_chart_run_times, px_chart_distribution};

static void put_headlines(px_out *out, const px_section *section) {
    for (const px_headline *line = px_headlines; line->title; line++) {
        px_buffer text = {0};
        line->say(&text, section);
        bool said = text.length > 0;
        if (said)
            px_buffer_printf(&out->text, "<dt>%s</dt><dd>", line->title);
        px_html_sentence(out, &text, section->report);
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

static void put_techniques(px_out *out, px_slice techniques) {
    if (!px_slice_size(techniques))
        return;
    px_buffer_put(&out->text, "\n<details><summary>What to try, in order</summary><ul>\n");
    for (size_t row = techniques.first; row < techniques.end; row++) {
        px_buffer_put(&out->text, "<li>");
        put_technique(out, techniques.table, row);
        px_buffer_put(&out->text, "</li>\n");
    }
    px_buffer_put(&out->text, "</ul></details>");
}

static void put_cause(px_out *out, const proffx_table *advice, size_t row) {
    const char *cause = px_advice_name(advice, row);
    px_buffer text = {0};
    px_say_name(&text, cause);
    px_say_stake(&text, advice, row);
    px_buffer_put(&out->text, "<b");
    px_html_tooltip(out, cause);
    px_buffer_put(&out->text, ">");
    px_html_take(out, &text);
    px_buffer_put(&out->text, "</b> ");
}

static void put_advice(px_out *out, px_slice advice, px_slice techniques) {
    for (size_t row = advice.first; row < advice.end; row++) {
        px_buffer_put(&out->text, row == advice.first ? "<ol class=\"advice\">\n<li>" : "<li>");
        put_cause(out, advice.table, row);
        px_html_text(out, px_get_text(advice.table, PX_ADVICE.text, row));
        put_techniques(out, px_techniques_of(techniques, advice.table, row));
        px_buffer_put(&out->text, row + 1 == advice.end ? "</li>\n</ol>\n" : "</li>\n");
    }
}

static void put_samples(px_out *out, const proffx_table *report) {
    const proffx_table *top = px_get_part(report, &PX_TOP.schema),
                       *calls = px_get_part(report, &PX_CALLS.schema);
    if (top) {
        px_buffer_put(&out->text, "<h3>Hot spots</h3>\n");
        px_html_table(out, px_whole(top),
                      (px_shown[]){{PX_TOP.name.name, "Procedure", false},
                                   {PX_TOP.cost.name, NULL, false},
                                   {PX_TOP.percent.name, "Share", false},
                                   {PX_TOP.seconds.name, "Time, added over threads", false},
                                   {PX_TOP.barrier.name, "At barriers", false},
                                   {PX_TOP.mpi.name, "In MPI", false},
                                   {PX_TOP.start_line.name, "First line", false},
                                   {PX_TOP.end_line.name, "Last line", false},
                                   {0}});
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
        px_html_sentence(out, &text, findings.table);
        px_buffer_put(&out->text, "</dd>\n");
    }
}

static void put_charts(px_out *out, const px_section *section, chart *const *charts, size_t count) {
    for (size_t i = 0; i < count; i++)
        charts[i](out, section);
}

/* Takes the section's threads out of the `room` that the page has left. A region is cut only if it is the
 * first. */
static px_slice take_threads(px_out *out, const px_section *section, size_t *room) {
    px_slice threads = px_section_threads(section);
    const char *shown = px_get_text(px_get_part(section->report, &PX_ORIGIN.schema), PX_ORIGIN.shown, 0);
    size_t all = px_slice_size(threads), taken = all <= *room ? all : section->next == 1 ? *room : 0;
    if (taken && *shown) {
        px_buffer_put(&out->text, "<p class=\"muted\">");
        px_html_text(out, shown);
        px_buffer_put(&out->text, "</p>\n");
    }
    if (taken < all)
        px_buffer_printf(
            &out->text,
            "<p class=\"muted\">The page has no room for %zu of this region's threads; -r, -p and -t "
            "choose which it shows.</p>\n",
            all - taken);
    *room -= taken;
    return (px_slice){threads.table, threads.first, threads.first + taken};
}

static void put_evidence(px_out *out, const px_section *section, size_t *room) {
    px_slice threads = take_threads(out, section, room);
    px_html_thread_charts(out, section, threads);
    px_buffer_put(&out->text, "<div class=\"charts\"><div class=\"shares\">");
    put_charts(out, section, shares, PX_COUNT(shares));
    px_buffer_put(&out->text, "</div>\n");
    if (!px_slice_size(threads) || !px_breakdown_is_by_thread(section))
        px_chart_breakdown(out, section);
    put_charts(out, section, spreads, PX_COUNT(spreads));
    px_buffer_put(&out->text, "</div>\n");
    px_html_sheet(out, section, threads);
}

static void put_section(px_out *out, const px_section *section, size_t *room) {
    px_buffer_printf(&out->text, "<section id=\"region-%zu\">\n", section->row);
    px_html_heading(out, section->report, section->row);
    put_advice(out, px_section_rows(section, &PX_ADVICE.schema),
               px_section_rows(section, &PX_TECHNIQUES.schema));
    px_buffer_put(&out->text, "<dl>\n");
    put_headlines(out, section);
    put_outliers(out, px_section_rows(section, &PX_OUTLIERS.schema));
    put_region_findings(out, px_further_findings(section));
    px_buffer_put(&out->text, "</dl>\n");
    put_samples(out, section->report);
    put_evidence(out, section, room);
    px_buffer_put(&out->text, "</section>\n");
}

static void link_findings(px_out *out, const proffx_table *report) {
    const char *lead = "<p>Findings on a region stand in its section: ";
    for (px_section section = {.report = report};
         section.next < PX_HTML_MOST_SECTIONS && px_section_next(&section);) {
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

static void put_findings(px_out *out, const proffx_table *report) {
    px_slice about_job = px_job_findings(report);
    px_buffer_printf(&out->text, "<h2 id=\"trust\">Can these numbers be trusted?</h2>\n%s",
                     about_job.end ? "" : "<p>No findings.</p>\n");
    if (about_job.first)
        link_findings(out, report);
    for (size_t row = about_job.first; row < about_job.end; row++) {
        px_buffer text = {0};
        px_say_finding(&text, about_job.table, row);
        px_html_paragraph(out, &text, report);
    }
}

void px_html_report(px_out *out, const proffx_table *table) {
    bool full = proffx_table_row_count(px_get_part(table, &PX_METRICS.schema)) > 0;
    size_t room = full ? MOST_THREADS_IN_FULL : MOST_THREADS;
    px_html_opening(out, table);
    px_chart_roofline(out, table);
    for (px_section section = {.report = table};
         section.next < PX_HTML_MOST_SECTIONS && px_section_next(&section);)
        put_section(out, &section, &room);
    if (proffx_table_row_count(table) > PX_HTML_MOST_SECTIONS)
        px_buffer_printf(
            &out->text,
            "<p class=\"muted\">Only the %d costliest regions have a section; -r chooses others.</p>\n",
            PX_HTML_MOST_SECTIONS);
    put_findings(out, table);
    px_html_end(out, table);
}
