/* The rank with the most useful time keeps the others waiting, and that wait is part of their time in MPI. It
 * is sought in the functions whose time differs between the ranks. Take two ranks:
 *
 *                    rank 0   rank 1   spread above the least   own cost
 *     useful         4 s      7 s
 *     MPI_Allreduce  3.1 s    0.1 s    3 s                      0.2 s
 *     MPI_Bcast      2 s      2 s      0 s                      4 s
 *
 * The imbalance of 3 s is all in MPI_Allreduce. What is left of each function is then sorted by its messages.
 */
#include "diagnosis/mpi_costs.h"

#include "diagnosis/mpi_sizes.h"
#include "summary/mpi_summary.h"

#include <math.h>

enum { SMALL_BYTES = 4096 }; /* where the first bin ends */

typedef enum sort { SMALL, LARGE, STARTUP, BARRIERS, FILES, SETUP, UNEXPLAINED, SORT_COUNT } sort;

typedef struct messages {
    double calls, small;
    double bytes, counted; /* of one message a call, and as fapp counts them */
} messages;

typedef struct costs {
    const px_summary *summary;
    const px_mpi_use *first, *end;
    double ranks, time; /* all times are in seconds, added over the ranks */
    double waited;      /* the part of each spread that the imbalance explains */
    messages sent;      /* from rank to rank */
} costs;

/* The functions of one sort, and the costliest of them. */
typedef struct total {
    double seconds, most;
    const px_mpi_use *costliest;
} total;

static double spread_of(const costs *state, const px_mpi_use *use) {
    bool everywhere = use->sum.ranks == 0 || use->sum.ranks >= state->ranks;
    double spread = use->sum.time - (everywhere ? use->sum.least * state->ranks : 0);
    return fmax(spread, 0) / PX_NANO;
}

static double own_cost(const costs *state, const px_mpi_use *use) {
    return use->sum.time / PX_NANO - state->waited * spread_of(state, use);
}

static void enter(total *sum, const px_mpi_use *use, double seconds) {
    sum->seconds += seconds;
    if (!sum->costliest || seconds > sum->most)
        *sum = (total){sum->seconds, seconds, use};
}

static px_length_rule rule_of(const costs *state, const px_mpi_use *use) {
    return px_length_rule_of(use->function, fmax(state->summary->process_count, state->ranks));
}

/* The bins go by the length as counted, so they miss small messages that count many times. */
static void add_messages(const costs *state, messages *sum, const px_mpi_use *use) {
    double calls = (double)use->sum.calls, bytes = (double)use->sum.bytes / rule_of(state, use).copies;
    sum->calls += calls;
    sum->small += fmax((double)use->sum.bins[0], calls - bytes / SMALL_BYTES);
    sum->bytes += bytes;
    sum->counted += (double)use->sum.bytes;
}

/* MPI_Wait has the time of messages whose sizes other functions have. */
static messages messages_of(const costs *state, const px_mpi_use *use) {
    messages own = {0};
    if (use->sum.bytes > 0 || use->kind == PX_MPI_COLLECTIVE)
        add_messages(state, &own, use);
    return use->sum.bytes == 0 && use->kind == PX_MPI_AWAIT ? state->sent : own;
}

static sort sort_of(const costs *state, const px_mpi_use *use) {
    const px_limits *limits = &state->summary->limits;
    messages its = messages_of(state, use);
    double seconds = own_cost(state, use);
    if (use->kind == PX_MPI_STARTUP)
        return STARTUP;
    if (use->kind == PX_MPI_FILE || use->kind == PX_MPI_SETUP)
        return use->kind == PX_MPI_FILE ? FILES : SETUP;
    if (its.bytes > limits->large_message_bytes * its.calls &&
        its.counted > limits->least_transfer_rate * seconds)
        return LARGE;
    bool many = its.small >= limits->many_messages * state->ranks && 2 * its.small > its.calls;
    if (!many || seconds >= limits->longest_latency_seconds * its.calls)
        return UNEXPLAINED;
    return use->kind == PX_MPI_COLLECTIVE && its.bytes == 0 ? BARRIERS : SMALL;
}

static void state_imbalance(costs *state, size_t region, px_facts *facts) {
    const proffx_table *job = state->summary->job;
    double useful = px_cell(job, "useful_time", region);
    double imbalance = useful * (100 / px_cell(job, "load_balance", region) - 1);
    total all = {.costliest = state->first}, collective = all;
    for (const px_mpi_use *use = state->first; use < state->end; use++) {
        enter(&all, use, spread_of(state, use));
        enter(&collective, use, use->kind == PX_MPI_COLLECTIVE ? spread_of(state, use) : 0);
    }
    if (!all.costliest || !collective.costliest)
        return;
    /* Ranks that leave the region at different times wait elsewhere. */
    double awaited = isnan(imbalance) ? 0 : fmin(imbalance, all.seconds);
    state->waited = all.seconds > 0 ? awaited / all.seconds : 0;
    px_facts_set(facts, "imbalance_loss",
                 100 * imbalance / (useful + imbalance + px_cell(job, "mpi_time", region) - awaited));
    px_facts_set(facts, "awaited_share", imbalance > 0 ? 100 * awaited / imbalance : 0);
    px_facts_set(facts, "collective_share", all.seconds > 0 ? 100 * collective.seconds / all.seconds : 0);
    px_facts_name(facts, "waiting_call", all.costliest->function);
    px_facts_name(facts, "waiting_collective", collective.costliest->function);
}

