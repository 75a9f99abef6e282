#include "formats/a64fx/times.h"

#include "base/number.h"
#include "formats/a64fx/header.h"
#include "formats/a64fx/mpi.h"
#include "model/printed_ranks.h"

#include <math.h>

enum { OF_SPAWN, OF_PROCESS, OF_NAME, OF_NUMBER, ELAPSED, USER, SYSTEM, CALLS };

static const char *const keys[] = {"Spawn", "Process", "Name", "Number", "Elapsed",
                                   "User",  "System",  "Call", NULL};

static proffx_status read_seconds(const px_csv *csv, size_t at, double *seconds, proffx_error *error) {
    *seconds = NAN;
    if (px_a64fx_is_dash(csv, at) ||
        (px_parse_real(csv->fields[at].text, csv->fields[at].length, seconds) && isfinite(*seconds)))
        return PROFFX_OK;
    return px_csv_fail(csv, error, "field %zu: '%.60s' is not a number of seconds. " PX_CUT_ADVICE, at + 1,
                       csv->fields[at].text);
}

static proffx_status read_row(const px_csv *csv, const layout *fields, px_ranks *ranks, proffx_error *error) {
    const size_t *at = fields->at;
    row_key key;
    PX_TRY(px_a64fx_expect(csv, fields, error));
    PX_TRY(px_a64fx_row_key(csv, at[OF_SPAWN], at[OF_PROCESS], at[OF_NAME], at[OF_NUMBER], &key, error));
    px_rank_time time = {key.name.text, key.name.length, key.number,
                         key.spawn,     key.process,     .line = csv->lines.number};
    PX_TRY(read_seconds(csv, at[ELAPSED], &time.elapsed, error));
    PX_TRY(read_seconds(csv, at[USER], &time.user, error));
    PX_TRY(read_seconds(csv, at[SYSTEM], &time.system, error));
    PX_TRY(px_csv_count(csv, at[CALLS], keys[CALLS], &time.calls, error));
    return px_ranks_add(ranks, &time, error);
}

static proffx_status read_rows(px_csv *csv, px_ranks *ranks, proffx_error *error) {
    layout fields = {0};
    do {
        px_a64fx_skip(&csv->lines, PX_A64FX_MPI_ROW);
        PX_TRY(px_csv_next(csv, error));
        if (px_a64fx_is(csv, 0, "LABEL-FAPP-time-stat"))
            PX_TRY(px_a64fx_layout(csv, keys, &fields, error));
        else if (px_a64fx_is(csv, 0, "FAPP-time-stat"))
            PX_TRY(read_row(csv, &fields, ranks, error));
        else if (px_a64fx_is(csv, 0, "FAPP-cpupa"))
            return px_csv_fail(csv, error, "a FAPP-cpupa record before its LABEL record. " PX_CUT_ADVICE);
    } while (csv->count);
    return PROFFX_OK;
}

static proffx_status read_times(const px_stored_run *run, px_ranks *ranks, proffx_error *error) {
    px_csv csv;
    proffx_status status = px_csv_open(&csv, run->sources, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = read_rows(&csv, ranks, error);
    px_csv_close(&csv);
    return status;
}

static uint32_t last_process(const px_mpi *mpi) {
    const px_mpi_rank *last = mpi->ranks;
    for (size_t i = 1; i < mpi->rank_count; i++)
        last = mpi->ranks[i].line > last->line ? &mpi->ranks[i] : last;
    return last->process;
}

static size_t count_rows(const px_mpi *mpi, uint32_t process) {
    size_t count = 0;
    for (size_t i = 0; i < mpi->region_count; i++) {
        px_mpi_sums sums = px_mpi_find_sums(mpi, &mpi->regions[i], process);
        count += (size_t)(sums.end - sums.first);
    }
    return count;
}

/* True if a process has no rows, or the last one has fewer than any other. */
static bool seems_cut(const px_printed *printed) {
    size_t last = printed->mpi->rank_count ? count_rows(printed->mpi, last_process(printed->mpi)) : 0,
           as_few = 0;
    for (size_t i = 0; i < printed->process_id_count; i++) {
        size_t rows = count_rows(printed->mpi, printed->process_ids[i]);
        if (rows == 0)
            return true;
        as_few += rows <= last;
    }
    return as_few == 1 && printed->process_id_count > 1;
}

/* Nothing marks the end of the records. But the clock is known only where counters were measured. */
static proffx_status suspect_cut(px_stored_run *run, const px_printed *printed, proffx_error *error) {
    if (run->header.clock_mhz == 0 && !run->header.clock_count)
        return PROFFX_OK;
    if (seems_cut(printed))
        return px_fail_at(error, PROFFX_ERROR_INPUT, run->sources->name, 0,
                          "is cut short: it has no counters, and its MPI rows end early. " PX_CUT_ADVICE);
    return px_warn(&run->header.warnings, PX_W_no_counters,
                   "%s has times and MPI records, but no counters: it was written with -Inocpupa, or "
                   "is cut short",
                   run->sources->name)
               ? PROFFX_OK
               : px_no_memory(error);
}

static proffx_status read_file(px_job *job, px_ranks *ranks, proffx_error *error) {
    px_stored_run *run = job->runs;
    PX_TRY(px_ranks_init(ranks, run->sources->name, &job->printed, error));
    PX_TRY(read_times(run, ranks, error));
    PX_TRY(px_a64fx_read_mpi(run, &ranks->mpi, error));
    PX_TRY(px_ranks_finish(ranks, run->declared_processes, &run->header, error));
    return suspect_cut(run, job->printed, error);
}

proffx_status px_a64fx_read_without_counters(px_job *job, proffx_error *error) {
    px_ranks ranks;
    proffx_status status = read_file(job, &ranks, error);
    px_ranks_clear(&ranks);
    job->printed_header = job->runs[--job->run_count].header;
    return status;
}
