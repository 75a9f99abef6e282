#include "render/sections.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

const char *px_text_in(const proffx_table *table, const char *column, size_t row) {
    const char *text = proffx_table_string(table, proffx_table_find_column(table, column), row);
    return text ? text : "";
}

px_slice px_whole(const proffx_table *table) {
    return (px_slice){table, 0, proffx_table_row_count(table)};
}

/* A row without a region sorts last. */
static int compare_regions(const proffx_table *a, size_t a_row, const proffx_table *b, size_t b_row) {
    static const char *const numbers[] = {"region_number", "spawn"};
    if (proffx_table_missing_reason(a, proffx_table_find_column(a, "region"), a_row))
        return 1;
    int order = strcmp(px_text_in(a, "region", a_row), px_text_in(b, "region", b_row));
    for (size_t i = 0; order == 0 && i < PX_COUNT(numbers); i++)
        order = PX_ORDER(px_cell(a, numbers[i], a_row), px_cell(b, numbers[i], b_row));
    return order;
}

static void take_rows(px_slice *slice, const proffx_table *like, size_t row) {
    slice->first = slice->end;
    while (slice->end < proffx_table_row_count(slice->table) &&
           compare_regions(slice->table, slice->end, like, row) == 0)
        slice->end++;
}

bool px_slice_next_region(px_slice *slice) {
    take_rows(slice, slice->table, slice->end);
    return slice->first < slice->end;
}

/* Findings are sorted by region; the other parts follow the report's own order. */
static px_slice findings_of(const proffx_table *report, size_t row) {
    px_slice slice = {proffx_table_find_part(report, "findings"), 0, 0};
    for (size_t high = proffx_table_row_count(slice.table); slice.end < high;) {
        size_t middle = slice.end + (high - slice.end) / 2;
        if (compare_regions(slice.table, middle, report, row) < 0)
            slice.end = middle + 1;
        else
            high = middle;
    }
    take_rows(&slice, report, row);
    return slice;
}

bool px_section_next(px_section *section) {
    const struct {
        const char *kind;
        px_slice *slice;
    } parts[] = {{"accounting", &section->accounting},
                 {"run_times", &section->run_times},
                 {"outliers", &section->outliers},
                 {"advice", &section->advice},
                 {"metrics", &section->metrics},
                 {"breakdown", &section->breakdown},
                 {"heat", &section->heat},
                 {"distribution", &section->distribution}};
    if (section->next >= proffx_table_row_count(section->report))
        return false;
    section->row = section->next++;
    for (size_t i = 0; i < PX_COUNT(parts); i++) {
        parts[i].slice->table = proffx_table_find_part(section->report, parts[i].kind);
        take_rows(parts[i].slice, section->report, section->row);
    }
    section->findings = findings_of(section->report, section->row);
    return true;
}

px_slice px_job_findings(const proffx_table *report) {
    px_slice slice = px_whole(proffx_table_find_part(report, "findings"));
    size_t column = proffx_table_find_column(slice.table, "region");
    for (slice.first = slice.end;
         slice.first > 0 && !proffx_table_string(slice.table, column, slice.first - 1);)
        slice.first--;
    return slice;
}

void px_region_title(px_buffer *text, const proffx_table *table, size_t row) {
    double number = px_cell(table, "region_number", row), spawn = px_cell(table, "spawn", row);
    px_buffer_printable(text, px_text_in(table, "region", row));
    if (!isnan(number) && number != 0)
        px_buffer_printf(text, ":%s", px_fixed(number, 0).text);
    if (spawn > 0)
        px_buffer_printf(text, " (spawn %s)", px_fixed(spawn, 0).text);
}

void px_attribute_text(px_buffer *text, const proffx_table *table, const char *name) {
    for (size_t i = 0; i < proffx_table_attribute_count(table); i++) {
        const char *json = proffx_table_attribute_json(table, i);
        if (strcmp(proffx_table_attribute_name(table, i), name) != 0 || strcmp(json, "null") == 0)
            continue;
        size_t quotes = json[0] == '"';
        px_buffer_add(text, json + quotes, strlen(json) - 2 * quotes);
    }
}
