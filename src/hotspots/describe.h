/* A compiled loop as columns and as sentences. */
#ifndef PX_HOTSPOTS_DESCRIBE_H
#define PX_HOTSPOTS_DESCRIBE_H

#include "hotspots/join.h"

/* The end of the messages about a loop, which start at its `first_remark`. */
uint32_t px_remarks_end(const px_unit *unit, const px_loop *loop);
/* What keeps the loop from SIMD or, failing that, from a pipeline. NULL if the compiler gave no cause. */
const px_meaning *px_obstacle_of(const px_build *build, const px_unit *unit, const px_loop *loop);
/* Adds a sentence for each refusal of either, for each unknown message, for spills and for a host. */
void px_say_reasons(px_buffer *text, const px_build *build, const px_unit *unit, const px_loop *loop);
/* Fills the last row of a table of PX_LOOPS. */
void px_set_loop(proffx_table *table, const px_build *build, const px_unit *unit, const px_loop *loop);
void px_set_hot_loop(proffx_table *table, const px_build *build, const px_hot_loop *hot);

#endif
