#include "query/evaluate/mpi_values.h"

#include "base/memory.h"
#include "profile/mpi.h"
#include "query/bind/builtins.h"

#include <math.h>

/* One input over the ranks of one row. Times are in nanoseconds. */
typedef struct tally {
    px_input_spec spec;
    double least_startup; /* of any rank in the region */
    double time;
    px_i128 count;
    size_t ranks;
    uint8_t missing;
} tally;

static const px_mpi_rank no_calls;

/* What a rank spends in MPI_Init or MPI_Finalize beyond the least of any rank is a wait for that one. */
static double least_startup(const px_mpi *mpi, const px_region *like) {
    px_mpi_sums sums = mpi && like ? px_mpi_find_sums(mpi, like, PX_NONE) : (px_mpi_sums){0};
    double least = 0;
    for (const px_mpi_sum *sum = sums.first; sum != sums.end; sum++)
        least += px_mpi_kind_of(mpi->functions.items[sum->function].text) == PX_MPI_STARTUP ? sum->least : 0;
    return least;
}

static bool minds_startup(px_input_spec spec) {
    return spec.column == PX_BUILTIN_MPI_STARTUP || spec.column == PX_BUILTIN_RUNNING_TIME;
}

static double time_of(px_builtin_kind kind, const px_mpi_rank *calls, double elapsed, double startup) {
    return kind == PX_BUILTIN_MPI_TIME       ? calls->time
           : kind == PX_BUILTIN_MPI_WAIT     ? calls->wait
           : kind == PX_BUILTIN_MPI_STARTUP  ? startup
           : kind == PX_BUILTIN_RANK_TIME    ? elapsed
           : kind == PX_BUILTIN_USEFUL_TIME  ? elapsed - calls->time
           : kind == PX_BUILTIN_RUNNING_TIME ? elapsed - startup
                                             : 0;
}

/* `calls` may be NULL, and `elapsed` NaN. */
static inline void add_rank(tally *total, const px_mpi_rank *calls, double elapsed) {
    px_builtin_kind kind = (px_builtin_kind)total->spec.column;
    calls = calls ? calls : &no_calls;
    double time = time_of(kind, calls, elapsed, PX_MIN(calls->startup, total->least_startup));
    uint64_t count = kind == PX_BUILTIN_MPI_CALLS   ? calls->calls
                     : kind == PX_BUILTIN_MPI_BYTES ? calls->bytes
                                                    : 1;
    bool adds = total->spec.reduction == PX_SUM || total->ranks == 0;
    total->time = adds ? total->time + time : PX_MAX(total->time, time);
    total->count = adds ? total->count + count : PX_MAX(total->count, (px_i128)count);
    total->missing |= isnan(time) ? PX_MISSING_NO_VALUE : 0;
    total->ranks++;
}

/* The longest time of a rank's threads, in ticks; NaN if the file gives none. A folded run has it ready, and
 * its answers are of whole ranks. */
static double longest_ticks(const px_rows *rows, int column, const uint32_t *member, const uint32_t *end) {
    const px_packed *folded = rows->folds.counts[PX_FOLD_LARGESTS][column];
    if (folded)
        return (double)px_packed_at(folded, rows->fold[*member]);
    double longest = 0;
    for (; member < end; member++) {
        double ticks = rows->missing && rows->missing[*member] >> column & 1
                           ? NAN
                           : (double)px_rows_count(rows, column, *member);
        longest = ticks > longest || isnan(ticks) ? ticks : longest;
    }
    return longest;
}

static void add_counted_ranks(const px_reducer *reducer, size_t key, const px_region *region, tally *total) {
    const px_grouping *grouping = reducer->grouping;
    size_t run = total->spec.run;
    const px_header *header = &reducer->profile->runs[run].input.header;
    const px_rows *rows = reducer->view->rows[run];
    const px_membership *membership = &grouping->memberships[grouping->shared_with[run]];
    const uint32_t *member = membership->members + membership->start[key],
                   *end = membership->members + membership->start[key + 1];
    double tick = PX_NANO / header->ticks_per_second;
    for (const uint32_t *next = member; member < end; member = next) {
        uint32_t process = rows->process[*member];
        while (next < end && rows->process[*next] == process)
            next++;
        add_rank(total, px_mpi_find_rank(reducer->view->mpi[run], region, process),
                 longest_ticks(rows, header->time_column, member, next) * tick);
    }
    total->missing |= total->ranks ? 0 : PX_MISSING_NO_ROW;
}

/* Only the main thread calls MPI, so a process's samples there are its time. False if they are not printed.
 */
static bool find_sampled(const px_printed *printed, px_scope scope, px_mpi_rank *calls) {
    const px_cost_block *block = px_costs_find(&printed->samples.costs[PROFFX_BY_PROCEDURE], scope);
    if (!block || block->total.mpi == PX_NO_COUNT)
        return false;
    calls->time = px_cost_seconds(&printed->samples, block->total.mpi) * PX_NANO;
    return true;
}

static bool find_printed(const px_printed *printed, const px_figures *row, px_mpi_rank *calls) {
    if (printed->sampled)
        return find_sampled(printed, row->scope, calls);
    const px_region *region = px_mpi_find_region(printed->mpi, &printed->regions[row->region]);
    const px_mpi_rank *found = px_mpi_find_rank(printed->mpi, region, row->scope.process);
    *calls = found ? *found : no_calls;
    return px_map_get(&printed->mpi_processes, row->scope.process) != PX_NONE;
}

static void add_printed_rank(const px_printed *printed, const px_figures *row, tally *total) {
    px_mpi_rank calls = no_calls;
    total->missing |= find_printed(printed, row, &calls) ? 0 : PX_MISSING_NOT_PRINTED;
    add_rank(total, &calls, row->reals[PX_FIGURE_ELAPSED] * PX_NANO);
}

