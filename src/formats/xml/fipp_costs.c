#include "formats/xml/fipp_costs.h"

#include <math.h>

enum { BARRIER, MPI };

static const px_cost no_cost = {PX_NONE, PX_NONE, PX_NONE,     PX_NONE,     PX_NONE,
                                PX_NONE, 0,       PX_NO_COUNT, PX_NO_COUNT, NAN};

proffx_status px_fipp_start_costs(px_walk *walk, const char **attributes) {
    px_fipp_reader *reader = px_fipp_of(walk);
    const px_environment *job = &reader->environment;
    uint32_t process = px_map_get(&job->processes, px_pair(walk->spawn, walk->process));
    (void)attributes;
    /* Where all have one interval, seconds follow from a cost when they are asked for. */
    reader->interval = job->mixed_intervals && process != PX_NONE ? job->intervals[process] : NAN;
    for (size_t by = 0; by < PX_COUNT(reader->first_rows); by++)
        reader->first_rows[by] = reader->printed->samples.costs[by].row_count;
    return PROFFX_OK;
}

static proffx_status read_word(px_walk *walk, const char **attributes, const char *name, uint32_t *word) {
    px_field text = px_walk_attribute(attributes, name);
    return px_walk_is_missing(text) ? PROFFX_OK : px_fipp_name(walk, text, word);
}

static proffx_status start_row(px_walk *walk, const char **attributes) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_costs *costs = &reader->printed->samples.costs[walk->element->which];
    if (costs->row_count == PX_MAX_PRINTED_ROWS)
        return px_walk_limit(walk, "more rows than the limit of %d", PX_MAX_PRINTED_ROWS);
    if (!PX_RESERVE(costs->rows, costs->row_capacity, costs->row_count + 1))
        return px_no_memory(walk->error);
    px_cost *row = reader->cost = &costs->rows[costs->row_count++];
    *row = no_cost;
    PX_TRY(px_fipp_procedure(walk, attributes, &row->name));
    if (walk->element->which == PROFFX_BY_LINE)
        return px_walk_number(walk, attributes, "line_number", &row->start);
    PX_TRY(px_walk_number(walk, attributes, "start", &row->start));
    return px_walk_number(walk, attributes, "end", &row->end);
}

static proffx_status start_loop(px_walk *walk, const char **attributes) {
    PX_TRY(start_row(walk, attributes));
    px_cost *row = px_fipp_of(walk)->cost;
    PX_TRY(px_walk_number(walk, attributes, "nest", &row->nest));
    PX_TRY(read_word(walk, attributes, "kind", &row->kind));
    return read_word(walk, attributes, "exec", &row->execution);
}

static proffx_status read_base(px_walk *walk, px_field text) {
    return px_walk_count(walk, text, PX_MAX_COST, &px_fipp_of(walk)->cost->cost);
}

static proffx_status read_wait(px_walk *walk, px_field text) {
    px_cost *row = px_fipp_of(walk)->cost;
    return px_walk_is_missing(text) ? PROFFX_OK
                                    : px_walk_count(walk, text, PX_MAX_COST,
                                                    walk->element->which == MPI ? &row->mpi : &row->barrier);
}

static proffx_status end_row(px_walk *walk) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_cost *row = reader->cost;
    uint64_t wait = PX_MAX(px_count_or_zero(row->barrier), px_count_or_zero(row->mpi)),
             *sum = &reader->sums[walk->element->which];
    row->seconds = (double)row->cost * reader->interval / 1000;
    reader->waits_exceed_cost |= wait > row->cost;
    *sum += PX_MAX(row->cost, wait);
    return *sum <= PX_MAX_COST ? PROFFX_OK
                               : px_walk_limit(walk, "the costs add up to more than the limit of 10^15");
}

#define COSTS_OF(row)                                                                                        \
    {row "_base_cost", PX_ONCE, .value = read_base},                                                         \
        {row "_barrier_cost", .value = read_wait, .which = BARRIER}, {                                       \
        row "_mpi_cost", .value = read_wait, .which = MPI                                                    \
    }

static const px_element in_procedure[] = {COSTS_OF("procedure"), {0}}, in_loop[] = {COSTS_OF("loop"), {0}},
                        in_line[] = {COSTS_OF("line"), {0}};

static const px_element procedures[] = {
    {"procedure", PX_ANY_NUMBER, in_procedure, start_row, end_row, .which = PROFFX_BY_PROCEDURE},
    {0},
};

static const px_element loops[] = {
    {"loop", PX_ANY_NUMBER, in_loop, start_loop, end_row, .which = PROFFX_BY_LOOP},
    {0},
};

static const px_element lines[] = {
    {"line", PX_ANY_NUMBER, in_line, start_row, end_row, .which = PROFFX_BY_LINE},
    {0},
};

