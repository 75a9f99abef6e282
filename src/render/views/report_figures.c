#include "render/views/report_parts.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/threads.h"
#include "render/words/names.h"

#include <math.h>
#include <string.h>

enum { BAR_CELLS = 40, BUCKET_WIDTH = 30, NAME_WIDTH = 30, SIDE_BY_SIDE = 6 };

/* Buckets that round to nothing share one line. */
static void put_accounting(px_doc *doc, px_slice buckets, const char *bound, bool full) {
    const char *title = "cycles";
    px_buffer text = {0};
    size_t small = 0;
    for (size_t row = buckets.first; row < buckets.end; row++) {
        const char *group = px_get_text(buckets.table, PX_ACCOUNTING.group, row);
        double percent = px_get_number(buckets.table, PX_ACCOUNTING.percent, row), least = full ? 0 : 0.5;
        small += fabs(percent) < least;
        if (!(fabs(percent) >= least))
            continue;
        size_t bar = (size_t)lround(fmin(fmax(percent, 0), 100) * BAR_CELLS / 100);
        const char *name = px_get_text(buckets.table, PX_ACCOUNTING.name, row), *words = px_words_for(name);
        px_buffer_printf(&text, "%-*s%6s %%", BUCKET_WIDTH, words ? words : name, px_fixed(percent, 1).text);
        px_doc_line(doc, (px_line){title, bar, bar && strcmp(group, bound) == 0}, &text);
        title = "";
    }
    if (small)
        px_buffer_printf(&text, "(%zu more under 0.5 %%)", small);
    px_doc_item(doc, title, PX_LITERAL, &text);
}

static void put_hot_spots(px_doc *doc, const proffx_table *top) {
    for (size_t row = 0; row < proffx_table_row_count(top); row++) {
        px_buffer text = {0};
        px_buffer_printf(&text, "%5s %%  ", px_fixed(px_get_number(top, PX_TOP.percent, row), 1).text);
        px_buffer_printable(&text, px_get_text(top, PX_TOP.name, row));
        px_doc_line(doc, (px_line){.title = row ? "" : "samples"}, &text);
    }
}

static void put_metric(px_doc *doc, const proffx_table *metrics, size_t row, const char *title) {
    const char *unit = px_get_text(metrics, PX_METRICS.unit, row);
    px_buffer group = {0}, text = {0};
    px_buffer_printable(&group, title);
    px_buffer_printf(&text, "  %-12s%-*s %18s%s", px_buffer_text(&group), NAME_WIDTH,
                     px_get_text(metrics, PX_METRICS.name, row),
                     px_rounded(px_get_number(metrics, PX_METRICS.value, row), 6).text, *unit ? " " : "");
    px_buffer_printable(&text, unit);
    px_doc_line(doc, (px_line){0}, &text);
    px_out_release(doc->out, &group);
}

static void put_metrics(px_doc *doc, px_slice metrics) {
    size_t groups = proffx_table_find_column(metrics.table, PX_METRICS.group.name);
    for (size_t i = 0; i < proffx_table_dictionary_size(metrics.table, groups); i++) {
        const char *group = proffx_table_dictionary_entry(metrics.table, groups, i);
        for (size_t row = metrics.first, shown = 0; row < metrics.end; row++)
            if (strcmp(px_get_text(metrics.table, PX_METRICS.group, row), group) == 0)
                put_metric(doc, metrics.table, row, shown++ ? "" : group);
    }
}

void px_put_figures(px_doc *doc, const px_section *section, bool full) {
    put_accounting(doc, px_section_rows(section, &PX_ACCOUNTING.schema),
                   px_get_text(section->report, PX_REPORT.bound, section->row), full);
    put_hot_spots(doc, px_get_part(section->report, &PX_TOP.schema));
    put_metrics(doc, px_section_rows(section, &PX_METRICS.schema));
}

static void put_line(px_doc *doc, px_slice threads, size_t column) {
    const char *name = proffx_table_column_name(threads.table, column),
               *unit = proffx_table_column_unit(threads.table, column);
    px_buffer label = {0}, text = {0};
    if (isnan(px_slice_max(threads, (px_number_column){name})))
        return;
    px_buffer_printable(&label, name);
    px_buffer_put(&label, *unit ? " [" : "");
    px_buffer_printable(&label, unit);
    px_buffer_put(&label, *unit ? "]" : "");
    px_buffer_printf(&text, "  %-*s", NAME_WIDTH, px_buffer_text(&label));
    px_out_release(doc->out, &label);
    for (size_t row = threads.first; row < threads.end; row++) {
        double value = proffx_table_number(threads.table, column, row);
        px_buffer_printf(&text, " %10s", (*unit == '%' ? px_fixed(value, 2) : px_rounded(value, 4)).text);
    }
    px_doc_line(doc, (px_line){0}, &text);
}

static bool is_published(const proffx_table *report, const proffx_table *part) {
    for (size_t i = 0; i < proffx_table_part_count(report); i++)
        if (proffx_table_part(report, i) == part)
            return true;
    return false;
}

void px_put_threads(px_doc *doc, const px_section *section) {
    px_slice threads = px_section_threads(section);
    if (!px_slice_size(threads) || !is_published(section->report, threads.table))
        return;
    px_doc_line(doc, (px_line){0}, &(px_buffer){0});
    px_doc_say(doc, PX_LITERAL, "The lines above are of the whole job. The chosen threads, as measured:");
    for (size_t first = threads.first; first < threads.end && px_out_drain(doc->out); first += SIDE_BY_SIDE) {
        px_doc_line(doc, (px_line){0}, &(px_buffer){0});
        for (size_t column = proffx_table_find_column(threads.table, PX_THREAD_ROWS.process.name);
             column < proffx_table_column_count(threads.table); column++)
            put_line(doc, (px_slice){threads.table, first, PX_MIN(first + SIDE_BY_SIDE, threads.end)},
                     column);
    }
}
