/* What limits the conclusions that sampled costs allow. */
#ifndef PX_HOTSPOTS_SAMPLE_CAVEATS_H
#define PX_HOTSPOTS_SAMPLE_CAVEATS_H

#include "model/samples.h"
#include "table/table.h"

/* How the user of each sampler gets what an answer lacks. */
typedef struct px_remedies {
    const char *few_samples;             /* in brackets after "sample more often" */
    const char *no_graph, *no_inclusive; /* the error of `calls`, and the warning of `top` */
    const char *no_costs[PROFFX_BY_LINE + 1];
} px_remedies;

extern const px_remedies px_remedies_of[PX_BY_FOLDED + 1];

/* Says why that many samples are too few, and how to get more. */
void px_say_few_samples(px_buffer *text, px_sampler sampler, double samples, double least);
/* Warns if the rules ask for more samples than that. */
void px_warn_of_few_samples(proffx_table *table, px_sampler sampler, double samples);
/* Warns of procedures that share a name, which a call graph cannot tell apart. */
void px_warn_of_namesakes(proffx_table *table, const px_samples *samples);

#endif
