/* Two ways in which one rank keeps the others waiting that its own time and counts do not show. */
#ifndef PX_DIAGNOSIS_AWAITED_H
#define PX_DIAGNOSIS_AWAITED_H

#include "summary/summary.h"

typedef struct px_polling {
    bool suspected;   /* so equal times prove nothing */
    uint32_t awaited; /* the rank whose main thread has the fewest instructions */
    double percent;   /* of the main threads' instructions that are more than its; NaN unless most ranks have
                         more */
} px_polling;

/* For a region in which no waits were recorded or inferred. `scratch` has room for its ranks. */
px_polling px_look_for_polling(const px_summary *summary, size_t region, double *scratch);
/* The slowest rank, if most of its extra time is that of its own uneven threads; else PX_NONE. `times` has
 * one for each row of `ranks`. */
uint32_t px_find_lopsided(const px_summary *summary, size_t region, const double *times);

#endif
