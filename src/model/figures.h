/* The rules that give a printed figure our meaning. fipp prints totals, which stand. fapp prints the AVG, MAX
 * and MIN over the processes of the application and over the threads of a process. */
#ifndef PX_MODEL_FIGURES_H
#define PX_MODEL_FIGURES_H

#include "model/printed.h"

/* A row as a report spells it. One that stands for several processes or threads has three values a figure. */
typedef enum px_statistic { PX_MEAN, PX_MOST, PX_LEAST, PX_STATISTIC_COUNT } px_statistic;

typedef struct px_draft_figures {
    px_figures row; /* what was printed without a kind, and the MAX of whole numbers */
    double kinds[PX_STATISTIC_COUNT][PX_FIGURE_COUNT];
} px_draft_figures;

/* Gives a draft no figures. */
void px_draft_figures_init(px_draft_figures *draft, uint32_t region, px_scope scope);
/* Turns the drafts of one region, sorted by scope, into our figures, in their `row`. */
void px_settle_figures(const px_printed *printed, px_draft_figures *drafts, size_t count);

#endif
