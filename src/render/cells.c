#include "render/cells.h"

#include <math.h>
#include <string.h>

px_number px_with_power(double value, int power, int digits) {
    px_number number = px_rounded(value / pow(10, power), digits);
    size_t length = strlen(number.text);
    if (power)
        snprintf(number.text + length, sizeof number.text - length, "e%d", power);
    return number;
}

px_number px_short_form(double value) {
    return px_with_power(value, value < 1e6 ? 0 : (int)log10(value) / 3 * 3, 4);
}

void px_say_cell(px_buffer *text, const proffx_table *table, size_t column, size_t row, int digits) {
    char number[PX_NUMBER_SIZE];
    proffx_type type = proffx_table_column_type(table, column);
    if (proffx_table_missing_reason(table, column, row))
        px_buffer_put(text, "-");
    else if (type == PROFFX_TYPE_STRING)
        px_buffer_printable(text, proffx_table_string(table, column, row));
    else if (type == PROFFX_TYPE_F64)
        px_buffer_put(text, px_rounded(proffx_table_number(table, column, row), digits).text);
    else if (type == PROFFX_TYPE_U64)
        px_buffer_add(text, number, px_write_u64(number, proffx_table_u64(table, column)[row]));
    else
        px_buffer_add(text, number, px_write_i64(number, proffx_table_i64(table, column)[row]));
}
