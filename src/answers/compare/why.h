/* What changed most between two jobs of a comparison, and whether anything did. Jobs index the matching's. */
#ifndef PX_ANSWERS_COMPARE_WHY_H
#define PX_ANSWERS_COMPARE_WHY_H

#include "pairing/likeness.h"

/* How far apart the logarithms of two jobs' times may lie by chance, from the `noise` of each digest. */
double px_joint_noise(double a, double b);
/* Adds nothing where their files tell no more than the time. */
void px_say_why(const px_pairing *pair, px_buffer *text);

#endif
