/* What the processor that runs proffx can do. */
#ifndef PX_PROCESSOR_H
#define PX_PROCESSOR_H

#include <stdbool.h>

/* Whether AVX2, BMI and BMI2 instructions may be used. False on anything but x86-64. */
bool px_has_avx2_and_bmi(void);

#endif
