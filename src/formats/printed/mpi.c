/* A region has a total row, which names it, and then a row for each function; under Application three, for
 * AVG, MAX and MIN. Byte is the mean of a call. */
#include "formats/printed/mpi.h"

#include "base/memory.h"
#include "formats/printed/figures.h"
#include "model/mpi_builder.h"
#include "model/mpi_losses.h"

#include <math.h>

enum { ELAPSED, WAIT, BYTE, CALL, BINS, FIELDS = BINS + PX_MPI_BINS };
#define AGAIN "; write the report again"

typedef struct px_mpi_section {
    px_mpi_builder ranks, averages;
    bool in_region, passing_over;
    /* What a process's total row has, and no function has had yet. */
    double unlisted, unlisted_calls;
    size_t rows;
    uint64_t total_line;
    /* An AVG row waits for its MAX and MIN. */
    int next_kind;
    px_mpi_call mean;
    px_buffer function;
    double most;
} section;

static const char *const kinds[] = {"AVG", "MAX", "MIN"};

static bool is_known_heading(const char *at) {
    px_printed_take(&at, "Kind");
    return px_printed_take(&at, "Elapsed(s) Wait(s) Byte") && px_text_starts(at, "Call");
}

proffx_status px_mpi_heading(px_printed_reader *reader, const char *upper, const char *lower) {
    (void)upper;
    if (!is_known_heading(lower)) {
        reader->passing_over = true;
        return px_printed_note(reader, "passed over a table with the unknown heading '%.100s'", lower);
    }
    reader->column_count = FIELDS;
    if (reader->mpi)
        return PROFFX_OK;
    reader->mpi = calloc(1, sizeof *reader->mpi);
    if (!reader->mpi)
        return px_no_memory(reader->error);
    reader->mpi->ranks.file = reader->mpi->averages.file = reader->lines.stream.source->name;
    reader->mpi->ranks.keeps = px_mpi_keep_every;
    return PROFFX_OK;
}

proffx_status px_mpi_close(px_printed_reader *reader) {
    section *state = reader->mpi;
    if (!state || !state->in_region)
        return PROFFX_OK;
    state->in_region = false;
    if (state->next_kind)
        return px_printed_fail(reader, "expected a %s row" AGAIN, kinds[state->next_kind]);
    /* Each time is rounded to four decimals. */
    if (!(fabs(state->unlisted) > 1e-4 * (double)(state->rows + 1) || state->unlisted_calls > 0))
        return PROFFX_OK;
    return px_fail_at(reader->error, PROFFX_ERROR_INPUT, state->ranks.file, state->total_line,
                      "the MPI functions below do not add up to their total: " PX_MPI_LOST);
}

static proffx_status read_total(px_printed_reader *reader, const px_field *fields, const char *rest) {
    section *state = reader->mpi;
    uint32_t process = reader->scope.process, index;
    PX_TRY(px_mpi_close(reader));
    PX_TRY(px_figures_read_region(reader, rest, &index));
    PX_TRY(px_printed_real(reader, fields[ELAPSED], &state->unlisted));
    PX_TRY(px_printed_real(reader, fields[CALL], &state->unlisted_calls));
    state->total_line = reader->lines.number;
    state->in_region = true;
    state->passing_over = index == PX_NONE;
    state->rows = 0;
    if (state->passing_over || process == PX_NONE)
        state->unlisted = state->unlisted_calls = NAN;
    if (state->passing_over)
        return PROFFX_OK;
    if (process != PX_NONE && px_map_number(&reader->printed->mpi_processes, process) == PX_NONE)
        return px_no_memory(reader->error);
    const px_region *region = &reader->printed->regions[index];
    return px_mpi_enter(process == PX_NONE ? &state->averages : &state->ranks, region->name,
                        strlen(region->name), region->number, 0, process, reader->error);
}

/* `ranks` is how many the row is the mean of. */
static proffx_status read_call(px_printed_reader *reader, const px_field *fields, double ranks,
                               px_mpi_call *call) {
    double values[FIELDS];
    for (int i = 0; i < FIELDS; i++) {
        PX_TRY(px_printed_real(reader, fields[i], &values[i]));
        values[i] *= i == BYTE ? 1 : ranks;
        if (!(values[i] >= 0 && values[i] < 0x1p63) || (i == CALL && values[BYTE] * values[CALL] >= 0x1p63))
            return px_printed_fail(reader, "'%.*s' is no time, size or count" AGAIN,
                                   (int)PX_MIN(fields[i].length, 40), fields[i].text);
    }
    *call = (px_mpi_call){.seconds = values[ELAPSED],
                          .wait = values[WAIT],
                          .bytes = (uint64_t)round(values[BYTE] * values[CALL]),
                          .calls = (uint64_t)round(values[CALL]),
                          .line = reader->lines.number};
    for (int i = 0; i < PX_MPI_BINS; i++)
        call->bins[i] = (uint64_t)round(values[BINS + i]);
    return PROFFX_OK;
}

