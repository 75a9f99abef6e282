/* The events of one execution, in the order in which the library opens them. */
#ifndef CLI_RECORD_EVENTS_H
#define CLI_RECORD_EVENTS_H

#include "cli/record/chip.h"

enum { RECORD_MAX_NAMED = 30, RECORD_MAX_EVENTS = 160 };

typedef struct {
    char name[48];
    uint32_t type; /* as in struct perf_event_attr */
    uint64_t config;
} record_event;

typedef struct {
    record_event items[RECORD_MAX_EVENTS];
    int count;
    bool of_chip; /* some are the chip's own; then each `cycles` starts a group */
} record_events;

extern const char record_default_events[];

/* Adds a comma-separated list; an event that is already there is passed over. Returns CLI_GO_ON or an exit
 * status, whose reason is on standard error. Loads the chip if it is needed. */
int record_events_add(record_events *events, const char *list, record_chip *chip);
/* Cuts what was added into groups that fit the chip. */
void record_events_group(record_events *events);
/* Adds the group of one row of a plan. */
void record_events_add_run(record_events *events, const record_chip *chip, const proffx_table *plan,
                           size_t row);

#endif
