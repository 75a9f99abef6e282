/* Events as perf spells them. */
#ifndef PX_PERF_EVENTS_H
#define PX_PERF_EVENTS_H

#include "model/run.h"

#define PX_PERF_CYCLES "cycles"
#define PX_PERF_DURATION "duration_time"

/* From "cycles:u", "r80c0", "armv8_pmuv3_0/event=0x80c0/" and the like: a name that formulas can use, and the
 * code of a raw event. What leaves out user mode gets the ending _k. */
px_heading px_perf_heading(const char *spelt);
/* True if its modifiers ask for user mode alone. */
bool px_perf_is_user_only(const char *spelt);

#endif
