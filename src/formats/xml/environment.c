#include "formats/xml/environment.h"

#include "base/locales.h"
#include "base/memory.h"

#include <math.h>
#include <time.h>

static px_environment *of(px_walk *walk) {
    return (px_environment *)walk;
}

static proffx_status keep(px_walk *walk, char **place, px_field text) {
    free(*place);
    *place = text.length ? strndup(text.text, text.length) : NULL;
    return *place || !text.length ? PROFFX_OK : px_no_memory(walk->error);
}

proffx_status px_environment_version(px_walk *walk, const char **attributes) {
    return keep(walk, &of(walk)->header.profiler_version, px_walk_attribute(attributes, "version"));
}

/* Spelt as the other formats spell it, which is how the runs' dates are compared. */
static proffx_status read_date(px_walk *walk, px_field text) {
    char spelt[64];
    struct tm date = {0};
    if (strptime_l(text.text, "%Y-%m-%dT%H:%M:%S", &date, px_locale_of_numbers()) == text.text + text.length)
        text = (px_field){
            spelt, strftime_l(spelt, sizeof spelt, "%a %b %e %H:%M:%S %Y", &date, px_locale_of_numbers())};
    return keep(walk, &of(walk)->header.measured_time, text);
}

/* "MPI+Thread(AUTO)" is "MPI & Thread (AUTO)" in the other formats. */
static proffx_status read_program(px_walk *walk, const char **attributes) {
    px_field type = px_walk_attribute(attributes, "program");
    px_buffer spelt = {0};
    for (const char *at = type.text; at < type.text + type.length; at++)
        if (*at == '+' || *at == '(')
            px_buffer_put(&spelt, *at == '+' ? " & " : " (");
        else
            px_buffer_add(&spelt, at, 1);
    of(walk)->threaded = px_text_contains(px_buffer_text(&spelt), "Thread");
    proffx_status status =
        spelt.failed ? px_no_memory(walk->error)
                     : keep(walk, &of(walk)->header.program_type, (px_field){spelt.bytes, spelt.length});
    px_buffer_clear(&spelt);
    return status;
}

/* An axis that the job does not have is 0. */
static proffx_status read_shape(px_walk *walk, const char **attributes) {
    static const char *const axes[] = {"x", "y", "z"};
    uint64_t nodes = 1;
    for (size_t i = 0; i < PX_COUNT(axes); i++) {
        uint32_t side;
        PX_TRY(px_walk_number(walk, attributes, axes[i], &side));
        nodes = side == PX_NONE || nodes > PX_MAX_ID ? 0 : nodes * PX_MAX(side, 1);
    }
    of(walk)->node_count = nodes;
    return PROFFX_OK;
}

static proffx_status read_vector_length(px_walk *walk, const char **attributes) {
    uint32_t bits;
    PX_TRY(px_walk_number(walk, attributes, "vlen", &bits));
    if (bits == PX_NONE)
        return PROFFX_OK;
    if (bits == 0 || bits % 128 || bits > 2048)
        return px_walk_fail(walk, "%u is no vector length; use the profiler's own file", bits);
    of(walk)->header.vector_bits = bits;
    return PROFFX_OK;
}

static proffx_status start_process(px_walk *walk, const char **attributes) {
    px_environment *job = of(walk);
    size_t count = job->processes.count;
    PX_TRY(px_walk_process(walk, attributes));
    uint32_t number = px_map_number(&job->processes, px_pair(walk->spawn, walk->process));
    if (number == PX_NONE || !PX_RESERVE(job->intervals, job->interval_capacity, count + 1))
        return px_no_memory(walk->error);
    if (number < count)
        return px_walk_fail(walk, "process %u is listed twice. %s", walk->process, walk->advice);
    job->intervals[number] = NAN;
    job->spawned += walk->spawn != 0;
    job->rank_end = PX_MAX(job->rank_end, walk->spawn ? 0 : (uint64_t)walk->process + 1);
    job->host.length = job->place_count = 0;
    return PROFFX_OK;
}

static proffx_status read_host(px_walk *walk, const char **attributes) {
    px_field name = px_walk_attribute(attributes, "name");
    if (!px_walk_is_missing(name))
        px_buffer_add(&of(walk)->host, name.text, name.length);
    return of(walk)->host.failed ? px_no_memory(walk->error) : PROFFX_OK;
}