static void state_largest(const costs *state, const total *largest, px_facts *facts) {
    messages its = messages_of(state, largest->costliest);
    px_facts_name(facts, "mpi_call", largest->costliest->function);
    px_facts_set(facts, "mpi_call_percent", 100 * largest->costliest->sum.time / PX_NANO / state->time);
    px_facts_count(facts, "small_messages", its.small / state->ranks);
    px_facts_count(facts, "message_kib", its.bytes / its.calls / 1024);
    px_facts_name(facts, "message_basis", rule_of(state, largest->costliest).words);
    px_facts_set(facts, "call_microseconds", 1e6 * largest->most / its.calls);
}

static void state_sorts(const costs *state, px_facts *facts) {
    static const char *const names[SORT_COUNT] = {
        "small_message_share", "large_message_share", "startup_share",    "mpi_barrier_share",
        "mpi_file_share",      "mpi_setup_share",     "unexplained_share"};
    total totals[SORT_COUNT] = {0}, *largest = totals;
    double all = 0;
    for (const px_mpi_use *use = state->first; use < state->end; use++) {
        /* What a rank spends in start-up beyond the least of any is a wait, if only for a late launch. */
        double wait = use->kind == PX_MPI_STARTUP ? (1 - state->waited) * spread_of(state, use) : 0;
        enter(&totals[sort_of(state, use)], use, own_cost(state, use) - wait);
        if (wait > 0)
            enter(&totals[UNEXPLAINED], use, wait);
        all += own_cost(state, use);
    }
    for (size_t i = 0; i < SORT_COUNT; i++) {
        px_facts_set(facts, names[i], all > 0 ? 100 * totals[i].seconds / all : 0);
        largest = totals[i].seconds > largest->seconds || !largest->costliest ? &totals[i] : largest;
    }
    px_facts_set(facts, "largest_mpi_share", all > 0 ? 100 * largest->seconds / all : 0);
    px_facts_set(facts, "communication_loss", 100 * all / state->time);
    px_facts_set(facts, "startup_seconds", totals[STARTUP].seconds / state->ranks);
    state_largest(state, largest, facts);
}

static double excess_of(const costs *state, const px_mpi_use *use) {
    return use->kind == PX_MPI_STARTUP ? 0 : (use->sum.most - use->sum.time / state->ranks) / PX_NANO;
}

/* A rank that collects from all the others is still in MPI when they have left, which no sum over ranks
 * shows. */
static void state_straggler(const costs *state, size_t region, px_facts *facts) {
    const proffx_table *job = state->summary->job;
    double busiest = 100 * px_cell(job, "useful_time", region) / state->ranks /
                     px_cell(job, "load_balance", region),
           longest = 100 * busiest / px_cell(job, "communication_efficiency", region),
           usual = (px_cell(job, "mpi_time", region) - px_cell(job, "mpi_startup", region)) / state->ranks,
           late = longest - busiest - usual;
    total all = {.costliest = state->first};
    for (const px_mpi_use *use = state->first; use < state->end; use++)
        enter(&all, use, excess_of(state, use));
    if (!all.costliest || isnan(late) || all.costliest->sum.most_process == PX_NONE)
        return;
    px_facts_set(facts, "straggler_loss",
                 100 * fmin(late, all.most) / px_cell(job, PX_LONGEST_RANK_TIME, region));
    px_facts_name(facts, "straggler_call", all.costliest->function);
    px_facts_count(facts, "straggler", all.costliest->sum.most_process);
    px_facts_set(facts, "straggler_percent",
                 100 * all.costliest->sum.most / PX_NANO / px_cell(job, PX_LONGEST_RANK_TIME, region));
}

/* Where only the application's averages are printed, no rank's useful time is known. */
static bool is_trusted(const px_summary *summary, size_t region) {
    return px_useful_times(summary, region) || (isnan(px_cell(summary->job, "load_balance", region)) &&
                                                px_cell(summary->job, "mpi_ratio", region) <= 100);
}

void px_state_mpi_facts(const px_summary *summary, size_t region, px_facts *facts) {
    px_span uses = px_mpi_uses_of(summary, region);
    if (summary->mpi.uses && uses.first == uses.end)
        px_facts_set(facts, "communication_loss", 0);
    if (uses.first == uses.end || !is_trusted(summary, region))
        return;
    costs state = {.summary = summary,
                   .first = summary->mpi.uses + uses.first,
                   .end = summary->mpi.uses + uses.end,
                   .ranks = px_cell(summary->job, "mpi_ranks", region),
                   .time = px_cell(summary->job, "rank_time", region)};
    for (const px_mpi_use *use = state.first; use < state.end; use++)
        if (use->kind != PX_MPI_COLLECTIVE && use->kind != PX_MPI_FILE && use->sum.bytes > 0)
            add_messages(&state, &state.sent, use);
    state_imbalance(&state, region, facts);
    state_sorts(&state, facts);
    state_straggler(&state, region, facts);
}
