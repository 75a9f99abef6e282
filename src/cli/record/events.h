/* The events that -e names. */
#ifndef CLI_RECORD_EVENTS_H
#define CLI_RECORD_EVENTS_H

#include <stdbool.h>
#include <stdint.h>

enum { RECORD_MAX_EVENTS = 30 };

typedef struct {
    char name[24];
    uint32_t type; /* as in struct perf_event_attr */
    uint64_t config;
} record_event;

typedef struct {
    record_event items[RECORD_MAX_EVENTS];
    int count;
} record_events;

extern const char record_default_events[];

/* Adds a comma-separated list; an event that is already there is passed over. False, with the reason on
 * standard error, if the list cannot be used. */
bool record_events_add(record_events *events, const char *list);

#endif
