#include "model/mpi_losses.h"

#include "base/memory.h"

typedef struct audit {
    const px_mpi *mpi;
    const px_mpi_roster *roster;
    uint64_t *part, *whole; /* a rank's calls, by function */
    proffx_error *error;
} audit;

static const char *function_at(const audit *work, size_t function) {
    return work->mpi->functions.items[function].text;
}

/* Regions may overlap, so each is held against `all` by itself. */
static proffx_status check_rank(const audit *work, const px_mpi_rank *rank, const px_mpi_rank *whole) {
    px_mpi_count_calls(work->mpi, rank, work->part);
    px_mpi_count_calls(work->mpi, whole, work->whole);
    for (size_t i = 0; i < work->mpi->functions.count; i++)
        if (work->part[i] > work->whole[i])
            return px_fail_at(work->error, PROFFX_ERROR_INPUT, work->roster->file, rank->line,
                              "process %u has %llu calls of %.60s in region '%.100s', but %llu in 'all', "
                              "which includes them: " PX_MPI_LOST,
                              rank->process, (unsigned long long)work->part[i], function_at(work, i),
                              work->mpi->regions[rank->region].name, (unsigned long long)work->whole[i]);
    return PROFFX_OK;
}

static proffx_status check_region(const audit *work, const px_region *region) {
    const px_region *all = px_mpi_find_whole(work->mpi, region->spawn);
    uint64_t passed = UINT64_MAX;
    for (size_t i = region->first; region != all && i < region->first + region->count; i++) {
        const px_mpi_rank *rank = &work->mpi->ranks[i],
                          *whole = px_mpi_find_rank(work->mpi, all, rank->process);
        uint64_t steps = px_pair(rank->last_step, whole ? whole->last_step : PX_NONE);
        if (steps != passed)
            PX_TRY(check_rank(work, rank, whole));
        passed = steps;
    }
    return PROFFX_OK;
}

static bool has_called(const audit *work, const px_mpi_rank *rank, uint32_t function) {
    px_mpi_count_calls(work->mpi, rank, work->whole);
    return work->whole[function] > 0;
}

/* Names the first rank that lacks it. */
static proffx_status refuse_absent(const audit *work, const px_mpi_sum *sum) {
    const px_mpi_roster *roster = work->roster;
    const px_mpi_rank *rank = NULL;
    size_t i = 0;
    for (; i < roster->count; i++) {
        rank = px_mpi_find_rank(work->mpi, &work->mpi->regions[sum->region], roster->processes[i]);
        if (!has_called(work, rank, sum->function))
            break;
    }
    return i == roster->count
               ? PROFFX_OK
               : px_fail_at(work->error, PROFFX_ERROR_INPUT, roster->file, rank ? rank->line : 0,
                            "process %u has no row for %.60s in 'all', though all ranks call it "
                            "together: " PX_MPI_LOST,
                            roster->processes[i], function_at(work, sum->function));
}

static bool knows_only_the_world(const px_mpi *mpi) {
    for (size_t i = 0; i < mpi->functions.count; i++)
        if (px_mpi_regroups(mpi->functions.items[i].text))
            return false;
    return true;
}

/* The programs of one job may differ in whether they start with MPI_Init or MPI_Init_thread. */
static size_t count_initialised(const audit *work, px_mpi_sums sums) {
    size_t ranks = 0;
    for (const px_mpi_sum *sum = sums.first; sum != sums.end; sum++) {
        const char *name = function_at(work, sum->function);
        ranks += px_mpi_kind_of(name) == PX_MPI_STARTUP && !px_mpi_finalizes(name) ? sum->ranks : 0;
    }
    return ranks;
}

/* Every rank starts and ends MPI. Without smaller communicators each joins every collective too, but for
 * those that a few ranks call on MPI_COMM_SELF. */
static proffx_status check_common_calls(const audit *work, px_mpi_sums sums) {
    size_t ranks = work->roster->count;
    bool together = knows_only_the_world(work->mpi), initialised = count_initialised(work, sums) >= ranks;
    for (const px_mpi_sum *sum = sums.first; sum != sums.end; sum++) {
        const char *name = function_at(work, sum->function);
        px_mpi_kind kind = px_mpi_kind_of(name);
        bool common = kind == PX_MPI_STARTUP
                          ? !initialised || px_mpi_finalizes(name)
                          : kind == PX_MPI_COLLECTIVE && together && sum->ranks > ranks / 2;
        if (common && sum->ranks < ranks)
            PX_TRY(refuse_absent(work, sum));
    }
    return PROFFX_OK;
}

static proffx_status check_all(const audit *work) {
    for (size_t i = 0; i < work->mpi->region_count; i++)
        PX_TRY(check_region(work, &work->mpi->regions[i]));
    return check_common_calls(work, px_mpi_find_sums(work->mpi, &(px_region){.name = "all"}, PX_NONE));
}

proffx_status px_mpi_refuse_losses(const px_mpi *mpi, const px_mpi_roster *roster, proffx_error *error) {
    if (!roster->has_whole)
        return PROFFX_OK;
    uint64_t *calls = px_array(mpi->functions.count, 2 * sizeof *calls);
    proffx_status status = calls
                               ? check_all(&(audit){mpi, roster, calls, calls + mpi->functions.count, error})
                               : px_no_memory(error);
    free(calls);
    return status;
}
