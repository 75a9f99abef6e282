#include "formats/workbook/address.h"

#include "base/text.h"

#include <stdio.h>

enum { LETTERS = 26, LAST_COLUMN = 16384, LAST_ROW = 1048576 };

/* Returns what follows the cell, or NULL. */
static const char *parse_cell(const char *at, uint32_t *row, uint32_t *column) {
    *row = *column = 0;
    for (at += *at == '$'; *at >= 'A' && *at <= 'Z' && *column <= LAST_COLUMN; at++)
        *column = *column * LETTERS + (uint32_t)(*at - 'A' + 1);
    for (at += *at == '$'; px_is_digit(*at) && *row <= LAST_ROW; at++)
        *row = *row * 10 + (uint32_t)(*at - '0');
    return *row && *row <= LAST_ROW && *column && *column <= LAST_COLUMN ? at : NULL;
}

bool px_area_parse(const char *text, px_area *area) {
    uint32_t row, column;
    const char *rest = parse_cell(text, &row, &column);
    uint32_t last_row = row, last_column = column;
    if (rest && *rest == ':')
        rest = parse_cell(rest + 1, &last_row, &last_column);
    if (!rest || *rest || last_row < row || last_column < column)
        return false;
    *area = (px_area){row, column, last_row - row + 1, last_column - column + 1};
    return true;
}

px_address px_address_of(uint32_t row, uint32_t column) {
    char letters[8] = "", *first = letters + sizeof letters - 1;
    px_address address;
    for (; column; column = (column - 1) / LETTERS)
        *--first = (char)('A' + (column - 1) % LETTERS);
    snprintf(address.text, sizeof address.text, "%s%u", first, row);
    return address;
}