const px_element px_fipp_cost_elements[] = {
    {"procedures", .children = procedures},
    {"loops", .children = loops},
    {"lines", .children = lines},
    {0},
};

/* A row without a barrier or MPI cost, beside rows that have one, has none. */
static uint64_t add_waits(uint64_t a, uint64_t b) {
    return a == PX_NO_COUNT ? b : a + px_count_or_zero(b);
}

static void add_cost(px_cost *sum, const px_cost *row) {
    sum->seconds = sum->cost ? sum->seconds + row->seconds : row->seconds;
    sum->cost += row->cost;
    sum->barrier = add_waits(sum->barrier, row->barrier);
    sum->mpi = add_waits(sum->mpi, row->mpi);
}

static bool add_block(px_costs *costs, px_cost_block block) {
    if (!PX_RESERVE(costs->blocks, costs->block_capacity, costs->block_count + 1))
        return false;
    costs->blocks[costs->block_count++] = block;
    return true;
}

/* Each sample falls in a procedure but not in a loop, so the procedures give the total of all three tables.
 */
proffx_status px_fipp_end_costs(px_walk *walk) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_costs *costs = reader->printed->samples.costs;
    px_cost total = no_cost;
    for (size_t i = reader->first_rows[PROFFX_BY_PROCEDURE]; i < costs[PROFFX_BY_PROCEDURE].row_count; i++)
        add_cost(&total, &costs[PROFFX_BY_PROCEDURE].rows[i]);
    for (size_t by = 0; by < PX_COUNT(reader->first_rows); by++) {
        size_t first = reader->first_rows[by], count = costs[by].row_count - first;
        if ((total.cost || count) &&
            !add_block(&costs[by], (px_cost_block){reader->scope, total, first, count, 0}))
            return px_no_memory(walk->error);
    }
    return PROFFX_OK;
}

static bool same_place(const px_cost *a, const px_cost *b) {
    return a->name == b->name && a->start == b->start && a->end == b->end && a->nest == b->nest &&
           a->kind == b->kind && a->execution == b->execution;
}

/* Adds a row to its like in the block that is being made, or as the first of its kind. */
static bool merge_row(px_costs *costs, px_map *places, px_cost row) {
    uint64_t key = px_mix(px_pair(row.name, row.nest)) ^ px_pair(row.start, row.end);
    for (uint32_t index; (index = px_map_get(places, key)) != PX_NONE; key++) {
        if (same_place(&costs->rows[index], &row)) {
            add_cost(&costs->rows[index], &row);
            return true;
        }
    }
    if (!px_map_put(places, key, (uint32_t)costs->row_count) ||
        !PX_RESERVE(costs->rows, costs->row_capacity, costs->row_count + 1))
        return false;
    costs->rows[costs->row_count++] = row;
    return true;
}

static bool add_sum_of_blocks(px_costs *costs, size_t first, size_t end, px_scope scope) {
    px_cost_block sum = {scope, no_cost, costs->row_count, 0, 0};
    px_map places = {0};
    bool sound = true;
    for (const px_cost_block *part = costs->blocks + first; part < costs->blocks + end; part++) {
        add_cost(&sum.total, &part->total);
        for (size_t i = part->first; sound && i < part->first + part->count; i++)
            sound = merge_row(costs, &places, costs->rows[i]);
    }
    px_map_clear(&places);
    sum.count = costs->row_count - sum.first;
    return sound && add_block(costs, sum);
}

/* A process with one thread shares that thread's rows. */
static bool add_process(px_costs *costs, size_t first, size_t end) {
    px_cost_block process = costs->blocks[first];
    process.scope.thread = PX_NONE;
    return end - first == 1 ? add_block(costs, process) : add_sum_of_blocks(costs, first, end, process.scope);
}

static void drop_spawned(px_costs *costs) {
    size_t kept = 0;
    for (size_t i = 0; i < costs->block_count; i++)
        if (!px_fipp_is_spawned(costs->blocks[i].scope))
            costs->blocks[kept++] = costs->blocks[i];
    costs->block_count = kept;
}

bool px_fipp_add_up_costs(px_costs *costs) {
    size_t threads = costs->block_count;
    if (!px_sort_by(costs->blocks, threads, sizeof *costs->blocks, px_key_of_scoped))
        return false;
    for (size_t first = 0, end = 0; first < threads; first = end) {
        while (end < threads && costs->blocks[end].scope.process == costs->blocks[first].scope.process)
            end++;
        if (!add_process(costs, first, end))
            return false;
    }
    if (threads && !add_sum_of_blocks(costs, threads, costs->block_count, PX_APPLICATION))
        return false;
    drop_spawned(costs);
    return true;
}
