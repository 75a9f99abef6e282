#include "cli/record/events.h"

#include "cli/cli.h"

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

/* Arm's event counters; cycles have one more to themselves. */
enum { GROUP_SIZE = 8 };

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

static bool find_generic(const char *name, record_event *event) {
    for (int i = 0; i < KNOWN_COUNT; i++)
        if (strcmp(name, known[i].name) == 0) {
            *event = known[i];
            return true;
        }
    return false;
}

static bool find_named(const char *name, const record_chip *chip, record_event *event) {
    *event = (record_event){.type = PERF_TYPE_RAW};
    const char *spelt = record_chip_event(chip, name, &event->config);
    snprintf(event->name, sizeof event->name, "%s", spelt ? spelt : "");
    return spelt != NULL;
}

static int refuse_unknown(const char *text, size_t length) {
    fprintf(stderr, "proffx: error: unknown event '%.*s'; choose from ", (int)length, text);
    for (int i = 0; i < KNOWN_COUNT; i++)
        fprintf(stderr, "%s, ", known[i].name);
    fputs("none, a raw code such as r0011, or on an A64FX those of 'proffx list counters --cpu a64fx'\n",
          stderr);
    return CLI_USAGE;
}

static int append(record_events *events, const record_event *event) {
    for (int i = 0; i < events->count; i++)
        if (events->items[i].type == event->type && events->items[i].config == event->config)
            return CLI_GO_ON;
    if (events->count == RECORD_MAX_NAMED) {
        fprintf(stderr, "proffx: error: at most %d events can be named at once\n", RECORD_MAX_NAMED);
        return CLI_USAGE;
    }
    events->items[events->count++] = *event;
    return CLI_GO_ON;
}

static int add(record_events *events, const char *text, size_t length, record_chip *chip) {
    record_event event;
    char name[sizeof event.name] = "";
    for (size_t i = 0; i < length && length < sizeof name; i++) /* perf's spelling is welcome */
        name[i] = (char)(text[i] == '-' ? '_' : tolower((unsigned char)text[i]));
    if (strcmp(name, "none") == 0)
        return CLI_GO_ON;
    if (find_generic(usual_name(name), &event))
        return append(events, &event);
    if (!record_chip_load(chip))
        return CLI_FAILED;
    bool raw = find_raw(name, &event);
    if (!raw && !find_named(name, chip, &event))
        return refuse_unknown(text, length);
    if (!raw && !record_chip_require(chip, event.name))
        return CLI_FAILED;
    events->of_chip |= chip->here;
    return append(events, &event);
}

int record_events_add(record_events *events, const char *list, record_chip *chip) {
    for (;;) {
        size_t length = strcspn(list, ",");
        int status = add(events, list, length, chip);
        if (status != CLI_GO_ON || !list[length])
            return status;
        list += length + 1;
    }
}

void record_events_group(record_events *events) {
    const record_events named = *events;
    if (!named.of_chip)
        return;
    events->items[0] = *known;
    events->count = 1;
    for (int i = 0, size = 0; i < named.count; i++) {
        if (strcmp(named.items[i].name, known->name) == 0)
            continue;
        if (named.items[i].type != PERF_TYPE_SOFTWARE && ++size > GROUP_SIZE) {
            events->items[events->count++] = *known;
            size = 1;
        }
        events->items[events->count++] = named.items[i];
    }
}

void record_events_add_run(record_events *events, const record_chip *chip, const proffx_table *plan,
                           size_t row) {
    const char *list = proffx_table_string(plan, proffx_table_find_column(plan, "events"), row);
    events->of_chip = true;
    events->items[events->count++] = *known;
    for (size_t length; list && (length = strcspn(list, ",")); list += length + (list[length] == ',')) {
        char name[sizeof known->name];
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        events->count += find_named(name, chip, &events->items[events->count]);
    }
}