static proffx_status read_clock(px_walk *walk, px_field text) {
    px_clock clock = {walk->spawn, walk->process, walk->process, 0};
    PX_TRY(px_walk_real(walk, text, &clock.mhz));
    return !(clock.mhz > 0) || px_add_clock(&of(walk)->header, clock) ? PROFFX_OK : px_no_memory(walk->error);
}

static proffx_status read_timer(px_walk *walk, px_field text) {
    double hertz, *known = &of(walk)->header.ticks_per_second;
    PX_TRY(px_walk_real(walk, text, &hertz));
    if (hertz > 0 && *known != 0 && hertz != *known)
        return px_walk_fail(walk,
                            "the timer of process %u runs at another rate than those before it, and proffx "
                            "takes one rate for a file; choose processes of one rate with fapppx -p",
                            walk->process);
    *known = hertz > 0 ? hertz : *known;
    return PROFFX_OK;
}

static proffx_status read_interval(px_walk *walk, px_field text) {
    px_environment *job = of(walk);
    double ms;
    PX_TRY(px_walk_real(walk, text, &ms));
    job->intervals[job->processes.count - 1] = ms > 0 ? ms : NAN;
    job->mixed_intervals |= ms != job->intervals[0];
    return PROFFX_OK;
}

static proffx_status start_thread(px_walk *walk, const char **attributes) {
    px_environment *job = of(walk);
    PX_TRY(px_walk_thread(walk, attributes));
    if (!PX_RESERVE(job->places, job->place_capacity, job->place_count + 1))
        return px_no_memory(walk->error);
    job->places[job->place_count++] = (px_place){walk->spawn, walk->process, walk->thread, PX_NONE, PX_NONE};
    job->header.fingerprint += px_mix(px_mix(px_pair(walk->spawn, walk->process)) + walk->thread + 1);
    return PROFFX_OK;
}

static proffx_status read_cmg(px_walk *walk, const char **attributes) {
    return px_walk_number(walk, attributes, "id", &of(walk)->places[of(walk)->place_count - 1].site);
}

static proffx_status read_core(px_walk *walk, const char **attributes) {
    return px_walk_number(walk, attributes, "id", &of(walk)->places[of(walk)->place_count - 1].core);
}

static proffx_status end_process(px_walk *walk) {
    px_environment *job = of(walk);
    const char *host = job->host.length ? px_buffer_text(&job->host) : NULL;
    job->most_threads = PX_MAX(job->most_threads, (uint32_t)job->place_count);
    for (size_t i = 0; job->builder && i < job->place_count; i++)
        PX_TRY(px_builder_place(job->builder, job->places[i], host, job->places[i].site,
                                px_xml_line(walk->xml), walk->error));
    return PROFFX_OK;
}

static const px_element in_thread[] = {
    {.name = "cmg", .start = read_cmg},
    {.name = "core", .start = read_core},
    {0},
};

static const px_element in_process[] = {
    {"thread", PX_ANY_NUMBER, in_thread, .start = start_thread},
    {"host", .start = read_host},
    {"frequency", .value = read_clock, .unit = "MHz"},
    {"cntfrq", .value = read_timer, .unit = "Hz"},
    {"sampling_interval", .value = read_interval, .unit = "ms"},
    {0},
};

static const px_element in_spawn[] = {
    {"process", PX_ANY_NUMBER, in_process, .start = start_process, .end = end_process},
    {0},
};

const px_element px_environment_elements[] = {
    {"measured_time", .value = read_date},
    {"type_of_program", .start = read_program},
    {"coordinate", .start = read_shape},
    {"vector_length", .start = read_vector_length},
    {"spawn", PX_ANY_NUMBER, in_spawn, .start = px_walk_spawn},
    {0},
};

bool px_environment_take_header(px_environment *environment, const char *tool, px_header *header) {
    *header = environment->header;
    environment->header = (px_header){0};
    return px_warn(&header->warnings, PX_W_unconfirmed_format,
                   "%s XML is read by the layout in Fujitsu's Profiler User's Guide, which no real file "
                   "has confirmed; hold a few figures against the output of %spx -ttext",
                   tool, tool) &&
           px_settle_clocks(header);
}

void px_environment_clear(px_environment *environment) {
    px_header_clear(&environment->header);
    px_map_clear(&environment->processes);
    px_buffer_clear(&environment->host);
    free(environment->intervals);
    free(environment->places);
}
