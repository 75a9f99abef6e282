/* One well-tuned loop, and for each cause of slowness the same loop with that fault. */
#ifndef PROFFX_SYNTH_CAUSES_H
#define PROFFX_SYNTH_CAUSES_H

#include "kernels.h"

#define SYNTH_CAUSES 16

/* Fills SYNTH_CAUSES kernels, the clean one first. `strength` is from 0, where all are clean, to 1. */
void synth_plant_causes(const struct synth_chip *chip, double strength, struct synth_kernel *kernels);

#endif
