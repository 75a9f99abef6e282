/* Numbers as a spreadsheet shows them. */
#ifndef PX_COMPARE_NOTATION_H
#define PX_COMPARE_NOTATION_H

#include <stdbool.h>

/* True for an empty cell, and for the usual spellings of "no value". */
bool px_is_blank_cell(const char *text);
/* The number, if `point` is the decimal sign and any other sign parts thousands; else NaN. */
double px_read_notation(const char *text, char point);

#endif
