#include "formats/xml/fapp_mpi.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>

enum { ELAPSED, WAIT };

static proffx_status search(px_stream *stream, bool *found, proffx_error *error) {
    static const char tag[] = "<function";
    enum { OVERLAP = sizeof tag, STEP = 32 << 10 };
    char window[OVERLAP + STEP] = {0};
    for (size_t got = STEP; !*found && got == STEP;) {
        memcpy(window, window + STEP, OVERLAP);
        PX_TRY(px_stream_read(stream, window + OVERLAP, STEP, &got, error));
        *found = memmem(window, OVERLAP + got, tag, strlen(tag)) != NULL;
    }
    return PROFFX_OK;
}

proffx_status px_fapp_may_have_mpi(const px_source *source, bool *may, proffx_error *error) {
    px_stream stream;
    *may = source->encoding != PX_UTF8;
    proffx_status status = px_stream_open(&stream, source, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = search(&stream, may, error);
    px_stream_close(&stream);
    return status;
}

proffx_status px_fapp_start_mpi(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    (void)attributes;
    if (reader->mpi)
        return px_mpi_enter(reader->mpi, reader->region.bytes, reader->region.length, reader->region_number,
                            walk->spawn, walk->process, walk->error);
    if (reader->knows_mpi)
        px_xml_skip(walk->xml);
    return PROFFX_OK;
}

static proffx_status start_function(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    if (reader->pass == PX_FAPP_HEADER) {
        px_xml_skip(walk->xml);
        reader->environment.header.has_mpi = true;
        return px_fapp_learn(reader, &reader->knows_mpi);
    }
    px_field name;
    PX_TRY(px_walk_needed(walk, attributes, "name", &name));
    reader->function.length = 0;
    px_buffer_add(&reader->function, name.text, name.length);
    reader->call = (px_mpi_call){reader->function.bytes, name.length, .line = px_xml_line(walk->xml)};
    reader->requests = (px_mpi_call){0};
    reader->target = &reader->call;
    reader->has_calls = reader->has_bytes = reader->has_bins = reader->has_requests = false;
    return reader->function.failed ? px_no_memory(walk->error) : PROFFX_OK;
}

static proffx_status read_seconds(px_walk *walk, px_field text) {
    px_mpi_call *call = &px_fapp_of(walk)->call;
    double *seconds = walk->element->which == WAIT ? &call->wait : &call->seconds;
    PX_TRY(px_walk_real(walk, text, seconds));
    return isnan(*seconds) ? px_walk_fail(walk, "<%s> has no value. %s", walk->element->name, walk->advice)
                           : PROFFX_OK;
}

static proffx_status add_to(px_walk *walk, uint64_t *sum, uint64_t count) {
    return __builtin_add_overflow(*sum, count, sum) ? px_walk_limit(walk, "the requests add up past 64 bits")
                                                    : PROFFX_OK;
}

/* `*own` is set if the count is the function's, and not that of a request. */
static proffx_status add_count(px_walk *walk, px_field text, uint64_t *sum, bool *own) {
    uint64_t count;
    *own |= px_fapp_of(walk)->target == &px_fapp_of(walk)->call;
    PX_TRY(px_walk_count(walk, text, UINT64_MAX, &count));
    return add_to(walk, sum, count);
}

static proffx_status read_calls(px_walk *walk, px_field text) {
    return add_count(walk, text, &px_fapp_of(walk)->target->calls, &px_fapp_of(walk)->has_calls);
}

static proffx_status read_bytes(px_walk *walk, px_field text) {
    return add_count(walk, text, &px_fapp_of(walk)->target->bytes, &px_fapp_of(walk)->has_bytes);
}

/* By its least length in bytes, whether a K is 1000 or 1024. PX_MPI_BINS if that is no number. */
static unsigned bin_of(px_field text) {
    uint64_t least;
    if (px_parse_count(text.text, text.length, &least))
        return PX_MPI_BINS;
    return least < 4000 ? 0 : least < 64000 ? 1 : least < 1000000 ? 2 : 3;
}

static proffx_status refuse_bins(px_walk *walk) {
    return px_walk_fail(walk,
                        "the ranges of message lengths are not the four that proffx knows; use the output "
                        "of fapppx -tcsv");
}

static proffx_status start_bin(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    if (reader->bin_count == PX_MPI_BINS)
        return refuse_bins(walk);
    reader->bins[reader->bin_count++].stated = bin_of(px_walk_attribute(attributes, "min_length"));
    return PROFFX_OK;
}

static proffx_status read_bin(px_walk *walk, px_field text) {
    return px_walk_count(walk, text, UINT64_MAX,
                         &px_fapp_of(walk)->bins[px_fapp_of(walk)->bin_count - 1].calls);
}

/* The Guide does not give the bounds' spelling. Where they do not tell the bins apart, four are taken in
 * order. */
static proffx_status end_bins(px_walk *walk) {
    px_fapp_reader *reader = px_fapp_of(walk);
    unsigned seen = 1u << PX_MPI_BINS;
    bool told = true;
    for (size_t i = 0; i < reader->bin_count; seen |= 1u << reader->bins[i++].stated)
        told &= !(seen >> reader->bins[i].stated & 1);
    if (!told && reader->bin_count < PX_MPI_BINS)
        return refuse_bins(walk);
    for (size_t i = 0; i < reader->bin_count; i++)
        PX_TRY(add_to(walk, &reader->target->bins[told ? reader->bins[i].stated : i], reader->bins[i].calls));
    reader->has_bins |= reader->target == &reader->call;
    reader->bin_count = 0;
    return PROFFX_OK;
}

static proffx_status start_request(px_walk *walk, const char **attributes) {
    (void)attributes;
    px_fapp_of(walk)->target = &px_fapp_of(walk)->requests;
    px_fapp_of(walk)->has_requests = true;
    return PROFFX_OK;
}

static proffx_status end_request(px_walk *walk) {
    px_fapp_of(walk)->target = &px_fapp_of(walk)->call;
    return PROFFX_OK;
}

/* The requests of MPI_Start and MPI_Startall detail the function, so they count only where it is silent. */
static proffx_status end_function(px_walk *walk) {
    px_fapp_reader *reader = px_fapp_of(walk);
    px_mpi_call *call = &reader->call;
    if (!reader->has_requests && !(reader->has_calls && reader->has_bytes))
        return px_walk_fail(walk, "<function> has no <%s>. %s",
                            reader->has_calls ? "total_message_length" : "call_count", walk->advice);
    call->calls = reader->has_calls ? call->calls : reader->requests.calls;
    call->bytes = reader->has_bytes ? call->bytes : reader->requests.bytes;
    if (!reader->has_bins)
        memcpy(call->bins, reader->requests.bins, sizeof call->bins);
    return px_mpi_add(reader->mpi, call, walk->error);
}

static const px_element in_time[] = {
    {"elapsed", PX_ONCE, .value = read_seconds, .which = ELAPSED, .unit = "s"},
    {"wait", PX_ONCE, .value = read_seconds, .which = WAIT, .unit = "s"},
    {0},
};

static const px_element bins[] = {{"call_count", PX_ANY_NUMBER, .start = start_bin, .value = read_bin}, {0}};

static const px_element in_detail[] = {
    {"call_count", PX_ONCE, .value = read_calls},
    {"total_message_length", PX_ONCE, .value = read_bytes},
    {"message_length_histogram", .children = bins, .end = end_bins},
    {0},
};

static const px_element details[] = {{"function", PX_ANY_NUMBER, .children = in_detail}, {0}};

static const px_element in_function[] = {
    {"time", PX_ONCE, .children = in_time},
    {"call_count", .value = read_calls},
    {"total_message_length", .value = read_bytes},
    {"message_length_histogram", .children = bins, .end = end_bins},
    {"request", PX_ANY_NUMBER, details, .start = start_request, .end = end_request},
    {0},
};

const px_element px_fapp_mpi_elements[] = {
    {"function", PX_ANY_NUMBER, in_function, .start = start_function, .end = end_function},
    {0},
};
