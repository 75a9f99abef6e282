/* Picking the ranks or threads that stand out most, and naming them. */
#ifndef PX_DIAGNOSIS_OUTLIERS_H
#define PX_DIAGNOSIS_OUTLIERS_H

#include "summary/summary.h"

enum { PX_PODIUM_SIZE = 4 };

/* The rows with the highest scores, highest first. */
typedef struct px_podium {
    size_t rows[PX_PODIUM_SIZE], count, entrants;
    double scores[PX_PODIUM_SIZE];
} px_podium;

void px_podium_enter(px_podium *best, size_t row, double score);
/* After the last place, says how many more `what` there were. */
void px_podium_count_rest(px_buffer *text, const px_podium *best, size_t place, const char *what);

/* True if something takes longer than its peers without doing more. Each figure is a ratio to theirs; that
 * of flop may be NaN. */
bool px_is_same_work(const px_limits *limits, double time, double instructions, double flop);

typedef struct px_outlier {
    size_t region;
    uint32_t process, thread; /* either may be PX_NONE */
    double ratio;             /* to its peers */
    const char *cause;
} px_outlier;

/* Takes the detail. */
void px_add_outlier(proffx_table *outliers, const px_summary *summary, px_outlier outlier, px_buffer *detail);

#endif
