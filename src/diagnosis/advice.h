/* A region's causes as rows of a report's parts. */
#ifndef PX_DIAGNOSIS_ADVICE_H
#define PX_DIAGNOSIS_ADVICE_H

#include "diagnosis/advising.h"

void px_add_advice(const px_advising *about, proffx_table *advice, proffx_table *techniques);
/* Sets the cause, the verdict and what goes with it in the report's last row. */
void px_set_verdict(const px_advising *about, proffx_table *report);
/* Adds a sentence on the files that would let more causes be examined. */
void px_note_unexamined(const px_advising *about, px_buffer *note);
/* Also sets the busiest unit in the report's last row, if the rate of every unit is known. */
void px_add_units(const px_advising *about, proffx_table *units, proffx_table *report);
void px_add_mix(const px_advising *about, proffx_table *mix);
void px_add_counters(const px_advising *about, proffx_table *counters);

#endif
