/* The HTML pages of report, diff and scale. Every list is capped, so a page stays small whatever the job. */
#include "render/html.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_SECTIONS = 30, MOST_ROWS = 500, MOST_BARS = 25 };

static void put_region_heading(px_out *out, const proffx_table *table, size_t row) {
    px_buffer_put(&out->text, "<h2>");
    px_html_region(out, table, row);
    px_buffer_put(&out->text, "</h2>\n");
}

static void put_paragraph(px_out *out, px_buffer *text) {
    px_buffer_put(&out->text, "<p>");
    px_html_take(out, text);
    px_buffer_put(&out->text, "</p>\n");
}

static void put_lines(px_out *out, const px_section *section) {
    px_buffer_put(&out->text, "<dl>\n");
    for (const px_report_line *line = px_report_lines; line->title; line++) {
        px_buffer text = {0};
        line->say(&text, section);
        bool said = text.length > 0;
        if (said)
            px_buffer_printf(&out->text, "<dt>%s</dt><dd>", line->title);
        px_html_take(out, &text);
        px_buffer_put(&out->text, said ? "</dd>\n" : "");
    }
    for (size_t row = section->outliers.first; row < section->outliers.end; row++) {
        px_buffer_printf(&out->text, "<dt>%s</dt><dd>", row == section->outliers.first ? "outliers" : "");
        px_html_text(out, px_text_in(section->outliers.table, "detail", row));
        px_buffer_put(&out->text, "</dd>\n");
    }
    px_buffer_put(&out->text, "</dl>\n");
}

static void put_advice(px_out *out, px_slice advice) {
    for (size_t row = advice.first; row < advice.end; row++) {
        px_buffer_put(&out->text, row == advice.first ? "<ol class=\"advice\">\n<li>" : "<li>");
        px_html_text(out, px_text_in(advice.table, "text", row));
        px_buffer_put(&out->text, row + 1 == advice.end ? "</li>\n</ol>\n" : "</li>\n");
    }
}

static void put_samples(px_out *out, const proffx_table *report) {
    const proffx_table *top = proffx_table_find_part(report, "top"),
                       *calls = proffx_table_find_part(report, "calls");
    if (top) {
        px_buffer_put(&out->text, "<h3>Hot spots</h3>\n");
        px_html_table(out, px_whole(top),
                      (const char *[]){"name", "cost", "percent", "seconds", "barrier", "mpi", "start_line",
                                       "end_line", NULL},
                      MOST_ROWS);
    }
    if (calls) {
        px_buffer_put(&out->text, "<h3>Flame graph</h3>\n");
        px_calls_svg(out, calls, false);
    }
}

static void put_section(px_out *out, const px_section *section) {
    double processes = 0;
    for (size_t row = section->distribution.first; row < section->distribution.end; row++)
        processes += px_cell(section->distribution.table, "processes", row);
    px_buffer_put(&out->text, "<section>\n");
    put_region_heading(out, section->report, section->row);
    put_lines(out, section);
    put_samples(out, section->report);
    put_advice(out, section->advice);
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    px_chart_buckets(out, section->accounting);
    px_chart_breakdown(out, section->breakdown, processes);
    px_chart_samples(out, px_whole(proffx_table_find_part(section->report, "rank_samples")));
    px_chart_heat(out, section->heat);
    px_chart_run_times(out, section->run_times, px_cell(section->report, "elapsed_median", section->row));
    px_chart_distribution(out, section->distribution);
    px_buffer_put(&out->text, "</div>\n");
    px_html_table(out, section->metrics, (const char *[]){"group", "name", "value", "unit", NULL}, MOST_ROWS);
    px_buffer_put(&out->text, "</section>\n");
}

