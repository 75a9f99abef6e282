#include "formats/xml/fipp_figures.h"

#include <math.h>

static px_figures no_figures(px_scope scope) {
    px_draft_figures draft;
    px_draft_figures_init(&draft, 0, scope);
    return draft.row;
}

proffx_status px_fipp_start_figures(px_walk *walk, const char **attributes) {
    px_fipp_reader *reader = px_fipp_of(walk);
    uint32_t index = px_map_number(&reader->figures_of, px_scope_key(reader->scope));
    (void)attributes;
    if (index == PX_NONE || !PX_RESERVE(reader->figures, reader->figure_capacity, (size_t)index + 1))
        return px_no_memory(walk->error);
    if (index == reader->figure_count)
        reader->figures[reader->figure_count++] = no_figures(reader->scope);
    reader->row = &reader->figures[index];
    return PROFFX_OK;
}

static proffx_status read_real(px_walk *walk, px_field text) {
    return px_walk_real(walk, text, &px_fipp_of(walk)->row->reals[walk->element->which]);
}

static proffx_status read_count(px_walk *walk, px_field text) {
    uint64_t *count = &px_fipp_of(walk)->row->counts[walk->element->which];
    return px_walk_is_missing(text) ? PROFFX_OK : px_walk_count(walk, text, PX_NO_COUNT - 1, count);
}

const px_element px_fipp_time_elements[] = {
    {"elapsed", .value = read_real, .which = PX_FIGURE_ELAPSED, .unit = "s"},
    {"user", .value = read_real, .which = PX_FIGURE_USER, .unit = "s"},
    {"system", .value = read_real, .which = PX_FIGURE_SYSTEM, .unit = "s"},
    {0},
};

const px_element px_fipp_cpupa_elements[] = {
    {"execution_time", .value = read_real, .which = PX_FIGURE_MONITOR_TIME, .unit = "s"},
    {"gflops", .value = read_real, .which = PX_FIGURE_GFLOPS},
    {"floating_point_peak_ratio", .value = read_real, .which = PX_FIGURE_PEAK, .unit = "%"},
    {"mem_throughput", .value = read_real, .which = PX_FIGURE_MEMORY, .unit = "GB/s"},
    {"mem_throughput_peak_ratio", .value = read_real, .which = PX_FIGURE_MEMORY_PEAK, .unit = "%"},
    {"effective_instruction", .value = read_count, .which = PX_FIGURE_INSTRUCTIONS},
    {"floating_point_operation", .value = read_count, .which = PX_FIGURE_FLOP},
    {"simd_inst_rate", .value = read_real, .which = PX_FIGURE_SIMD, .unit = "%"},
    {"sve_operation_rate", .value = read_real, .which = PX_FIGURE_SVE, .unit = "%"},
    {"ipc", .value = read_real, .which = PX_FIGURE_IPC},
    {"gips", .value = read_real, .which = PX_FIGURE_GIPS},
    {0},
};

typedef struct team {
    const px_figures *first, *end;
} team;

#define EACH_THREAD(thread, of) for (const px_figures *(thread) = (of).first; (thread) < (of).end; (thread)++)

/* Each of these is missing unless all the threads give what it needs. */

static double value_of(const px_figures *row, px_figure figure) {
    if ((int)figure >= PX_WHOLE_FIGURES)
        return row->reals[figure];
    return row->counts[figure] == PX_NO_COUNT ? NAN : (double)row->counts[figure];
}

static double longest(team of, px_figure time) {
    double most = 0;
    EACH_THREAD(thread, of) {
        most = isnan(most) || most > thread->reals[time] ? most : thread->reals[time];
    }
    return most;
}

static double sum(team of, px_figure figure) {
    double total = 0;
    EACH_THREAD(thread, of) {
        total += value_of(thread, figure);
    }
    return total;
}

/* A thread that did nothing needs no rate. */
static double weighted_sum(team of, px_figure figure, px_figure weight) {
    double total = 0;
    EACH_THREAD(thread, of) {
        total += value_of(thread, weight) == 0 ? 0 : thread->reals[figure] * value_of(thread, weight);
    }
    return total;
}

static uint64_t sum_of_counts(team of, px_figure figure) {
    uint64_t total = 0;
    EACH_THREAD(thread, of) {
        if (thread->counts[figure] >= PX_NO_COUNT - total)
            return PX_NO_COUNT;
        total += thread->counts[figure];
    }
    return total;
}

