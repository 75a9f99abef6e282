#include "formats/stacks/events.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { MOST_NAMED = 4 };

/* Modifiers and terms may follow: cpu-clock:u, cpu-clock/freq=99/. */
static bool is_named(const char *event, const char *name) {
    return px_text_starts(event, name) && strchr(":/", event[strlen(name)]);
}

bool px_is_clock_event(const char *name) {
    return is_named(name, "cpu-clock") || is_named(name, "task-clock");
}

static int merit_of(const char *name) {
    bool cycles = is_named(name, "cycles") || is_named(name, "cpu-cycles") || is_named(name, "cpu_cycles") ||
                  strstr(name, "/cycles/") || strstr(name, "/cpu_cycles/");
    return px_is_clock_event(name) ? 2 : cycles;
}

static uint32_t find_best(const px_strings *names, const uint64_t *samples) {
    uint32_t best = PX_NONE;
    for (uint32_t i = 0; i < names->count; i++) {
        if (!samples[i])
            continue;
        int lead = best == PX_NONE ? 1 : merit_of(names->items[i].text) - merit_of(names->items[best].text);
        best = lead > 0 || (lead == 0 && samples[i] > samples[best]) ? i : best;
    }
    return best;
}

static bool warn_of_others(const px_strings *names, const uint64_t *samples, uint32_t event,
                           px_messages *warnings) {
    px_buffer others = {0};
    for (size_t i = 0, named = 0; i < names->count && named <= MOST_NAMED; i++) {
        if (!samples[i] || i == event)
            continue;
        px_buffer_comma(&others);
        px_buffer_printf(&others, "%.80s", named++ < MOST_NAMED ? names->items[i].text : "and more");
    }
    bool sound = !others.failed &&
                 (!others.length ||
                  px_warn(warnings, PX_W_events_left_out,
                          "only the samples of %.80s are used, and not those of %s, since events cannot be "
                          "added; 'perf script --per-event-dump' writes a file for each",
                          names->items[event].text, px_buffer_text(&others)));
    px_buffer_clear(&others);
    return sound;
}

bool px_choose_event(const px_stacks_tally *tally, uint32_t *event, px_messages *warnings) {
    uint64_t *samples = px_zeroed(tally->names.count, sizeof *samples);
    if (!samples)
        return false;
    for (const px_track *track = tally->tracks; track < tally->tracks + tally->track_count; track++)
        if (track->owner.event != PX_NONE)
            samples[track->owner.event] += track->samples;
    *event = find_best(&tally->names, samples);
    bool sound = warn_of_others(&tally->names, samples, *event, warnings);
    free(samples);
    return sound;
}