void px_report_html(px_out *out, const proffx_table *table) {
    const proffx_table *findings = proffx_table_find_part(table, "findings");
    px_slice about_job = px_job_findings(table);
    px_buffer text = {0};
    px_html_begin(out, "proffx report");
    px_say_job(&text, table);
    put_paragraph(out, &text);
    px_html_table(out, px_whole(table),
                  (const char *[]){"region", "elapsed_median", "bound", "largest_bucket", "gflops",
                                   "peak_ratio", "memory_throughput", "memory_peak_ratio", "simd_ratio",
                                   "rank_balance", "thread_balance", NULL},
                  MOST_ROWS);
    px_chart_roofline(out, table);
    for (px_section section = {.report = table}; section.next < MOST_SECTIONS && px_section_next(&section);)
        put_section(out, &section);
    if (proffx_table_row_count(table) > MOST_SECTIONS)
        px_buffer_printf(
            &out->text,
            "<p class=\"muted\">Only the %d costliest regions have a section; -r chooses others.</p>\n",
            MOST_SECTIONS);
    px_buffer_printf(&out->text, "<h2>Can these numbers be trusted?</h2>\n%s",
                     proffx_table_row_count(findings) ? "" : "<p>No findings.</p>\n");
    px_html_table(out, (px_slice){findings, 0, about_job.first},
                  (const char *[]){"severity", "kind", "region", "process", "run", "detail", NULL},
                  MOST_ROWS);
    for (size_t row = about_job.first; row < about_job.end; row++) {
        px_say_finding(&text, findings, row);
        put_paragraph(out, &text);
    }
    px_html_end(out, table);
}

static void chart_savings(px_out *out, px_slice rows) {
    const double middle = 420, reach = 170, step = 16;
    double most = 0, y = 4;
    rows.end = PX_MIN(rows.end, rows.first + MOST_BARS);
    for (size_t row = rows.first; row < rows.end; row++)
        most = fmax(most, fabs(px_cell(rows.table, "saved", row)));
    if (most == 0)
        return;
    px_svg_begin(out, 660, step * (double)(rows.end - rows.first) + 8,
                 "Seconds lost (left) and gained (right)");
    for (size_t row = rows.first; row < rows.end; row++) {
        double saved = px_cell(rows.table, "saved", row),
               width = isnan(saved) ? 0 : reach * fabs(saved) / most;
        px_buffer tip = {0};
        px_buffer_printf(&tip, "%s: %s s before, %s s after", px_text_in(rows.table, "name", row),
                         px_rounded(px_cell(rows.table, "base", row), 4).text,
                         px_rounded(px_cell(rows.table, "new", row), 4).text);
        px_svg_label(out, middle - reach - 10, y + 10, "end", px_text_in(rows.table, "name", row));
        px_svg_box(out, saved < 0 ? middle - width : middle, y, width, step - 3, saved < 0 ? PX_RED : PX_BLUE,
                   &tip);
        px_svg_label(out, middle + 4 + (saved < 0 ? 0 : width), y + 10, "start",
                     px_rounded(fabs(saved) < most / 1000 ? 0 : saved, 3).text);
        y += step;
    }
    px_svg_line(out, middle, 0, middle, y, "axis");
    px_svg_end(out);
}

void px_diff_html(px_out *out, const proffx_table *table) {
    px_buffer text = {0};
    size_t sections = 0;
    px_html_begin(out, "proffx diff");
    px_buffer_put(&text, "Base: ");
    px_attribute_text(&text, table, "base");
    px_buffer_put(&text, ". New: ");
    px_attribute_text(&text, table, "new");
    px_buffer_put(&text, ". A ratio is base over new.");
    put_paragraph(out, &text);
    px_slice region = {.table = table};
    for (; sections < MOST_ROWS && px_slice_next_region(&region); sections++) {
        put_region_heading(out, table, region.first);
        px_say_change(&text, table, region.first);
        put_paragraph(out, &text);
        if (sections >= MOST_SECTIONS)
            continue;
        px_buffer_put(&out->text, "<div class=\"charts\">\n");
        px_html_table(out, region, (const char *[]){"name", "base", "new", "saved", "ratio", "change", NULL},
                      MOST_ROWS);
        chart_savings(out, (px_slice){table, region.first + 1, region.end});
        px_buffer_put(&out->text, "</div>\n");
    }
    if (region.end < proffx_table_row_count(table))
        px_buffer_put(&out->text,
                      "<p class=\"muted\">More regions are left out here; --format json has all.</p>\n");
    px_html_end(out, table);
}

static double cores_in(const proffx_table *table, size_t row) {
    return px_cell(table, "processes", row) * px_cell(table, "threads", row);
}