static double cycles(team of) {
    double total = 0;
    EACH_THREAD(thread, of) {
        double instructions = value_of(thread, PX_FIGURE_INSTRUCTIONS);
        total += instructions == 0 ? 0 : instructions / thread->reals[PX_FIGURE_IPC];
    }
    return isfinite(total) ? total : NAN;
}

/* All the work over the slowest thread's time, as in fipp's text. */
static double rate(team of, px_figure figure) {
    return weighted_sum(of, figure, PX_FIGURE_MONITOR_TIME) / longest(of, PX_FIGURE_MONITOR_TIME);
}

/* Counts have all their digits, and rates only a few. */
static double billions_a_second(team of, px_figure count, px_figure otherwise) {
    double exact = sum(of, count) / 1e9 / longest(of, PX_FIGURE_MONITOR_TIME);
    return isnan(exact) ? rate(of, otherwise) : exact;
}

static double share(team of, px_figure figure, px_figure count) {
    return sum(of, count) == 0 ? longest(of, figure) : weighted_sum(of, figure, count) / sum(of, count);
}

/* A thread's ratio to the peak of operations is of its own core. */
static px_figures add_up(team of, px_scope scope) {
    px_figures row = of.end - of.first == 1 ? *of.first : no_figures(scope);
    row.scope = scope;
    if (of.end - of.first == 1)
        return row;
    row.counts[PX_FIGURE_FLOP] = sum_of_counts(of, PX_FIGURE_FLOP);
    row.counts[PX_FIGURE_INSTRUCTIONS] = sum_of_counts(of, PX_FIGURE_INSTRUCTIONS);
    row.reals[PX_FIGURE_ELAPSED] = longest(of, PX_FIGURE_ELAPSED);
    row.reals[PX_FIGURE_MONITOR_TIME] = longest(of, PX_FIGURE_MONITOR_TIME);
    row.reals[PX_FIGURE_USER] = sum(of, PX_FIGURE_USER);
    row.reals[PX_FIGURE_SYSTEM] = sum(of, PX_FIGURE_SYSTEM);
    row.reals[PX_FIGURE_GFLOPS] = billions_a_second(of, PX_FIGURE_FLOP, PX_FIGURE_GFLOPS);
    row.reals[PX_FIGURE_GIPS] = billions_a_second(of, PX_FIGURE_INSTRUCTIONS, PX_FIGURE_GIPS);
    row.reals[PX_FIGURE_MEMORY] = rate(of, PX_FIGURE_MEMORY);
    row.reals[PX_FIGURE_PEAK] = rate(of, PX_FIGURE_PEAK) / (double)(of.end - of.first);
    row.reals[PX_FIGURE_SIMD] = share(of, PX_FIGURE_SIMD, PX_FIGURE_INSTRUCTIONS);
    row.reals[PX_FIGURE_SVE] = share(of, PX_FIGURE_SVE, PX_FIGURE_FLOP);
    row.reals[PX_FIGURE_IPC] = sum(of, PX_FIGURE_INSTRUCTIONS) / cycles(of);
    return row;
}

static int compare_rows(const void *a, const void *b) {
    return px_compare_scopes(&((const px_figures *)a)->scope, &((const px_figures *)b)->scope);
}

static void add_draft(px_draft_figures *drafts, size_t *count, px_figures row) {
    px_draft_figures_init(&drafts[*count], 0, row.scope);
    drafts[(*count)++].row = row;
}

static void add_process(const px_printed *printed, team threads, px_draft_figures *drafts, size_t *count) {
    add_draft(drafts, count, add_up(threads, (px_scope){threads.first->scope.process, PX_NONE}));
    if (threads.end - threads.first == 1 && px_fipp_is_implied(printed, threads.first->scope))
        return;
    EACH_THREAD(thread, threads) {
        add_draft(drafts, count, *thread);
    }
}

bool px_fipp_add_up_figures(px_fipp_reader *reader, px_draft_figures **drafts, size_t *count) {
    *count = 0;
    *drafts = px_array(2 * reader->figure_count + 1, sizeof **drafts);
    if (!*drafts || reader->figure_count == 0)
        return *drafts != NULL;
    px_sort(reader->figures, reader->figure_count, sizeof *reader->figures, compare_rows);
    team all = {reader->figures, reader->figures + reader->figure_count};
    add_draft(*drafts, count, add_up(all, PX_APPLICATION));
    for (team own = {all.first, all.first}; own.end < all.end && !px_fipp_is_spawned(own.end->scope);) {
        for (own.first = own.end; own.end < all.end && own.end->scope.process == own.first->scope.process;)
            own.end++;
        add_process(reader->printed, own, *drafts, count);
    }
    free(reader->figures);
    reader->figures = NULL;
    return true;
}
