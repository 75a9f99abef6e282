#include "render/text/forms.h"

#include "base/number.h"
#include "render/headlines.h"
#include "render/sentences.h"
#include "render/text/advice.h"
#include "render/text/layout.h"
#include "render/text/threads.h"

#include <math.h>
#include <string.h>

enum { BAR_CELLS = 50, NAME_WIDTH = 19 };

static void put_item(px_out *out, const char *title, px_buffer *text) {
    px_term_title(out, title);
    px_term_wrap(out, text, PX_TERM_MARGIN, PX_TERM_MARGIN + 2);
}

static void put_bar(px_out *out, double percent, const char *style) {
    if (percent >= 50.0 / BAR_CELLS) {
        px_buffer_put(&out->text, "  ");
        px_term_style(out, style);
        px_buffer_repeat(&out->text, "#", (size_t)lround(fmin(percent, 100) * BAR_CELLS / 100));
        px_term_style(out, "0");
    }
    px_buffer_put(&out->text, "\n");
}

static void put_bucket(px_out *out, const proffx_table *table, size_t row, bool opens_group,
                       const char *bound) {
    const char *group = px_get_text(table, PX_ACCOUNTING.group, row);
    double percent = px_get_number(table, PX_ACCOUNTING.percent, row);
    px_buffer_printf(&out->text, "%-10s%-*s%6s %%", opens_group ? group : "", NAME_WIDTH,
                     px_get_text(table, PX_ACCOUNTING.name, row), px_fixed(percent, 1).text);
    put_bar(out, percent, strcmp(group, bound) == 0 ? "33" : "36");
}

/* Buckets that round to nothing share one line. */
static void put_accounting(px_out *out, px_slice buckets, const char *bound, bool full) {
    const char *title = "cycles", *last_group = "";
    size_t small = 0;
    for (size_t row = buckets.first; row < buckets.end; row++) {
        const char *group = px_get_text(buckets.table, PX_ACCOUNTING.group, row);
        double size = fabs(px_get_number(buckets.table, PX_ACCOUNTING.percent, row)), least = full ? 0 : 0.5;
        small += size < least;
        if (!(size >= least))
            continue;
        px_term_title(out, title);
        put_bucket(out, buckets.table, row, strcmp(group, last_group) != 0, bound);
        title = "";
        last_group = group;
    }
    if (small) {
        px_term_title(out, title);
        px_buffer_printf(&out->text, "(%zu more under 0.5 %%)\n", small);
    }
}

static void put_outliers(px_out *out, px_slice outliers) {
    for (size_t row = outliers.first; row < outliers.end; row++) {
        px_buffer text = {0};
        px_buffer_printable(&text, px_get_text(outliers.table, PX_OUTLIERS.detail, row));
        put_item(out, row == outliers.first ? "outliers" : "", &text);
    }
}

static void put_findings_briefly(px_out *out, px_slice findings) {
    size_t count = px_slice_size(findings) < PX_FINDING_LINES ? px_slice_size(findings) : PX_FINDING_LINES;
    for (size_t line = 0; line < count; line++) {
        px_buffer text = {0};
        px_say_finding_line(&text, findings.table, findings.first, findings.end, line);
        px_term_title(out, line ? "" : "check");
        px_term_wrap_within(out, &text, PX_TERM_MARGIN, PX_TERM_MARGIN + 2,
                            line ? 1 : 1 + PX_FINDING_LINES - count);
    }
}

static void put_findings(px_out *out, px_slice findings) {
    for (size_t row = findings.first; row < findings.end; row++) {
        px_buffer text = {0};
        px_say_finding(&text, findings.table, row);
        put_item(out, row == findings.first ? "check" : "", &text);
    }
}

static void put_hot_spots(px_out *out, const proffx_table *top) {
    for (size_t row = 0; row < proffx_table_row_count(top); row++) {
        px_term_title(out, row ? "" : "samples");
        px_buffer_printf(&out->text, "%5s %%  ", px_fixed(px_get_number(top, PX_TOP.percent, row), 1).text);
        px_buffer_printable(&out->text, px_get_text(top, PX_TOP.name, row));
        px_buffer_put(&out->text, "\n");
    }
}

static void put_metric(px_out *out, const proffx_table *metrics, size_t row, const char *title) {
    const char *unit = px_get_text(metrics, PX_METRICS.unit, row);
    px_buffer text = {0};
    px_buffer_printable(&text, title);
    px_term_style(out, "1");
    px_buffer_printf(&out->text, "  %-12s", px_buffer_text(&text));
    px_term_style(out, "0");
    px_buffer_printf(&out->text, "%-30s %18s%s", px_get_text(metrics, PX_METRICS.name, row),
                     px_rounded(px_get_number(metrics, PX_METRICS.value, row), 6).text, *unit ? " " : "");
    px_buffer_printable(&out->text, unit);
    px_buffer_put(&out->text, "\n");
    px_out_release(out, &text);
}

static void put_metrics(px_out *out, px_slice metrics) {
    size_t groups = proffx_table_find_column(metrics.table, PX_METRICS.group.name);
    for (size_t i = 0; i < proffx_table_dictionary_size(metrics.table, groups); i++) {
        const char *group = proffx_table_dictionary_entry(metrics.table, groups, i);
        for (size_t row = metrics.first, shown = 0; row < metrics.end; row++)
            if (strcmp(px_get_text(metrics.table, PX_METRICS.group, row), group) == 0)
                put_metric(out, metrics.table, row, shown++ ? "" : group);
    }
}

static void put_headlines(px_out *out, const px_section *section) {
    px_buffer_put(&out->text, "\n");
    px_term_heading(out, section->report, section->row);
    px_buffer_put(&out->text, "\n");
    for (const px_headline *line = px_headlines; line->title; line++) {
        px_buffer text = {0};
        line->say(&text, section);
        if (text.length || text.failed)
            put_item(out, line->title, &text);
        px_buffer_clear(&text);
    }
}

static void put_section(px_out *out, const px_section *section) {
    px_slice metrics = px_section_rows(section, &PX_METRICS.schema);
    bool full = px_slice_size(metrics) > 0;
    put_headlines(out, section);
    put_outliers(out, px_section_rows(section, &PX_OUTLIERS.schema));
    put_accounting(out, px_section_rows(section, &PX_ACCOUNTING.schema),
                   px_get_text(section->report, PX_REPORT.bound, section->row), full);
    put_hot_spots(out, px_get_part(section->report, &PX_TOP.schema));
    put_metrics(out, metrics);
    (full ? put_findings : put_findings_briefly)(out, px_further_findings(section));
    px_text_advice(out, section, full);
    px_text_threads(out, section);
}

void px_text_report(px_out *out, const proffx_table *table) {
    px_buffer text = {0};
    px_say_job(&text, table);
    px_term_wrap(out, &text, 0, 2);
    put_findings(out, px_job_findings(table));
    for (px_section section = {.report = table}; px_section_next(&section) && px_out_drain(out);)
        put_section(out, &section);
    px_text_language_hint(out, table);
}
