/* The verdict for a script: did any region slow down by more than the query allows? */
#ifndef PX_ANSWERS_DIFF_GATE_H
#define PX_ANSWERS_DIFF_GATE_H

#include "answers/diff/times.h"

/* A region's value in the column `gate`. NULL without a gate, and for a region that it passes over. */
const char *px_gate_of(const px_diff *diff, const px_timing *timing);
/* Sets the attribute `gate`, and warns of what the gate could not judge. Nothing without a gate. */
void px_close_gate(const px_diff *diff, const px_timing *timings);

#endif
