/* Numbers as a spreadsheet shows them. */
#ifndef PX_ANSWERS_COMPARE_NOTATION_H
#define PX_ANSWERS_COMPARE_NOTATION_H

#include <stdbool.h>

typedef struct px_notation {
    double number; /* NaN if the text is none */
    /* ' ', ',' or '.' if it parts groups of three digits that could as well be a list, as in 128 128 128; or
     * 0 */
    char list_sign;
    bool thousands; /* it has groups that can only be thousands, as in 1 048 576 */
    bool lossy;     /* the number alone would not say the same: 4.10, 007, or more digits than a real holds */
    bool version;   /* it has the form of 4.10, and not of 0.10 */
    int decimals;
} px_notation;

/* True for an empty cell, and for the usual spellings of "no value". */
bool px_is_blank_cell(const char *text);
/* `point` is the decimal sign, and any other sign parts thousands. */
px_notation px_read_notation(const char *text, char point);

#endif