static proffx_status read_rank_row(px_printed_reader *reader, const px_field *fields, const char *name) {
    px_mpi_call call;
    PX_TRY(read_call(reader, fields, 1, &call));
    call.function = name;
    call.length = strlen(name);
    reader->mpi->unlisted -= call.seconds;
    reader->mpi->unlisted_calls -= (double)call.calls;
    reader->mpi->rows++;
    return px_mpi_add(&reader->mpi->ranks, &call, reader->error);
}

static proffx_status read_average_row(px_printed_reader *reader, const px_field *fields, const char *name) {
    section *state = reader->mpi;
    int kind = state->next_kind;
    px_mpi_call call;
    PX_TRY(read_call(reader, fields, kind == 0 ? (double)reader->printed->process_count : 1, &call));
    state->next_kind = (kind + 1) % (int)PX_COUNT(kinds);
    if (kind == 1)
        state->most = call.seconds;
    if (kind == 2)
        return px_mpi_add_whole(&state->averages, &state->mean, state->most, call.seconds, reader->error);
    if (kind == 0) {
        state->function.length = 0;
        px_buffer_put(&state->function, name);
        state->mean = call;
        state->mean.function = px_buffer_text(&state->function);
        state->mean.length = state->function.length;
    }
    return state->function.failed ? px_no_memory(reader->error) : PROFFX_OK;
}

/* -1 if the row has none. */
static int take_kind(const char **line) {
    for (int kind = 0; kind < (int)PX_COUNT(kinds); kind++)
        if (px_printed_take(line, kinds[kind]))
            return kind;
    return -1;
}

proffx_status px_mpi_row(px_printed_reader *reader, const char *line) {
    section *state = reader->mpi;
    px_field fields[FIELDS];
    const char *rest;
    int kind = take_kind(&line);
    /* A row without times details the MPI_Startall row above it, which already holds its calls. */
    if (px_printed_take(&line, "--"))
        return PROFFX_OK;
    PX_TRY(px_printed_split(reader, line, fields, &rest));
    if (!reader->scoped || reader->scope.thread != PX_NONE)
        return px_printed_fail(reader, "the row follows no Application or Process banner" AGAIN);
    if (kind < 0 && px_field_is(fields[BYTE], "----"))
        return read_total(reader, fields, rest);
    if (!state->in_region)
        return px_printed_fail(reader, "the row follows no total row that names its region" AGAIN);
    if (state->passing_over)
        return PROFFX_OK;
    bool averaged = reader->scope.process == PX_NONE;
    if (kind != (averaged ? state->next_kind : -1))
        return px_printed_fail(reader, "expected a %s row" AGAIN,
                               averaged ? kinds[state->next_kind] : "process's");
    if (kind <= 0 && (!*rest || strpbrk(rest, " \t")))
        return px_printed_fail(reader, "the row does not end with the name of one function" AGAIN);
    return averaged ? read_average_row(reader, fields, rest) : read_rank_row(reader, fields, rest);
}

/* The AVG may be over all processes, the callers, or a number between. Each time is rounded to four decimals.
 */
static bool gives_average(const px_mpi_sum *parts, const px_mpi_sum *whole, double processes) {
    double callers = parts ? parts->ranks : 0, time = parts ? parts->time : 0, mean = whole->time / processes;
    double members = fmin(fmax(round(time / mean), fmax(callers, 1)), processes);
    return callers == processes || fabs(time - mean * members) <= 1e-4 * PX_NANO * processes;
}

/* A process can lose a whole region, total row and all. */
static proffx_status refuse_lost_regions(px_printed_reader *reader, const px_mpi *averages) {
    for (size_t i = 0; i < averages->sum_count; i++) {
        const px_mpi_sum *whole = &averages->sums[i];
        const px_region *region = &averages->regions[whole->region];
        const char *function = averages->functions.items[whole->function].text;
        if (px_mpi_kind_of(function) != PX_MPI_START &&
            !gives_average(px_mpi_find_sum(reader->printed->mpi, region, function), whole,
                           (double)reader->printed->process_count))
            return px_fail_at(reader->error, PROFFX_ERROR_INPUT, reader->mpi->ranks.file, 0,
                              "the processes' times in %.60s in region '%.100s' do not give the "
                              "application's AVG: " PX_MPI_LOST,
                              function, region->name);
    }
    return PROFFX_OK;
}

proffx_status px_mpi_conclude(px_printed_reader *reader) {
    px_printed *printed = reader->printed;
    section *state = reader->mpi;
    if (!state || state->ranks.mpi.region_count + state->averages.mpi.region_count == 0)
        return PROFFX_OK;
    reader->header->has_mpi = true;
    PX_TRY(px_mpi_finish(&state->ranks, &printed->mpi, reader->error));
    if (state->averages.mpi.region_count == 0)
        return PROFFX_OK;
    if (printed->mpi_processes.count < printed->process_count)
        return px_mpi_finish(&state->averages, &printed->mpi_averages, reader->error);
    px_mpi *averages;
    PX_TRY(px_mpi_finish(&state->averages, &averages, reader->error));
    proffx_status status = refuse_lost_regions(reader, averages);
    px_mpi_free(averages);
    return status;
}

void px_mpi_section_free(section *state) {
    if (!state)
        return;
    px_mpi_builder_clear(&state->ranks);
    px_mpi_builder_clear(&state->averages);
    px_buffer_clear(&state->function);
    free(state);
}
