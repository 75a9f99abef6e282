#include "render/compared.h"

#include "base/text.h"

#include <math.h>

double px_compared(const proffx_table *table, px_number_column column, size_t row) {
    return px_get_number(px_get_part(table, &PX_COMPARED.schema), column, row);
}

bool px_slice_next_compared(px_slice *rows) {
    double section = px_compared(rows->table, PX_COMPARED.section, rows->end);
    rows->first = rows->end;
    while (px_compared(rows->table, PX_COMPARED.section, rows->end) == section)
        rows->end++;
    return rows->first < rows->end;
}

size_t px_compared_region(px_slice rows) {
    while (rows.first < rows.end && !px_row_has_region(rows.table, rows.first))
        rows.first++;
    return rows.first;
}

bool px_is_best(const proffx_table *table, size_t row) {
    return px_compared(table, PX_COMPARED.best, row) == 1;
}

size_t px_parameters_end(const proffx_table *table) {
    return proffx_table_find_column(table, PX_COMPARE.region.name);
}

/* Nearly every program has a few operations of another precision. */
static bool has_narrow_types(px_slice rows) {
    for (size_t row = rows.first; row < rows.end; row++)
        if (px_get_number(rows.table, PX_COMPARE.peak_ratio, row) >
            1.01 * px_get_number(rows.table, PX_COMPARE.precision_peak_ratio, row))
            return true;
    return false;
}

bool px_compared_adds(px_slice rows, size_t column) {
    const char *name = PX_COMPARE.precision_peak_ratio.name;
    return column != proffx_table_find_column(rows.table, name) || has_narrow_types(rows) ||
           px_text_equal_nocase(px_get_attribute(rows.table, "sorted_by"), name);
}

void px_say_peaks(px_buffer *text, px_slice rows) {
    if (has_narrow_types(rows))
        px_buffer_put(text,
                      "peak_ratio is of the double-precision peak, which single and half precision can pass; "
                      "precision_peak_ratio is of the peak for each code's own precisions.");
}

static void say_order(px_buffer *text, const proffx_table *table) {
    if (!*px_get_attribute(table, "best_by"))
        px_buffer_printf(text, "No row is called best, since %.128s does not say which way is better. ",
                         px_get_attribute(table, "sorted_by"));
}

static void name_marked(px_buffer *text, px_slice rows, px_number_column mark, const char *lead) {
    for (size_t row = rows.first; row < rows.end; row++) {
        if (px_compared(rows.table, mark, row) != 1)
            continue;
        px_buffer_put(text, lead);
        px_buffer_printable(text, px_get_text(rows.table, PX_COMPARE.profile, row));
        px_buffer_put(text, ". ");
    }
}

static void say_tie(px_buffer *text, px_slice rows) {
    const char *joint = "None is marked best: ";
    for (size_t row = rows.first; row < rows.end; row++) {
        if (px_compared(rows.table, PX_COMPARED.tied, row) != 1)
            continue;
        px_buffer_put(text, joint);
        px_buffer_printable(text, px_get_text(rows.table, PX_COMPARE.profile, row));
        joint = " and ";
    }
    px_buffer_put(text, *joint == ' ' ? " lead, and the difference may be noise. " : "");
}

void px_say_best(px_buffer *text, px_slice rows) {
    char lead[200];
    size_t unlike = 0;
    snprintf(lead, sizeof lead, "Best, with the %s %.128s: ", px_get_attribute(rows.table, "best_is"),
             px_get_attribute(rows.table, "best_by"));
    name_marked(text, rows, PX_COMPARED.best, lead);
    say_tie(text, rows);
    say_order(text, rows.table);
    size_t before = text->length;
    name_marked(text, rows, PX_COMPARED.base, "Speed-up is against ");
    px_buffer_put(text, text->length > before ? "" : "Speed-up is against the first profile given. ");
    for (size_t row = rows.first; row < rows.end; row++)
        unlike += *px_get_text(rows.table, PX_COMPARE.unlike, row) != '\0';
    if (unlike)
        px_buffer_printf(text, "Where 'unlike' has an entry (%zu of %zu), time alone can mislead. ", unlike,
                         px_slice_size(rows));
    if (text->length)
        text->bytes[--text->length] = '\0';
}