static bool add_up_averages(const px_mpi *mpi, const px_region *like, px_mpi_rank *calls) {
    px_mpi_sums sums = mpi ? px_mpi_find_sums(mpi, like, PX_NONE) : (px_mpi_sums){0};
    for (const px_mpi_sum *sum = sums.first; sum != sums.end; sum++) {
        calls->time += sum->time;
        calls->wait += sum->wait;
        calls->startup +=
            px_mpi_kind_of(mpi->functions.items[sum->function].text) == PX_MPI_STARTUP ? sum->time : 0;
        calls->calls += sum->calls;
        calls->bytes += sum->bytes;
    }
    return mpi != NULL;
}

/* With ranks left out, the application's own figures give the sums. Of the largest values they give only the
 * time's. */
static void add_whole_job(const px_printed *printed, const px_figures *row, tally *total) {
    px_mpi_rank calls = no_calls;
    px_builtin_kind kind = (px_builtin_kind)total->spec.column;
    bool known = printed->sampled
                     ? find_sampled(printed, PX_APPLICATION, &calls)
                     : add_up_averages(printed->mpi_averages, &printed->regions[row->region], &calls);
    double elapsed = row->reals[PX_FIGURE_ELAPSED_MEAN] * (double)printed->covered_processes;
    if (total->spec.reduction == PX_LARGEST) {
        known &= kind == PX_BUILTIN_RANK_TIME || kind == PX_BUILTIN_RUNNING_TIME;
        elapsed = row->reals[PX_FIGURE_ELAPSED];
    } else {
        total->least_startup *= (double)printed->covered_processes;
    }
    add_rank(total, &calls, elapsed * PX_NANO);
    total->count = kind == PX_BUILTIN_MPI_RANKS ? (px_i128)printed->covered_processes : total->count;
    total->missing = known && !total->missing ? 0 : PX_MISSING_NOT_PRINTED;
}

static bool prints_every_rank(const px_printed *printed) {
    return (printed->sampled ? printed->process_id_count : printed->mpi_processes.count) >=
           printed->covered_processes;
}

/* A region's processes follow its application's row. */
static void add_printed_ranks(const px_reducer *reducer, size_t key, tally *total) {
    const px_printed *printed = px_profile_printed(reducer->profile);
    const px_figures *row = &printed->figures[reducer->grouping->picked[key]];
    total->least_startup = least_startup(printed->mpi_averages ? printed->mpi_averages : printed->mpi,
                                         &printed->regions[row->region]);
    if (row->scope.process != PX_NONE) {
        add_printed_rank(printed, row, total);
        return;
    }
    tally ranks = *total;
    for (const px_figures *part = row + 1;
         part < printed->figures + printed->figure_count && part->region == row->region; part++)
        if (px_scope_level(part->scope) == PROFFX_LEVEL_PROCESS)
            add_printed_rank(printed, part, &ranks);
    if (prints_every_rank(printed) && ranks.ranks && !ranks.missing)
        *total = ranks;
    else
        add_whole_job(printed, row, total);
}

void px_fill_mpi(px_reducer *reducer, const px_step *step, size_t count, px_register *out) {
    const px_key *keys = reducer->grouping->keys + reducer->first_row;
    px_input_spec spec = px_input_spec_of(step);
    const px_region *region = NULL;
    double startup = 0;
    for (size_t i = 0; i < count; i++) {
        tally total = {.spec = spec};
        if (px_profile_printed(reducer->profile)) {
            add_printed_ranks(reducer, reducer->first_row + i, &total);
        } else {
            if (i == 0 || keys[i].region != keys[i - 1].region) {
                region = px_mpi_find_region(reducer->view->mpi[spec.run],
                                            &reducer->grouping->regions[keys[i].region]);
                startup = minds_startup(spec) ? least_startup(reducer->view->mpi[spec.run], region) : 0;
            }
            total.least_startup = startup;
            add_counted_ranks(reducer, reducer->first_row + i, region, &total);
        }
        out->missing[i] = total.missing;
        if (step->real)
            out->reals[i] = total.missing ? 0 : total.time / PX_NANO;
        else
            out->integers[i] = total.missing ? 0 : total.count;
    }
}

static bool is_selected(const void *processes, uint32_t process) {
    return px_id_list_has(processes, process);
}

void px_wish_mpi_inputs(const proffx_cursor *cursor, const proffx_query *query, px_mpi_wish *wish) {
    px_input_spec spec;
    wish->keeps = query->mpi_by_process ? is_selected : NULL;
    wish->context = &query->processes;
    for (size_t next = 0; px_next_input(cursor, &next, &spec);)
        if (spec.part == PX_PART_MPI && spec.run < cursor->profile->run_count)
            wish->runs[spec.run] = true;
}

void px_note_mpi_caveats(const proffx_cursor *cursor) {
    const px_printed *printed = px_profile_printed(cursor->profile);
    px_input_spec spec;
    bool reads = false;
    for (size_t next = 0; px_next_input(cursor, &next, &spec);)
        reads |= spec.part == PX_PART_MPI;
    if (reads && printed->sampled) {
        px_table_set_text_attribute(cursor->notes, "mpi", "estimated");
        px_table_warn(cursor->notes, PX_W_mpi_estimated,
                      "MPI times and efficiencies are estimates from samples; fapp measures them");
    }
    if (reads && !prints_every_rank(printed) && cursor->level == PROFFX_LEVEL_APPLICATION)
        px_table_warn(cursor->notes, PX_W_processes_unprinted,
                      "the report prints only some processes, so the application's MPI figures are from its "
                      "own rows, and the load balance is unknown; -p all prints every process");
}
