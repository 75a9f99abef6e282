/* The file of parameters, as a spreadsheet saves it. */
#ifndef PX_ANSWERS_COMPARE_SHEET_H
#define PX_ANSWERS_COMPARE_SHEET_H

#include "table/table.h"

typedef struct px_sheet {
    const char *file;
    char delimiter;
    proffx_table *cells; /* a column of texts for each parameter, and a row for each profile */
    px_strings profiles; /* by row, spelt as px_path_between spells them */
    uint64_t *lines;     /* by row */
    size_t line_capacity;
} px_sheet;

/* Borrows `file`; `encoding` is as for px_decode. Clear the sheet in any case. */
proffx_status px_sheet_read(px_sheet *sheet, const char *file, const char *encoding, proffx_error *error);
void px_sheet_clear(px_sheet *sheet);

#endif
