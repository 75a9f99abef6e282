#include "formats/a64fx/mpi.h"

#include "base/number.h"
#include "formats/a64fx/header.h"
#include "io/digits.h"
#include "model/mpi_builder.h"

enum {
    MPI_SPAWN,
    MPI_PROCESS,
    MPI_NAME,
    MPI_NUMBER,
    MPI_REQUEST,
    MPI_FUNCTION,
    MPI_ELAPSED,
    MPI_WAIT,
    MPI_BYTES
};
enum { MPI_CALLS = MPI_BYTES + 1, MPI_BINS, MPI_KEYS = MPI_BINS + PX_MPI_BINS };

static const char *const keys[] = {"Spawn",
                                   "Process",
                                   "Name",
                                   "Number",
                                   "Startall_request_ID",
                                   "MPIfunc",
                                   "Elapsed",
                                   "Wait",
                                   "Total_message_length",
                                   "Call",
                                   "Call_length_0_to_4KB",
                                   "Call_length_4KB_to_64KB",
                                   "Call_length_64KB_to_1024KB",
                                   "Call_length_1024KB_or_more",
                                   NULL};

typedef struct reader {
    px_csv csv;
    px_mpi_builder *builder;
    layout fields;
    px_count_scanner scan_counts;
    /* The last scanned line up to its function, which the rows of a rank's region share; empty if unknown. */
    char lead[256];
    size_t lead_length;
} reader;

static proffx_status read_seconds(const reader *state, int key, double *seconds, proffx_error *error) {
    const px_field *field = &state->csv.fields[state->fields.at[key]];
    if (px_parse_real(field->text, field->length, seconds))
        return PROFFX_OK;
    return px_csv_fail(&state->csv, error,
                       "%s (field %zu): '%.60s' is not a number of seconds. " PX_CUT_ADVICE, keys[key],
                       state->fields.at[key] + 1, field->text);
}

static proffx_status read_region(reader *state, proffx_error *error) {
    const px_csv *csv = &state->csv;
    const size_t *at = state->fields.at;
    row_key key;
    PX_TRY(px_a64fx_row_key(csv, at[MPI_SPAWN], at[MPI_PROCESS], at[MPI_NAME], at[MPI_NUMBER], &key, error));
    state->lead_length = 0;
    return px_mpi_enter(state->builder, key.name.text, key.name.length, key.number, key.spawn, key.process,
                        error);
}

/* A row with a request's id details the MPI_Startall row above it, which already holds its calls. */
static proffx_status read_row(reader *state, proffx_error *error) {
    const px_csv *csv = &state->csv;
    const size_t *at = state->fields.at;
    uint32_t request;
    PX_TRY(px_a64fx_expect(csv, &state->fields, error));
    PX_TRY(read_region(state, error));
    if (!px_a64fx_is_dash(csv, at[MPI_REQUEST]))
        return px_csv_id(csv, at[MPI_REQUEST], keys[MPI_REQUEST], &request, error);
    const px_field *function = &csv->fields[at[MPI_FUNCTION]];
    px_mpi_call call = {.function = function->text, .length = function->length, .line = csv->lines.number};
    if (function->length == 0)
        return px_csv_fail(csv, error, "the MPI row names no function. " PX_CUT_ADVICE);
    PX_TRY(read_seconds(state, MPI_ELAPSED, &call.seconds, error));
    PX_TRY(read_seconds(state, MPI_WAIT, &call.wait, error));
    PX_TRY(px_csv_count(csv, at[MPI_BYTES], keys[MPI_BYTES], &call.bytes, error));
    PX_TRY(px_csv_count(csv, at[MPI_CALLS], keys[MPI_CALLS], &call.calls, error));
    for (int i = 0; i < PX_MPI_BINS; i++)
        PX_TRY(px_csv_count(csv, at[MPI_BINS + i], keys[MPI_BINS + i], &call.bins[i], error));
    return px_mpi_add(state->builder, &call, error);
}

