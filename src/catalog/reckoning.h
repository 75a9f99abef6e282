/* A rule's formula as a program over named figures. What only a profile can answer, such as median(x) or x@2,
 * is one figure, which the summary gets as an ordinary query does. */
#ifndef PX_CATALOG_RECKONING_H
#define PX_CATALOG_RECKONING_H

#include "base/strings.h"
#include "expr/machine.h"

enum { PX_MOST_REGISTERS = 16 };

/* A zeroed one has no formula. An input step's `a` indexes `inputs`; its `b` is 1 if it stands in the first
 * argument of either(), so that no run is wanted on its account. */
typedef struct px_reckoning {
    px_program program;
    px_strings inputs;
    px_strings names; /* all that its text has */
    uint32_t *register_of, result;
} px_reckoning;

/* Adds what the summary must have to `figures`: names, and definitions "NAME=FORMULA". Clear it even after a
 * failure. */
proffx_status px_reckoning_compile(px_reckoning *out, const char *text, const char *owner,
                                   px_strings *figures, proffx_error *error);
/* NaN if it is missing. */
double px_reckon(const px_reckoning *formula, px_input_fn input, void *context);
void px_reckoning_clear(px_reckoning *formula);

#endif
