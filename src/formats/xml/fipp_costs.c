#include "formats/xml/fipp_costs.h"

#include <math.h>

enum { BARRIER, MPI };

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
    *row = PX_NO_COST;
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

/* Each sample falls in a procedure but not in a loop, so the procedures give the total of all three tables.
 */
proffx_status px_fipp_end_costs(px_walk *walk) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_costs *costs = reader->printed->samples.costs;
    px_cost total = PX_NO_COST;
    for (size_t i = reader->first_rows[PROFFX_BY_PROCEDURE]; i < costs[PROFFX_BY_PROCEDURE].row_count; i++)
        px_add_cost(&total, &costs[PROFFX_BY_PROCEDURE].rows[i]);
    for (size_t by = 0; by < PX_COUNT(reader->first_rows); by++) {
        size_t first = reader->first_rows[by], count = costs[by].row_count - first;
        if ((total.cost || count) &&
            !px_costs_add_block(&costs[by], (px_cost_block){reader->scope, total, first, count, 0}))
            return px_no_memory(walk->error);
    }
    return PROFFX_OK;
}

static void drop_spawned(px_costs *costs) {
    size_t kept = 0;
    for (size_t i = 0; i < costs->block_count; i++)
        if (!px_fipp_is_spawned(costs->blocks[i].scope))
            costs->blocks[kept++] = costs->blocks[i];
    costs->block_count = kept;
}

bool px_fipp_add_up_costs(px_costs *costs) {
    if (!px_costs_add_up(costs))
        return false;
    drop_spawned(costs);
    return true;
}
