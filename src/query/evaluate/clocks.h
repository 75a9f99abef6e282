/* The clock of a run whose header has none, or one for each rank. */
#ifndef PX_QUERY_EVALUATE_CLOCKS_H
#define PX_QUERY_EVALUATE_CLOCKS_H

#include "profile/profile.h"

/* The clock of the chip that the run's fastest thread came near, in Hz; NaN if it came near none. The rows
 * must have the cycles and the time of each thread. */
double px_measured_hz(const px_family *family, const px_header *header, const px_rows *rows);

/* Some of a run's rows, all of one spawn. */
typedef struct px_clocked {
    const px_header *header;
    const px_rows *rows;
    const uint32_t *members;
    size_t count;
    uint32_t spawn;
} px_clocked;

/* Both are NaN if the header has no clock for one of the ranks. */
double px_mean_hz(const px_clocked *threads);
double px_counted_seconds(const px_clocked *threads);

#endif