/* A line from the job before, where both ends are known. */
static void join_points(const px_plot *plot, const proffx_table *table, size_t row, double before, double now,
                        const char *css_class) {
    if (before > 0 && now > 0)
        px_svg_line(plot->out, px_plot_x(plot, cores_in(table, row - 1)), px_plot_y(plot, before),
                    px_plot_x(plot, cores_in(table, row)), px_plot_y(plot, now), css_class);
}

/* Where the ideal, or the fit, would put a row's speed-up. */
static double speedup_at(px_slice jobs, size_t row, bool fitted) {
    const proffx_table *table = jobs.table;
    if (!fitted)
        return cores_in(table, row) / cores_in(table, jobs.first);
    return px_cell(table, "speedup", row) * px_cell(table, "elapsed_time", row) /
           px_cell(table, "fitted_time", row);
}

static void chart_speedup(px_out *out, px_slice jobs) {
    const proffx_table *table = jobs.table;
    px_plot plot = {out,
                    {cores_in(table, jobs.first), cores_in(table, jobs.end - 1), true, false,
                     "cores (processes x threads)"},
                    {1, speedup_at(jobs, jobs.end - 1, false), true, false, "speed-up"},
                    520,
                    320};
    for (size_t row = jobs.first; row < jobs.end; row++) {
        double speedup = px_cell(table, "speedup", row);
        plot.y.low = speedup > 0 ? fmin(plot.y.low, speedup) : plot.y.low;
        plot.y.high = fmax(plot.y.high, speedup);
    }
    px_plot_begin(&plot, "Speed-up: measured (dots), ideal (dashed) and the Amdahl fit (solid)");
    for (size_t row = jobs.first + 1; row < jobs.end; row++) {
        join_points(&plot, table, row, speedup_at(jobs, row - 1, false), speedup_at(jobs, row, false),
                    "guide");
        join_points(&plot, table, row, speedup_at(jobs, row - 1, true), speedup_at(jobs, row, true), "fit");
    }
    for (size_t row = jobs.first; row < jobs.end; row++) {
        double speedup = px_cell(table, "speedup", row);
        px_buffer tip = {0};
        if (!(speedup > 0))
            continue;
        px_buffer_printf(&tip, "%s processes: speed-up %s, efficiency %s %%",
                         px_fixed(px_cell(table, "processes", row), 0).text, px_rounded(speedup, 4).text,
                         px_fixed(px_cell(table, "efficiency", row), 1).text);
        px_svg_dot(out, px_plot_x(&plot, cores_in(table, row)), px_plot_y(&plot, speedup), PX_BLUE, &tip);
    }
    px_svg_end(out);
}

static bool is_fit_of(const proffx_table *fits, size_t fit, px_slice jobs) {
    return fit < proffx_table_row_count(fits) && !isnan(px_cell(jobs.table, "fitted_time", jobs.first));
}

void px_scale_html(px_out *out, const proffx_table *table) {
    const proffx_table *fits = proffx_table_find_part(table, "fits");
    px_buffer text = {0};
    px_slice jobs = {.table = table};
    px_html_begin(out, "proffx scale");
    px_buffer_put(&text, "Against the smallest job, as ");
    px_attribute_text(&text, table, "scaling");
    px_buffer_put(&text, " scaling.");
    put_paragraph(out, &text);
    for (size_t sections = 0, fit = 0; sections < MOST_ROWS && px_slice_next_region(&jobs); sections++) {
        put_region_heading(out, table, jobs.first);
        if (is_fit_of(fits, fit, jobs)) {
            px_say_fit(&text, fits, fit++);
            put_paragraph(out, &text);
        }
        px_buffer_put(&out->text, "<div class=\"charts\">\n");
        chart_speedup(out, jobs);
        px_html_table(out, jobs,
                      (const char *[]){"processes", "threads", "elapsed_time", "speedup", "efficiency",
                                       "fitted_time", NULL},
                      MOST_ROWS);
        px_buffer_put(&out->text, "</div>\n");
    }
    if (jobs.end < proffx_table_row_count(table))
        px_buffer_put(&out->text,
                      "<p class=\"muted\">More regions are left out here; --format json has all.</p>\n");
    px_html_end(out, table);
}
