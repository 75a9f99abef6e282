#include "model/mpi_witness.h"

#include "base/memory.h"
#include "model/mpi_losses.h"

typedef struct hearing {
    const px_mpi *own, *witness;
    uint64_t *own_calls, *calls; /* of a rank, by each one's functions */
    struct pairing {
        uint32_t own; /* PX_NONE if `own` has no such function */
        bool polls;
    } * functions; /* of the witness */
    bool varies;
    const px_mpi_rank *lacking; /* the witness's first that has a row more */
    uint32_t lacked;
} hearing;

static void pair_functions(const hearing *work) {
    for (size_t i = 0; i < work->witness->functions.count; i++) {
        const px_string *name = &work->witness->functions.items[i];
        work->functions[i] = (struct pairing){
            px_strings_find(&work->own->functions, name->text, name->length), px_mpi_polls(name->text)};
    }
}

static size_t count_callers(const px_mpi *mpi, const px_region *like, const char *function) {
    const px_mpi_sum *sum = px_mpi_find_sum(mpi, like, function);
    return sum ? sum->ranks : 0;
}

/* A call that went to another rank is the program's doing. So is one that every rank makes in one run and
 * none in the other, as on finding a restart file. */
static void note_absence(hearing *work, const px_mpi_rank *rank, uint32_t function) {
    const px_region *region = &work->witness->regions[rank->region];
    const char *name = work->witness->functions.items[function].text;
    size_t own = count_callers(work->own, region, name), others = count_callers(work->witness, region, name);
    work->varies |= own >= others || (own == 0 && others == region->count);
    work->lacked = work->lacking ? work->lacked : function;
    work->lacking = work->lacking ? work->lacking : rank;
}

static void compare_rank(hearing *work, const px_mpi_rank *rank, const px_mpi_rank *own) {
    px_mpi_count_calls(work->witness, rank, work->calls);
    px_mpi_count_calls(work->own, own, work->own_calls);
    for (uint32_t i = 0; i < work->witness->functions.count; i++) {
        struct pairing function = work->functions[i];
        uint64_t calls = function.own == PX_NONE ? 0 : work->own_calls[function.own];
        bool lacks = !function.polls && work->calls[i] && !calls;
        work->varies |= !function.polls && calls && calls != work->calls[i];
        if (lacks)
            note_absence(work, rank, i);
    }
}

/* True if some function has more callers in one of its regions than the witness has. */
static bool has_more(const px_mpi *own, const px_mpi *witness) {
    for (size_t i = 0; i < own->sum_count; i++) {
        const px_mpi_sum *sum = &own->sums[i];
        const char *name = own->functions.items[sum->function].text;
        if (sum->process == PX_NONE && !px_mpi_polls(name) &&
            sum->ranks > count_callers(witness, &own->regions[sum->region], name))
            return true;
    }
    return false;
}

static void compare_runs(hearing *work) {
    pair_functions(work);
    work->varies = has_more(work->own, work->witness);
    for (size_t i = 0; i < work->witness->region_count; i++) {
        const px_region *region = &work->witness->regions[i], *own = px_mpi_find_region(work->own, region);
        const px_mpi_rank *ranks = work->witness->ranks + region->first;
        for (size_t j = 0; j < region->count && !work->varies; j++)
            compare_rank(work, &ranks[j], px_mpi_find_rank(work->own, own, ranks[j].process));
    }
}

static proffx_status conclude(const hearing *work, px_mpi_file own, px_mpi_file witness,
                              proffx_error *error) {
    if (work->varies || !work->lacking)
        return PROFFX_OK;
    return px_fail_at(
        error, PROFFX_ERROR_INPUT, own.name, 0,
        "process %u has no row for %.60s in region '%.100s', but has one in %s, whose other calls are the "
        "same: " PX_MPI_LOST,
        work->lacking->process, witness.mpi->functions.items[work->lacked].text,
        witness.mpi->regions[work->lacking->region].name, witness.name);
}

proffx_status px_mpi_refuse_absences(px_mpi_file own, px_mpi_file witness, proffx_error *error) {
    size_t count = witness.mpi->functions.count;
    hearing work = {.own = own.mpi,
                    .witness = witness.mpi,
                    .own_calls = px_array(own.mpi->functions.count, sizeof *work.own_calls),
                    .calls = px_array(count, sizeof *work.calls),
                    .functions = px_array(count, sizeof *work.functions)};
    bool sound = work.own_calls && work.calls && work.functions;
    if (sound)
        compare_runs(&work);
    free(work.own_calls);
    free(work.calls);
    free(work.functions);
    return sound ? conclude(&work, own, witness, error) : px_no_memory(error);
}
