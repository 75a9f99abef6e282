#include "formats/xml/fapp_times.h"

#include "base/memory.h"
#include "formats/xml/fapp_mpi.h"

#include <math.h>

enum { ELAPSED, USER, SYSTEM };

proffx_status px_fapp_start_timed_process(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    PX_TRY(px_walk_process(walk, attributes));
    reader->time = (px_rank_time){reader->region.bytes,
                                  reader->region.length,
                                  reader->region_number,
                                  walk->spawn,
                                  walk->process,
                                  NAN,
                                  NAN,
                                  NAN,
                                  PX_NO_COUNT,
                                  px_xml_line(walk->xml)};
    return PROFFX_OK;
}

proffx_status px_fapp_end_timed_process(px_walk *walk) {
    return px_ranks_add(px_fapp_of(walk)->ranks, &px_fapp_of(walk)->time, walk->error);
}

static proffx_status read_seconds(px_walk *walk, px_field text) {
    px_rank_time *time = &px_fapp_of(walk)->time;
    double *seconds[] = {[ELAPSED] = &time->elapsed, [USER] = &time->user, [SYSTEM] = &time->system};
    return px_walk_real(walk, text, seconds[walk->element->which]);
}

/* A process has the most calls of any of its threads. */
static proffx_status read_calls(px_walk *walk, px_field text) {
    uint64_t calls, *most = &px_fapp_of(walk)->time.calls;
    if (px_walk_is_missing(text))
        return PROFFX_OK;
    PX_TRY(px_walk_count(walk, text, PX_NO_COUNT - 1, &calls));
    *most = PX_MAX(px_count_or_zero(*most), calls);
    return PROFFX_OK;
}

static const px_element in_time[] = {
    {"elapsed", .value = read_seconds, .which = ELAPSED, .unit = "s"},
    {"user", .value = read_seconds, .which = USER, .unit = "s"},
    {"system", .value = read_seconds, .which = SYSTEM, .unit = "s"},
    {0},
};

static const px_element in_thread[] = {{"call_count", .value = read_calls}, {0}};

const px_element px_fapp_timed_process_elements[] = {
    {"time", .children = in_time},
    {"thread", PX_ANY_NUMBER, .children = in_thread},
    {"mpi", .children = px_fapp_mpi_elements, .start = px_fapp_start_mpi},
    {0},
};
