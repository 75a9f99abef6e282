#include "cli/record/events.h"

#include <ctype.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char record_default_events[] =
    "cycles,instructions,cache_misses,branch_misses,task_clock,page_faults,context_switches";

static const record_event known[] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"cache_references", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES},
    {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {"branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {"task_clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
    {"page_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
    {"context_switches", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES},
};
enum { KNOWN_COUNT = sizeof known / sizeof *known };

static const char *usual_name(const char *name) {
    static const char *const perf_names[][2] = {{"cpu_cycles", "cycles"},
                                                {"branch_instructions", "branches"},
                                                {"cs", "context_switches"},
                                                {"faults", "page_faults"}};
    for (size_t i = 0; i < sizeof perf_names / sizeof *perf_names; i++)
        if (strcmp(name, perf_names[i][0]) == 0)
            return perf_names[i][1];
    return name;
}

static bool find_raw(const char *name, record_event *event) {
    const char *digits = name[0] == 'r' ? name + 1 : strncmp(name, "0x", 2) == 0 ? name + 2 : "";
    size_t length = strlen(digits);
    if (length == 0 || length > 16 || strspn(digits, "0123456789abcdef") != length)
        return false;
    *event = (record_event){.type = PERF_TYPE_RAW, .config = strtoull(digits, NULL, 16)};
    snprintf(event->name, sizeof event->name, "r%.16s", digits);
    return true;
}

static bool find(const char *name, record_event *event) {
    for (int i = 0; i < KNOWN_COUNT; i++)
        if (strcmp(name, known[i].name) == 0) {
            *event = known[i];
            return true;
        }
    return find_raw(name, event);
}

static bool add(record_events *events, const char *text, size_t length) {
    record_event event;
    char name[sizeof event.name] = "";
    for (size_t i = 0; i < length && length < sizeof name; i++) /* perf's spelling is welcome */
        name[i] = (char)(text[i] == '-' ? '_' : tolower((unsigned char)text[i]));
    if (strcmp(name, "none") == 0)
        return true;
    if (!find(usual_name(name), &event)) {
        fprintf(stderr, "proffx: error: unknown event '%.*s'; choose from ", (int)length, text);
        for (int i = 0; i < KNOWN_COUNT; i++)
            fprintf(stderr, "%s, ", known[i].name);
        fputs("none, or a raw code such as r0011\n", stderr);
        return false;
    }
    for (int i = 0; i < events->count; i++)
        if (strcmp(events->items[i].name, event.name) == 0)
            return true;
    if (events->count == RECORD_MAX_EVENTS) {
        fprintf(stderr, "proffx: error: at most %d events can be recorded at once\n", RECORD_MAX_EVENTS);
        return false;
    }
    events->items[events->count++] = event;
    return true;
}

bool record_events_add(record_events *events, const char *list) {
    for (;;) {
        size_t length = strcspn(list, ",");
        if (!add(events, list, length))
            return false;
        if (!list[length])
            return true;
        list += length + 1;
    }
}
