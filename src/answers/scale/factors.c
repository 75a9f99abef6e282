#include "answers/scale/factors.h"

#include "base/number.h"
#include "pairing/likeness.h"
#include "stats/statistics.h"
#include "summary/mpi_summary.h"
#include "table/mpi_parts.h"

#include <math.h>

/* The first four, each over the smallest job's, multiply to the efficiency. */
typedef enum factor { BALANCE, COMMUNICATION, COMPUTATION, STARTUP, INSTRUCTIONS, FLOP } factor;

static const char *const names[] = {"load_balance", "communication_efficiency", "computation_scaling",
                                    "mpi_startup"};

/* More is better. Totals are unknown where the files lack ranks. */
static double value_of(const px_summary *job, size_t row, factor which) {
    double useful = px_mpi_figure(job, "useful_time", row) / px_cell(job->job, "mpi_ranks", row);
    if (which == BALANCE || which == COMMUNICATION)
        return px_mpi_figure(job, names[which], row);
    if (which == COMPUTATION)
        return 1 / useful;
    if (which == STARTUP)
        return useful / px_cell(job->job, "parallel_efficiency", row) /
               px_cell(job->job, PX_LONGEST_RANK_TIME, row);
    return px_lacks_ranks(job) ? NAN : 1 / px_cell(job->job, which == FLOP ? "flop" : "instructions", row);
}

static double median_of(const px_scaling *scaling, px_span jobs, factor which) {
    size_t count = 0;
    for (size_t job = jobs.first; job < jobs.end; job++) {
        size_t row = px_matched_row(scaling->matching, scaling->region, job);
        scaling->scratch[count] =
            row == PX_ABSENT ? NAN : value_of(&scaling->matching->jobs[job], row, which);
        count += isfinite(scaling->scratch[count]) != 0;
    }
    return px_median(scaling->scratch, count);
}

/* In percent of the smallest job's, and of what ideal scaling does to it. */
static double kept(const px_scaling *scaling, factor which) {
    double ideal = which == COMPUTATION && !scaling->weak   ? scaling->growth
                   : which >= INSTRUCTIONS && scaling->weak ? 1 / scaling->growth
                                                            : 1;
    return 100 * median_of(scaling, scaling->jobs, which) / median_of(scaling, scaling->smallest, which) /
           ideal;
}

/* False if one is unknown, since it might be the largest. */
static bool find_largest(const px_scaling *scaling, factor *largest) {
    *largest = BALANCE;
    for (factor each = BALANCE; each <= STARTUP; each++) {
        if (isnan(kept(scaling, each)))
            return false;
        *largest = kept(scaling, each) < kept(scaling, *largest) ? each : *largest;
    }
    return true;
}

/* Flop are work for certain. Instructions may be those that a waiting thread spins through. */
static void explain_computation(const px_scaling *scaling, px_buffer *text) {
    double half_the_loss = (100 + kept(scaling, COMPUTATION)) / 2, flop = kept(scaling, FLOP),
           instructions = kept(scaling, INSTRUCTIONS);
    px_buffer_printf(text, "The cores spend %s times as long outside MPI in all as they should",
                     px_rounded(100 / kept(scaling, COMPUTATION), 3).text);
    if (flop < half_the_loss)
        px_buffer_printf(
            text, ", and do %s times the flop: duplicate work, as in halos or code that every rank repeats.",
            px_rounded(100 / flop, 3).text);
    else if (instructions < half_the_loss)
        px_buffer_printf(text,
                         ", and run %s times the instructions: duplicate work, unless waiting threads spin "
                         "through them.",
                         px_rounded(100 / instructions, 3).text);
    else if (!isnan(instructions))
        px_buffer_put(
            text, ", with few more instructions: the same work runs slower, or threads wait. 'proffx diff' "
                  "shows in which cycles.");
    else
        px_buffer_put(text, "; the files do not say whether they do more work.");
}

/* Ranks that wait in MPI poll, so the column of instructions falls without any more work. */
static void excuse_instructions(const px_scaling *scaling, px_buffer *text) {
    double instructions = kept(scaling, INSTRUCTIONS);
    if (instructions < kept(scaling, COMPUTATION) - scaling->matching->jobs->limits.outlier_percent)
        px_buffer_printf(text,
                         " An instruction_scaling of %s %% is no proof of more work: it includes what "
                         "waiting threads spin through.",
                         px_fixed(instructions, 1).text);
}

static void explain(const px_scaling *scaling, factor largest, px_buffer *text) {
    static const char *const meanings[] = {
        [BALANCE] = "Ranks wait for the busiest one; 'proffx report' names it.",
        [COMMUNICATION] =
            "Even the busiest rank spends more of its time in MPI; 'proffx mpi' shows in which calls.",
        [STARTUP] =
            "MPI_Init and MPI_Finalize take a larger part of the time; mark the main loop as a region."};
    px_buffer_printf(text, "The largest loss is in %s", names[largest]);
    if (largest <= COMMUNICATION)
        px_buffer_printf(text, ", which falls from %s to %s %%",
                         px_fixed(median_of(scaling, scaling->smallest, largest), 1).text,
                         px_fixed(median_of(scaling, scaling->jobs, largest), 1).text);
    px_buffer_put(text, scaling->matching->jobs->mpi.uses ? ". " : ", by an estimate from samples. ");
    if (largest == COMPUTATION) {
        explain_computation(scaling, text);
        return;
    }
    px_buffer_put(text, meanings[largest]);
    excuse_instructions(scaling, text);
}

static void put_loss(const px_scaling *scaling, const factor *largest, proffx_table *losses) {
    const px_summary *job = &scaling->matching->jobs[scaling->jobs.first];
    px_buffer text = {0};
    if (largest)
        explain(scaling, *largest, &text);
    else
        px_buffer_put(
            &text, "Splitting the loss needs the MPI records of every rank in both jobs: measure with fapp "
                   "-Icpupa,mpi, and write them with -p all.");
    px_add_matched_row(scaling->matching, scaling->region, losses);
    px_set_real(losses, PX_LOSSES.processes, job->process_count);
    px_set_text(losses, PX_LOSSES.factor, largest ? names[*largest] : NULL);
    px_set_buffer(losses, PX_LOSSES.text, &text);
}

void px_put_factors(const px_scaling *scaling, proffx_table *table, proffx_table *losses) {
    const px_summary *job = &scaling->matching->jobs[scaling->jobs.first];
    double least = 100 - job->limits.outlier_percent;
    factor largest;
    bool known = find_largest(scaling, &largest), lost = scaling->efficiency < least;
    /* With under a fifth of the loss, the run that has the records is unlike the others. */
    bool named = known && lost && 100 - kept(scaling, largest) > (100 - scaling->efficiency) / 5;
    px_set_real(table, PX_SCALE.load_balance, median_of(scaling, scaling->jobs, BALANCE));
    px_set_real(table, PX_SCALE.communication_efficiency, median_of(scaling, scaling->jobs, COMMUNICATION));
    px_set_real(table, PX_SCALE.computation_scaling, kept(scaling, COMPUTATION));
    px_set_real(table, PX_SCALE.instruction_scaling, kept(scaling, INSTRUCTIONS));
    px_set_text(table, PX_SCALE.largest_loss, named ? names[largest] : NULL);
    if (losses && (named || (lost && !known && job->process_count > 1)))
        put_loss(scaling, named ? &largest : NULL, losses);
}
