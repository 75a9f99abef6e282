#include "model/mpi.h"

#include "base/memory.h"

#include <string.h>

const px_region *px_mpi_find_region(const px_mpi *mpi, const px_region *like) {
    return mpi->region_count
               ? bsearch(like, mpi->regions, mpi->region_count, sizeof *like, px_compare_regions)
               : NULL;
}

static int compare_process(const void *process, const void *rank) {
    return PX_ORDER(*(const uint32_t *)process, ((const px_mpi_rank *)rank)->process);
}

const px_mpi_rank *px_mpi_find_rank(const px_mpi *mpi, const px_region *region, uint32_t process) {
    if (!region || region->count == 0)
        return NULL;
    const px_mpi_rank *ranks = mpi->ranks + region->first;
    /* Most jobs have every rank from 0. */
    if (process < region->count && ranks[process].process == process)
        return &ranks[process];
    return bsearch(&process, ranks, region->count, sizeof *ranks, compare_process);
}

static const px_mpi_sum *first_from(const px_mpi *mpi, uint64_t key) {
    size_t low = 0;
    for (size_t high = mpi->sum_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (px_pair(mpi->sums[middle].region, mpi->sums[middle].process) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return mpi->sums + low;
}

px_mpi_sums px_mpi_find_sums(const px_mpi *mpi, const px_region *like, uint32_t process) {
    const px_region *region = px_mpi_find_region(mpi, like);
    if (!region || mpi->sum_count == 0)
        return (px_mpi_sums){0};
    uint64_t key = px_pair((uint32_t)(region - mpi->regions), process);
    return (px_mpi_sums){first_from(mpi, key), first_from(mpi, key + 1)};
}

const px_mpi_sum *px_mpi_find_sum(const px_mpi *mpi, const px_region *like, const char *function) {
    px_mpi_sums sums = px_mpi_find_sums(mpi, like, PX_NONE);
    while (sums.first != sums.end && strcmp(mpi->functions.items[sums.first->function].text, function) != 0)
        sums.first++;
    return sums.first != sums.end ? sums.first : NULL;
}

const px_region *px_mpi_find_whole(const px_mpi *mpi, uint32_t spawn) {
    return px_mpi_find_region(mpi, &(px_region){.name = "all", .spawn = spawn});
}

void px_mpi_count_calls(const px_mpi *mpi, const px_mpi_rank *rank, uint64_t *by_function) {
    memset(by_function, 0, mpi->functions.count * sizeof *by_function);
    if (!rank)
        return;
    for (const px_mpi_step *step = &mpi->steps[rank->last_step]; step->function != PX_NONE;
         step = &mpi->steps[step->previous])
        by_function[step->function] += step->calls;
}

size_t px_mpi_count_started(const px_mpi *mpi) {
    const px_region *whole = px_mpi_find_whole(mpi, 0);
    size_t started = 0;
    for (size_t i = 0; whole && i < whole->count; i++)
        started += mpi->ranks[whole->first + i].startup > 0;
    return started;
}

void px_mpi_clear(px_mpi *mpi) {
    px_strings_clear(&mpi->names);
    px_strings_clear(&mpi->functions);
    free(mpi->regions);
    free(mpi->ranks);
    free(mpi->sums);
    free(mpi->steps);
    *mpi = (px_mpi){0};
}

void px_mpi_free(px_mpi *mpi) {
    if (mpi)
        px_mpi_clear(mpi);
    free(mpi);
}
