#include "render/compared.h"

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

static void name_marked(px_buffer *text, px_slice rows, px_number_column mark, const char *lead) {
    for (size_t row = rows.first; row < rows.end; row++) {
        if (px_compared(rows.table, mark, row) != 1)
            continue;
        px_buffer_put(text, lead);
        px_buffer_printable(text, px_get_text(rows.table, PX_COMPARE.profile, row));
        px_buffer_put(text, ". ");
    }
}

void px_say_best(px_buffer *text, px_slice rows) {
    char lead[200];
    size_t unlike = 0;
    snprintf(lead, sizeof lead, "Best, with the %s %.128s: ", px_get_attribute(rows.table, "best_is"),
             px_get_attribute(rows.table, "best_by"));
    name_marked(text, rows, PX_COMPARED.best, lead);
    name_marked(text, rows, PX_COMPARED.base, "Speed-up is against ");
    for (size_t row = rows.first; row < rows.end; row++)
        unlike += *px_get_text(rows.table, PX_COMPARE.unlike, row) != '\0';
    if (unlike)
        px_buffer_printf(text, "Where 'unlike' has an entry (%zu of %zu), time alone can mislead. ", unlike,
                         px_slice_size(rows));
    if (text->length)
        text->bytes[--text->length] = '\0';
}
