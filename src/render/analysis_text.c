/* check, report, diff and scale for a terminal. */
#include "render/sections.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 100, MARGIN = 11, BAR_CELLS = 50, NAME_WIDTH = 19, MOST_FINDINGS = 6, MOST_UNCHANGED = 10 };

static void pad(px_out *out, size_t used, size_t width) {
    px_buffer_repeat(&out->text, " ", used < width ? width - used : 1);
}

static void put_title(px_out *out, const char *title) {
    px_text_style(out, "1");
    px_buffer_printf(&out->text, "  %s", title);
    px_text_style(out, "0");
    pad(out, 2 + strlen(title), MARGIN);
}

/* Wraps printable text that starts in column `indent`, and empties it. A figure stays with its "%". */
static void put_wrapped(px_out *out, px_buffer *text, size_t start, size_t indent) {
    size_t column = start;
    for (const char *word = px_buffer_text(text), *first = word; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        if (word[length] && word[length + 1] == '%')
            length += 1 + strcspn(word + length + 1, " ");
        size_t width = px_text_width(word, length);
        if (word != first && column + 1 + width > WIDTH) {
            px_buffer_put(&out->text, "\n");
            px_buffer_repeat(&out->text, " ", column = indent);
        } else if (word != first) {
            px_buffer_put(&out->text, " ");
            column++;
        }
        px_buffer_add(&out->text, word, length);
        column += width;
        word += length;
    }
    px_buffer_put(&out->text, "\n");
    out->text.failed |= text->failed;
    px_buffer_clear(text);
}

static void put_item(px_out *out, const char *title, px_buffer *text) {
    put_title(out, title);
    put_wrapped(out, text, MARGIN, MARGIN + 2);
}

static void put_heading(px_out *out, const proffx_table *table, size_t row) {
    px_text_style(out, "1;4");
    px_region_title(&out->text, table, row);
    px_text_style(out, "0");
}

static void put_bar(px_out *out, double percent, const char *style) {
    if (percent >= 50.0 / BAR_CELLS) {
        px_buffer_put(&out->text, "  ");
        px_text_style(out, style);
        px_buffer_repeat(&out->text, "#", (size_t)lround(fmin(percent, 100) * BAR_CELLS / 100));
        px_text_style(out, "0");
    }
    px_buffer_put(&out->text, "\n");
}

/* Buckets that round to nothing share one line. */
static void put_accounting(px_out *out, const px_section *section, bool full) {
    const proffx_table *table = section->accounting.table;
    const char *title = "cycles", *bound = px_text_in(section->report, "bound", section->row), *group = "";
    size_t small = 0;
    for (size_t row = section->accounting.first; row < section->accounting.end; row++) {
        double percent = px_cell(table, "percent", row);
        if (isnan(percent))
            continue;
        if (!full && fabs(percent) < 0.5) {
            small++;
            continue;
        }
        bool again = strcmp(group, px_text_in(table, "group", row)) == 0;
        group = px_text_in(table, "group", row);
        put_title(out, title);
        px_buffer_printf(&out->text, "%-10s%-*s%6s %%", again ? "" : group, NAME_WIDTH,
                         px_text_in(table, "name", row), px_fixed(percent, 1).text);
        put_bar(out, percent, strcmp(group, bound) == 0 ? "33" : "36");
        title = "";
    }
    if (small) {
        put_title(out, title);
        px_buffer_printf(&out->text, "(%zu more under 0.5 %%)\n", small);
    }
}

static void put_texts(px_out *out, const char *title, px_slice slice, const char *column, bool numbered) {
    for (size_t row = slice.first; row < slice.end; row++) {
        px_buffer text = {0};
        if (numbered)
            px_buffer_printf(&text, "%zu. ", row - slice.first + 1);
        px_buffer_printable(&text, px_text_in(slice.table, column, row));
        put_title(out, row == slice.first ? title : "");
        put_wrapped(out, &text, MARGIN, MARGIN + (numbered ? 3 : 2));
    }
}

static void put_findings(px_out *out, px_slice findings, size_t most) {
    for (size_t row = findings.first; row < findings.end && row - findings.first <= most; row++) {
        px_buffer text = {0};
        if (row - findings.first == most)
            px_buffer_printf(&text, "and %zu more; see 'proffx check'", findings.end - row);
        else
            px_say_finding(&text, findings.table, row);
        put_item(out, row == findings.first ? "check" : "", &text);
    }
}

static void put_hot_spots(px_out *out, const proffx_table *top) {
    for (size_t row = 0; row < proffx_table_row_count(top); row++) {
        put_title(out, row ? "" : "samples");
        px_buffer_printf(&out->text, "%5s %%  ", px_fixed(px_cell(top, "percent", row), 1).text);
        px_buffer_printable(&out->text, px_text_in(top, "name", row));
        px_buffer_put(&out->text, "\n");
    }
}

