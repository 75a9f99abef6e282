/* mpi: a row for each region and function. The regions, processes and their times are an ordinary query's. */
#include "profile/mpi.h"
#include "query/bind/builtins.h"
#include "query/bind/mpi_names.h"
#include "query/evaluate/answer.h"
#include "table/mpi_parts.h"
#include "table/rows.h"

/* Where the bins do not add up to the calls, which of them is wrong is not known. */
static void set_calls(proffx_table *table, const px_mpi_sum *sum, px_number_column column, uint64_t calls) {
    if (sum->unbinned_line)
        px_set_missing(table, column, PX_MISSING_NO_VALUE);
    else
        px_set_count(table, column, calls);
}

static void add_sum(proffx_table *table, const px_mpi *mpi, const px_mpi_sum *sum, double rank_seconds) {
    const px_number_column bins[PX_MPI_BINS] = {PX_MPI.under_4k, PX_MPI.under_64k, PX_MPI.under_1m,
                                                PX_MPI.from_1m};
    const px_region *region = &mpi->regions[sum->region];
    const char *function = mpi->functions.items[sum->function].text;
    px_add_row(table);
    px_set_region(table, region->name, region->number, region->spawn);
    px_set_id(table, PX_MPI.process, sum->process);
    px_set_text(table, PX_MPI.function, function);
    set_calls(table, sum, PX_MPI.calls, sum->calls);
    px_set_real(table, PX_MPI.seconds, sum->time / PX_NANO);
    px_set_real(table, PX_MPI.wait, sum->wait / PX_NANO);
    px_set_count(table, PX_MPI.bytes, sum->bytes);
    px_set_real(table, PX_MPI.percent, 100 * sum->time / PX_NANO / rank_seconds);
    for (int i = 0; i < PX_MPI_BINS; i++)
        set_calls(table, sum, bins[i], sum->bins[i]);
    px_set_real(table, PX_MPI.max_seconds, sum->most / PX_NANO);
    px_set_id(table, PX_MPI.max_process, sum->most_process);
    if (sum->unbinned_line)
        px_table_warn(table, PX_W_mpi_bins_mismatch,
                      "the size bins of %.100s do not add up to its calls; 'proffx check' shows where",
                      function);
}

static proffx_table *tabulate(const proffx_cursor *cursor, const proffx_table *times) {
    const px_grouping *grouping = &cursor->grouping;
    const px_printed *printed = px_profile_printed(cursor->profile);
    bool by_process = grouping->level == PROFFX_LEVEL_PROCESS;
    const px_mpi *mpi = printed && by_process ? printed->mpi
                                              : px_mpi_of_job(cursor->profile, &cursor->view,
                                                              px_mpi_execution(cursor->profile));
    proffx_table *table = px_table_of(&PX_MPI.schema, (grouping->numbered ? PX_IF_NUMBERED : 0) |
                                                          (grouping->spawned ? PX_IF_SPAWNED : 0) |
                                                          (by_process ? PX_IF_PER_PROCESS : 0));
    px_table_copy_attributes(table, times);
    px_table_warn_all(table, &times->warnings);
    for (size_t row = 0; row < grouping->count; row++) {
        const px_key *key = &grouping->keys[row];
        px_mpi_sums sums =
            px_mpi_find_sums(mpi, &grouping->regions[key->region], by_process ? key->major : PX_NONE);
        for (const px_mpi_sum *sum = sums.first; sum != sums.end; sum++)
            add_sum(table, mpi, sum, proffx_table_number(times, times->key_count, row));
    }
    if (table && table->row_count == 0)
        px_table_warn(table, PX_W_nothing_selected, "the selected regions and processes made no MPI calls");
    return table;
}

static proffx_status check_question(const proffx_profile *profile, const proffx_query *query,
                                    proffx_error *error) {
    if (px_mpi_execution(profile) == PX_NONE || px_mpi_is_sampled(profile))
        return px_fail(error, PROFFX_ERROR_LACKING, "%s",
                       px_mpi_is_sampled(profile) ? PX_ONLY_MPI_SAMPLES : px_why_no_mpi(profile));
    if (query->threads.count || query->level > PROFFX_LEVEL_PROCESS)
        return px_fail(
            error, PROFFX_ERROR_QUERY,
            "MPI calls are listed for the application or by process; use -A, -P or -p ('proffx get mpi_time "
            "--node' adds them up by node)");
    return PROFFX_OK;
}

proffx_status proffx_mpi(const proffx_profile *profile, const proffx_query *query, proffx_table **table,
                         proffx_error *error) {
    query = px_query_or_default(query);
    *table = NULL;
    PX_TRY(check_question(profile, query, error));
    bool by_process = query->level == PROFFX_LEVEL_PROCESS || query->processes.count;
    proffx_query of_times = {.level = by_process ? PROFFX_LEVEL_PROCESS : PROFFX_LEVEL_APPLICATION,
                             .processes = query->processes,
                             .regions = query->regions,
                             .of_analysis = true,
                             .mpi_by_process = by_process};
    proffx_cursor *cursor;
    proffx_table *times;
    PX_TRY(proffx_cursor_open(profile, "rank_time", &of_times, &cursor, error));
    proffx_status status = proffx_cursor_next(cursor, SIZE_MAX, &times, error);
    if (status == PROFFX_OK)
        status = px_table_finish(tabulate(cursor, times), PROFFX_OK, table, error);
    proffx_table_free(times);
    proffx_cursor_free(cursor);
    return status;
}
