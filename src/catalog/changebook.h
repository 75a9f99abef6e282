/* data/rules/changes.json: the metrics that a diff watches, and what counts as a change. A changebook owns
 * all that it points to. */
#ifndef PX_CHANGEBOOK_H
#define PX_CHANGEBOOK_H

#include "base/strings.h"
#include "proffx.h"

typedef struct px_sign {
    const char *metric, *words;
    const char *unit;  /* "%", or NULL for a count */
    const char *rate;  /* of a count: its billions a second, where a report prints only those; or NULL */
    double points;     /* by which a percentage must move */
    bool timed;        /* it follows from the time as much as from the work */
    const char *guard; /* a figure, or NULL; the sign matters where that is at least `least` */
    double least;
} px_sign;

/* A zeroed changebook is empty. */
typedef struct px_changebook {
    double least_growth; /* percent by which the larger of two counts must pass the smaller */
    double least_row;    /* percent of a region that a row must have to be shown to people */
    double remnant;      /* percent of its stake under which a faint cause counts as gone */
    px_sign *signs;      /* the most telling first */
    size_t sign_count;
    px_strings no_causes, figures, texts;
} px_changebook;

/* Clear the changebook even after a failure. */
proffx_status px_changebook_load(px_changebook *book, proffx_error *error);
void px_changebook_clear(px_changebook *book);

#endif
