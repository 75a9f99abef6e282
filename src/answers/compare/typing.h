/* Whether a parameter is a number or a name, judged by all its values. */
#ifndef PX_ANSWERS_COMPARE_TYPING_H
#define PX_ANSWERS_COMPARE_TYPING_H

#include "answers/compare/notation.h"
#include "answers/compare/sheet.h"

typedef struct px_cell_text {
    const char *text; /* NULL if the profile has no value */
    const char *file; /* the sheet, or the profile's path */
    uint64_t line;    /* of the sheet; 0 for a path */
    px_notation read;
} px_cell_text;

/* A parameter of numbers keeps their text where they would not say the same. */
typedef struct px_parameter {
    proffx_type type;
    px_cell_text *values;      /* by profile */
    const px_cell_text *fault; /* a value that is no number; NULL if all are */
    bool mistyped;             /* there is a fault, but at least half of the values are numbers */
} px_parameter;

/* Reads the `count` values, and sets the rest. */
proffx_status px_type_parameter(px_parameter *parameter, const char *name, size_t count,
                                const px_sheet *sheet, proffx_error *error);
/* Fails with the cell that is no number. */
proffx_status px_refuse_fault(const px_parameter *parameter, const char *name, proffx_error *error);

#endif
