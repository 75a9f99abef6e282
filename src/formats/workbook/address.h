/* Addresses such as AC29 and $AC$30:$LV$41. Rows and columns count from 1. */
#ifndef PX_WORKBOOK_ADDRESS_H
#define PX_WORKBOOK_ADDRESS_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed area is empty. */
typedef struct px_area {
    uint32_t row, column, rows, columns;
} px_area;

typedef struct px_address {
    char text[24];
} px_address;

/* False, with `*area` unchanged, if the text is anything but a cell or a rectangle. */
bool px_area_parse(const char *text, px_area *area);
px_address px_address_of(uint32_t row, uint32_t column);

static inline bool px_area_holds(const px_area *area, uint32_t row, uint32_t column) {
    return row - area->row < area->rows && column - area->column < area->columns;
}

#endif