static void put_metric_group(px_out *out, px_slice metrics, const char *group) {
    const char *title = group;
    for (size_t row = metrics.first; row < metrics.end; row++) {
        if (strcmp(px_text_in(metrics.table, "group", row), group) != 0)
            continue;
        const char *unit = px_text_in(metrics.table, "unit", row);
        px_buffer text = {0};
        px_buffer_printable(&text, title);
        px_text_style(out, "1");
        px_buffer_printf(&out->text, "  %-12s", px_buffer_text(&text));
        px_text_style(out, "0");
        px_buffer_printf(&out->text, "%-30s %18s%s", px_text_in(metrics.table, "name", row),
                         px_rounded(px_cell(metrics.table, "value", row), 6).text, *unit ? " " : "");
        px_buffer_printable(&out->text, unit);
        px_buffer_put(&out->text, "\n");
        out->text.failed |= text.failed;
        px_buffer_clear(&text);
        title = "";
    }
}

static void put_section(px_out *out, const px_section *section) {
    size_t groups = proffx_table_find_column(section->metrics.table, "group");
    bool full = section->metrics.first < section->metrics.end;
    px_buffer_put(&out->text, "\n");
    put_heading(out, section->report, section->row);
    px_buffer_put(&out->text, "\n");
    for (const px_report_line *line = px_report_lines; line->title; line++) {
        px_buffer text = {0};
        line->say(&text, section);
        if (text.length || text.failed)
            put_item(out, line->title, &text);
        px_buffer_clear(&text);
    }
    put_texts(out, "outliers", section->outliers, "detail", false);
    put_accounting(out, section, full);
    put_hot_spots(out, proffx_table_find_part(section->report, "top"));
    for (size_t i = 0; i < proffx_table_dictionary_size(section->metrics.table, groups); i++)
        put_metric_group(out, section->metrics,
                         proffx_table_dictionary_entry(section->metrics.table, groups, i));
    put_findings(out, section->findings, full ? SIZE_MAX : MOST_FINDINGS);
    put_texts(out, "advice", section->advice, "text", true);
}

void px_report_text(px_out *out, const proffx_table *table) {
    px_buffer text = {0};
    px_say_job(&text, table);
    put_wrapped(out, &text, 0, 2);
    put_findings(out, px_job_findings(table), SIZE_MAX);
    for (px_section section = {.report = table}; px_section_next(&section) && px_out_drain(out);)
        put_section(out, &section);
}

void px_check_text(px_out *out, const proffx_table *table) {
    if (proffx_table_row_count(table))
        px_text_table(out, table);
    else
        px_buffer_put(&out->text, proffx_table_warning_count(table) ? "No findings, but mind the warnings.\n"
                                                                    : "No findings.\n");
}

static void put_change(px_out *out, const proffx_table *table, size_t row) {
    static const char *const columns[] = {"base", "new", "saved"};
    for (size_t i = 0; i < PX_COUNT(columns); i++)
        px_buffer_printf(&out->text, " %11s", px_rounded(px_cell(table, columns[i], row), 4).text);
    px_buffer_put(&out->text, "  ");
    if (*px_text_in(table, "change", row))
        px_buffer_printf(&out->text, "%-10s", px_text_in(table, "change", row));
    px_buffer_printable(&out->text, px_text_in(table, "name", row));
    px_buffer_put(&out->text, "\n");
}

void px_diff_text(px_out *out, const proffx_table *table) {
    for (px_slice region = {.table = table}; px_slice_next_region(&region) && px_out_drain(out);) {
        px_buffer text = {0};
        size_t shown = 0, unchanged = 0;
        double whole = fmax(px_cell(table, "base", region.first), px_cell(table, "new", region.first));
        px_buffer_put(&out->text, region.first ? "\n" : "");
        put_heading(out, table, region.first);
        px_buffer_put(&out->text, "\n  ");
        px_say_change(&text, table, region.first);
        put_wrapped(out, &text, 2, 2);
        for (size_t row = region.first + 1; row < region.end; row++) {
            bool tiny =
                fmax(fabs(px_cell(table, "base", row)), fabs(px_cell(table, "new", row))) < whole / 1000;
            if (*px_text_in(table, "change", row)
                    ? strcmp(px_text_in(table, "change", row), "same") == 0 && ++unchanged > MOST_UNCHANGED
                    : tiny)
                continue;
            if (shown++ == 0)
                px_buffer_printf(&out->text, " %11s %11s %11s\n", "base [s]", "new [s]", "saved [s]");
            put_change(out, table, row);
        }
        if (unchanged > MOST_UNCHANGED)
            px_buffer_printf(&out->text, "  and %zu more procedures within the sampling noise\n",
                             unchanged - MOST_UNCHANGED);
    }
}

void px_scale_text(px_out *out, const proffx_table *table) {
    const proffx_table *fits = proffx_table_find_part(table, "fits");
    px_text_table(out, table);
    for (size_t row = 0; row < proffx_table_row_count(fits) && px_out_drain(out); row++) {
        px_buffer text = {0};
        px_buffer_put(&out->text, "\n");
        put_heading(out, fits, row);
        px_buffer_put(&out->text, "\n  ");
        px_say_fit(&text, fits, row);
        put_wrapped(out, &text, 2, 2);
    }
}
