#include "formats/recording/estimates.h"

#include "base/number.h"

static bool warn_of_each(const px_recording_sink *sink, const px_header *header, px_messages *warnings) {
    bool sound = true;
    for (int i = PX_RECORDING_FIRST_EVENT; i < header->column_count; i++) {
        if (sink->scaled >> i & 1)
            sound &= px_warn(warnings, PX_W_multiplexed,
                             "%s was multiplexed: its counts are estimates, scaled up from as little as "
                             "%s %% of a region's time; record fewer events with -e",
                             header->headings[i].name, px_rounded(100 * sink->least_share[i], 3).text);
        if (sink->starved >> i & 1)
            sound &= px_warn(warnings, PX_W_never_counted,
                             "%s was multiplexed and never got a counter in some regions, where it "
                             "is missing; record fewer events with -e",
                             header->headings[i].name);
    }
    return sound;
}

/* The kernel gives each group a few milliseconds in turn, so only a long region meets all of them alike. */
static bool warn_of_short_regions(const px_recording_sink *sink, px_messages *warnings) {
    enum { SOUND_SECONDS = 10, MOST_NAMED = 8 };
    const px_builder *builder = &sink->builder;
    px_buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < sink->region_count; i++) {
        if (sink->longest[i] >= SOUND_SECONDS * UINT64_C(1000000000) || count++ >= MOST_NAMED)
            continue;
        px_buffer_comma(&names);
        px_buffer_printf(&names, "'%.60s' (%s s)", builder->names.items[builder->regions[i].name].text,
                         px_rounded((double)sink->longest[i] / 1e9, 2).text);
    }
    if (count > MOST_NAMED)
        px_buffer_printf(&names, " and %zu more", count - MOST_NAMED);
    bool sound = !names.failed && (!count || px_warn(warnings, PX_W_too_short,
                                                     "too short for multiplexed events, which need %d s: %s. "
                                                     "Record without --once, or with at most eight events",
                                                     SOUND_SECONDS, px_buffer_text(&names)));
    px_buffer_clear(&names);
    return sound;
}

bool px_warn_of_estimates(const px_recording_sink *sink, const px_header *header, bool in_groups,
                          px_messages *warnings) {
    if (!in_groups)
        return warn_of_each(sink, header, warnings);
    return !(sink->scaled | sink->starved) ||
           (px_warn(warnings, PX_W_multiplexed, "events were multiplexed, so their counts are estimates") &&
            warn_of_short_regions(sink, warnings));
}
