/* What limits the conclusions that sampled costs allow. */
#ifndef PX_HOTSPOTS_SAMPLE_CAVEATS_H
#define PX_HOTSPOTS_SAMPLE_CAVEATS_H

#include "model/samples.h"
#include "table/table.h"

/* Says why that many samples are too few, and how to get more. */
void px_say_few_samples(px_buffer *text, double samples, double least);
/* Warns if the rules ask for more samples than that. */
void px_warn_of_few_samples(proffx_table *table, uint64_t samples);
/* Warns of procedures that share a name, which a call graph cannot tell apart. */
void px_warn_of_namesakes(proffx_table *table, const px_samples *samples);

#endif
