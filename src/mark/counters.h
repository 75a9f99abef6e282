/* The perf_event counters of one thread. */
#ifndef PX_MARK_COUNTERS_H
#define PX_MARK_COUNTERS_H

#include "settings.h"

/* `running` falls behind `enabled` (both in ns) while the kernel multiplexes the event. */
typedef struct {
    uint64_t count, enabled, running;
} px_reading;

typedef enum {
    PX_COUNTED,
    PX_NOT_OFFERED,
    PX_NOT_PERMITTED,
    PX_NO_DESCRIPTORS,
    PX_BUSY,
    PX_LOST,
    PX_OTHER_CPU,
    PX_FATE_COUNT
} px_fate;

typedef struct px_counters px_counters;

/* Opens what it can for the calling thread, stopped. fates[event] says why an event is not counted, now or
 * after a later read, and must outlive the result. An event that has a fate already is left alone. NULL
 * without memory. */
px_counters *px_counters_open(const px_settings *settings, uint8_t *fates);
/* The core's clock in kHz, from a few milliseconds of spinning; 0 if cycles cannot be counted. */
uint64_t px_measure_clock(void);

/* Any thread may call these. Reading leaves the entries of uncounted events as they are. */
void px_counters_run(const px_counters *counters, bool run);
void px_counters_read(const px_counters *counters, px_reading *readings);

/* Closes the descriptors; reading then does nothing. The memory is the caller's to free(). */
void px_counters_close(px_counters *counters);

#endif
