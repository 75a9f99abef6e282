/* Splits the efficiency that a job loses against the smallest into factors, as the POP Centre of Excellence
 * does.
 */
#ifndef PX_ANSWERS_SCALE_FACTORS_H
#define PX_ANSWERS_SCALE_FACTORS_H

#include "pairing/matching.h"

typedef struct px_scaling {
    const px_matching *matching;
    size_t region;
    px_span smallest, jobs; /* each is a set of repeats */
    double growth;          /* of the cores */
    bool weak;
    double efficiency; /* in percent */
    double *scratch;   /* room for a value of every job */
} px_scaling;

/* Sets the factors in the last row of the table, and with `losses`, which may be NULL, explains the largest.
 */
void px_put_factors(const px_scaling *scaling, proffx_table *table, proffx_table *losses);

#endif