/* With six decimals, as the profiler prints them. The whole seconds are few digits, mostly one. */
static inline char *scan_seconds(char *at, double *seconds) {
    enum { MOST_DIGITS = 9, DECIMALS = 6 };
    char *first = at = px_scan_literal(at, "\",\"");
    int32_t whole = 0;
    if (!at)
        return NULL;
    for (; px_is_digit(*at) && at < first + MOST_DIGITS; at++)
        whole = 10 * whole + (*at - '0');
    uint64_t decimals = px_load_digits(at + 1) << 8 * (8 - DECIMALS);
    *seconds = whole + (double)(int32_t)px_eight_digits(decimals) * 1e-6;
    return at > first && *at == '.' && !px_non_digits(decimals) ? at + 1 + DECIMALS : NULL;
}

static char *scan_call(const reader *state, char *at, px_mpi_call *call) {
    char *function;
    at = scan_seconds(scan_seconds(px_scan_text(at, &function, &call->length), &call->seconds), &call->wait);
    call->function = function;
    at = px_scan_counts(px_scan_counts(at, &call->bytes, 1), &call->calls, 1);
    return px_scan_line_end(state->scan_counts(at, call->bins, PX_MPI_BINS));
}

/* Sets `*rest` to what follows the lead, or to NULL for a line that is not the usual kind of row. */
static proffx_status scan_lead(reader *state, char **rest, proffx_error *error) {
    char *line = state->csv.lines.at, *name;
    uint64_t ids[3] = {0};
    size_t length = 0;
    *rest = px_scan_counts(px_scan_literal(line, "\"FAPP-mpi-cost"), ids, 2);
    *rest = px_scan_literal(px_scan_counts(px_scan_text(*rest, &name, &length), ids + 2, 1), "\",\"-");
    if (!*rest || (ids[0] | ids[1] | ids[2]) > PX_MAX_ID) {
        *rest = NULL;
        return PROFFX_OK;
    }
    state->lead_length = (size_t)(*rest - line) <= sizeof state->lead ? (size_t)(*rest - line) : 0;
    memcpy(state->lead, line, state->lead_length);
    return px_mpi_enter(state->builder, name, length, (int64_t)ids[2], (uint32_t)ids[0], (uint32_t)ids[1],
                        error);
}

/* Takes lines for as long as they are spelt exactly as the profiler spells them. */
static proffx_status scan_rows(reader *state, proffx_error *error) {
    px_lines *lines = &state->csv.lines;
    while (state->fields.usual && state->fields.width == 1 + MPI_KEYS && lines->at != lines->end) {
        px_mpi_call call = {.line = lines->number + 1};
        char *rest =
            state->lead_length ? px_scan_bytes(lines->at, lines->end, state->lead, state->lead_length) : NULL;
        if (!rest)
            PX_TRY(scan_lead(state, &rest, error));
        rest = scan_call(state, rest, &call);
        if (!rest)
            break;
        lines->at = rest;
        lines->number++;
        PX_TRY(px_mpi_add(state->builder, &call, error));
    }
    return PROFFX_OK;
}

/* The scan has seen the records above the counters, so the counters' heading ends them. */
static proffx_status read_records(reader *state, proffx_error *error) {
    px_csv *csv = &state->csv;
    do {
        px_a64fx_skip(&csv->lines, "\"FAPP-core\",");
        px_a64fx_skip(&csv->lines, "\"FAPP-time-stat\",");
        PX_TRY(scan_rows(state, error));
        PX_TRY(px_csv_next(csv, error));
        if (px_a64fx_is(csv, 0, "LABEL-FAPP-mpi-cost"))
            PX_TRY(px_a64fx_layout(csv, keys, &state->fields, error));
        else if (px_a64fx_is(csv, 0, "FAPP-mpi-cost"))
            PX_TRY(read_row(state, error));
        else if (state->fields.width && csv->count && !px_text_contains(csv->fields[0].text, "FAPP-"))
            return px_csv_fail(csv, error, "'%.40s' stands among the MPI records. " PX_CUT_ADVICE,
                               csv->fields[0].text);
    } while (csv->count && !px_a64fx_is(csv, 0, "LABEL-FAPP-cpupa"));
    return PROFFX_OK;
}

proffx_status px_a64fx_read_mpi(const px_stored_run *run, px_mpi_builder *builder, proffx_error *error) {
    reader state = {.builder = builder, .scan_counts = px_best_count_scanner()};
    proffx_status status = px_csv_open(&state.csv, run->sources, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = read_records(&state, error);
    px_csv_close(&state.csv);
    return status;
}
