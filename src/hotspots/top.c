/* top: the costliest procedures, loops or lines of each selected scope. */
#include "hotspots/sample_caveats.h"
#include "hotspots/sampling.h"

#include "base/memory.h"
#include "table/rows.h"

#include <math.h>
#include <string.h>

typedef struct entry {
    px_cost row;      /* its name is the answer's; see px_sampling */
    uint64_t printed; /* the part of the cost that the table printed; barrier and MPI are of that part */
    uint64_t inclusive;
    size_t order;
    uint32_t open; /* its frames on the stack, so that a recursive call counts once */
} entry;

typedef struct ranking {
    px_sampling sampling;
    const px_costs *costs;
    proffx_level level;
    proffx_by by;
    size_t limit;
    bool all, fold, warned_of_mpi;
    proffx_table *table;

    entry *entries; /* of one scope */
    size_t count, capacity;
    uint32_t *entry_of;      /* by name; PX_NONE between scopes */
    uint32_t *stack, *hosts; /* entries, by depth; one array */
} ranking;

static uint64_t add_known(uint64_t a, uint64_t b) {
    return a == PX_NO_COUNT || b == PX_NO_COUNT ? PX_NO_COUNT : a + b;
}

static uint64_t subtract_known(uint64_t a, uint64_t b) {
    return a == PX_NO_COUNT || b > a ? PX_NO_COUNT : a - b;
}

/* NULL when out of memory. With `merge`, rows of one name share an entry. */
static entry *entry_for(ranking *state, uint32_t printed_name, bool merge) {
    uint32_t name = state->sampling.name_of[printed_name];
    if (merge && state->entry_of[name] != PX_NONE)
        return &state->entries[state->entry_of[name]];
    if (!PX_RESERVE(state->entries, state->capacity, state->count + 1))
        return NULL;
    entry *added = &state->entries[state->count];
    *added = (entry){.row = PX_NO_COST, .order = state->count};
    added->row.name = name;
    state->entry_of[name] = (uint32_t)state->count++;
    return added;
}

static bool add_printed(ranking *state, const px_cost_block *block, bool merge) {
    for (size_t i = block->first; i < block->first + block->count; i++) {
        px_cost row = state->costs->rows[i];
        size_t known = state->count;
        entry *into = entry_for(state, row.name, merge);
        if (!into)
            return false;
        row.name = into->row.name;
        if (state->count == known) {
            row.cost += into->row.cost;
            row.seconds += into->row.seconds;
            row.barrier = add_known(row.barrier, into->row.barrier);
            row.mpi = add_known(row.mpi, into->row.mpi);
            /* Two procedures of one name share no lines; a procedure and its outlined regions do. */
            bool nested = state->fold && row.end != PX_NONE && into->row.end != PX_NONE;
            row.start = nested ? PX_MIN(row.start, into->row.start) : PX_NONE;
            row.end = nested ? PX_MAX(row.end, into->row.end) : PX_NONE;
        }
        into->row = row;
        into->printed = row.cost;
    }
    return true;
}

/* The frame is on top of the stack. Inlined code counts for the procedure that it is compiled into. */
static entry *host_of(const ranking *state, const px_frame *frame) {
    state->hosts[frame->depth] = frame->depth && state->sampling.inlined[frame->name]
                                     ? state->hosts[frame->depth - 1]
                                     : state->stack[frame->depth];
    return &state->entries[state->hosts[frame->depth]];
}

static bool add_graph(ranking *state, const px_graph *graph) {
    size_t depth = 0;
    for (size_t i = graph->first; i < graph->first + graph->count; i++) {
        const px_frame *frame = &state->sampling.samples->frames[i];
        entry *into = entry_for(state, frame->name, true);
        if (!into)
            return false;
        while (depth > frame->depth)
            state->entries[state->stack[--depth]].open--;
        state->stack[depth++] = (uint32_t)(into - state->entries);
        host_of(state, frame)->row.cost += frame->self;
        into->inclusive += into->open++ ? 0 : frame->inclusive;
    }
    while (depth)
        state->entries[state->stack[--depth]].open--;
    return true;
}

/* The graphs' costs replace the table's. What only the table says stays where it covers the same cost. */
static bool add_graphs(ranking *state, px_scope scope) {
    const px_samples *samples = state->sampling.samples;
    size_t count, first = px_graphs_within(samples, scope, &count);
    for (size_t i = 0; i < state->count; i++)
        state->entries[i].row.cost = 0;
    for (size_t i = first; i < first + count; i++)
        if (!add_graph(state, &samples->graphs[i]))
            return false;
    for (size_t i = 0; i < state->count; i++) {
        px_cost *row = &state->entries[i].row;
        if (row->cost != state->entries[i].printed) {
            row->barrier = row->mpi = PX_NO_COUNT;
            row->seconds = NAN;
        }
    }
    return true;
}

/* The cost of such a row is known only if the call graphs have given it an entry. */
static bool add_mpi_only(ranking *state, const px_cost *row, bool merge) {
    size_t known = state->count;
    entry *into = entry_for(state, row->name, merge);
    if (into && state->count > known) {
        uint32_t name = into->row.name;
        into->row = *row;
        into->row.name = name;
        into->inclusive = PX_NO_COUNT;
    } else if (into && !into->printed && !state->fold) {
        into->row.mpi = px_count_or_zero(into->row.mpi) + row->mpi;
    } else if (into) {
        into->row.mpi = add_known(into->row.mpi, row->mpi);
    }
    return into != NULL;
}

static void warn_of_mpi_only(const ranking *state, const px_cost *costliest) {
    px_table_warn(state->table, PX_W_mpi_rows_unlisted,
                  "the report's MPI table has rows that its cost table lacks, such as '%.120s'; "
                  "'proffx top --all' lists them with their MPI cost",
                  state->sampling.samples->names.items[costliest->name].text);
}

static bool add_mpi_table(ranking *state, const px_cost_block *block, bool merge) {
    size_t first = block->first + block->count;
    if (block->mpi_only_count && (!state->all || state->fold) && !state->warned_of_mpi) {
        warn_of_mpi_only(state, &state->costs->rows[first]);
        state->warned_of_mpi = true;
    }
    for (size_t i = first; (state->all || merge) && i < first + block->mpi_only_count; i++)
        if (!add_mpi_only(state, &state->costs->rows[i], merge))
            return false;
    return true;
}

static int compare_entries(const void *a, const void *b) {
    const entry *x = a, *y = b;
    uint64_t left = px_count_or_zero(x->row.cost), right = px_count_or_zero(y->row.cost);
    return left != right ? PX_ORDER(right, left) : PX_ORDER(x->order, y->order);
}

static unsigned variant_of(const ranking *state) {
    return (state->level != PROFFX_LEVEL_APPLICATION ? PX_IF_PER_PROCESS : 0) |
           (state->level == PROFFX_LEVEL_THREAD ? PX_IF_PER_THREAD : 0) | (state->all ? PX_IF_INCLUSIVE : 0) |
           (state->by == PROFFX_BY_LINE ? PX_IF_LINES : PX_IF_LINE_RANGES) |
           (state->by == PROFFX_BY_LOOP ? PX_IF_LOOPS : 0) |
           (state->by == PROFFX_BY_LINE && state->sampling.samples->sampler != PX_BY_FIPP ? PX_IF_FILES : 0);
}

static void set_count(proffx_table *table, px_number_column column, uint64_t count) {
    if (count == PX_NO_COUNT)
        px_set_missing(table, column, PX_MISSING_NOT_PRINTED);
    else
        px_set_count(table, column, count);
}

static void set_number(proffx_table *table, px_number_column column, uint32_t number) {
    set_count(table, column, number == PX_NONE ? PX_NO_COUNT : number);
}

static void set_word(const ranking *state, px_text_column column, uint32_t word) {
    px_set_text(state->table, column,
                word == PX_NONE ? NULL : state->sampling.samples->names.items[word].text);
}

static void set_source(const ranking *state, const px_cost *row) {
    set_number(state->table, PX_TOP.line, row->start);
    set_number(state->table, PX_TOP.start_line, row->start);
    set_number(state->table, PX_TOP.end_line, row->end);
    set_number(state->table, PX_TOP.nest, row->nest);
    set_word(state, PX_TOP.file, row->kind);
    set_word(state, PX_TOP.kind, row->kind);
    set_word(state, PX_TOP.execution, row->execution);
}

static void set_cost(const ranking *state, const px_cost_block *block, const px_cost *row) {
    proffx_table *table = state->table;
    set_count(table, PX_TOP.cost, row->cost);
    if (row->cost == PX_NO_COUNT) {
        px_set_missing(table, PX_TOP.percent, PX_MISSING_NOT_PRINTED);
        px_set_missing(table, PX_TOP.seconds, PX_MISSING_NOT_PRINTED);
        return;
    }
    px_set_real(table, PX_TOP.percent,
                block->total.cost ? 100 * (double)row->cost / (double)block->total.cost : NAN);
    px_set_real(table, PX_TOP.seconds,
                isnan(row->seconds) ? px_cost_seconds(state->sampling.samples, row->cost) : row->seconds);
}

static void put_row(const ranking *state, const px_cost_block *block, const char *name, const px_cost *row,
                    uint64_t inclusive) {
    proffx_table *table = state->table;
    px_add_row(table);
    px_set_id(table, PX_TOP.process, block->scope.process);
    px_set_id(table, PX_TOP.thread, block->scope.thread);
    px_set_text(table, PX_TOP.name, name);
    set_cost(state, block, row);
    set_count(table, PX_TOP.inclusive, inclusive);
    set_count(table, PX_TOP.barrier, row->barrier);
    set_count(table, PX_TOP.mpi, row->mpi);
    set_source(state, row);
}

static void put_entries(ranking *state, const px_cost_block *block, bool from_graph) {
    const px_sampling *sampling = &state->sampling;
    uint32_t root = from_graph ? sampling->name_of[sampling->samples->unknown_stack] : PX_NONE;
    size_t left = state->limit ? state->limit : state->all ? SIZE_MAX : block->count;
    px_cost rest = PX_NO_COST;
    rest.cost = block->total.cost;
    rest.barrier = block->total.barrier;
    rest.mpi = block->total.mpi;
    px_sort(state->entries, state->count, sizeof *state->entries, compare_entries);
    for (size_t i = 0; i < state->count; i++) {
        const px_cost *row = &state->entries[i].row;
        state->entry_of[row->name] = PX_NONE;
        if (left == 0 || row->name == root ||
            (!state->all && (row->cost == PX_NO_COUNT || (from_graph && row->cost == 0))))
            continue;
        left--;
        put_row(state, block, px_sampling_name(sampling, row->name), row,
                from_graph ? state->entries[i].inclusive : PX_NO_COUNT);
        rest.cost = subtract_known(rest.cost, px_count_or_zero(row->cost));
        rest.barrier = subtract_known(rest.barrier, row->barrier);
        rest.mpi = subtract_known(rest.mpi, row->mpi);
    }
    if (rest.cost && rest.cost != PX_NO_COUNT && !state->costs->of_costliest_thread)
        put_row(state, block, PX_NOT_ITEMISED, &rest, PX_NO_COUNT);
}

static bool rank_block(ranking *state, const px_cost_block *block) {
    bool procedures = state->by == PROFFX_BY_PROCEDURE,
         wants_graph = procedures && (state->all || state->fold);
    /* Graphs of only some processes would make each procedure look cheaper than it is. */
    bool from_graph = wants_graph && !state->costs->of_costliest_thread && block->total.cost &&
                      px_graph_cost(state->sampling.samples, block->scope) == block->total.cost;
    state->count = 0;
    bool merge = from_graph || (procedures && state->fold);
    if (!add_printed(state, block, merge) || (from_graph && !add_graphs(state, block->scope)) ||
        !add_mpi_table(state, block, merge))
        return false;
    if (wants_graph && !from_graph && state->sampling.samples->graph_count)
        px_table_warn(state->table, PX_W_graph_mismatch,
                      "the call graphs do not cover the same cost as the table, as when only some "
                      "processes are printed, so only the table's rows are used");
    else if (wants_graph && !from_graph && (state->all || state->sampling.samples->sampler == PX_BY_FIPP))
        px_table_warn(state->table, PX_W_no_call_graph, "%s",
                      px_remedies_of[state->sampling.samples->sampler].no_inclusive);
    put_entries(state, block, from_graph);
    return true;
}

static proffx_status rank(ranking *state, const proffx_query *query, proffx_error *error) {
    static const char *const names[] = {"procedure", "loop", "line"};
    static const char *const levels[] = {"", "application", "process", "thread"};
    const px_samples *samples = state->sampling.samples;
    size_t name_count = samples->names.count + state->sampling.more.count, blocks = 0;
    state->costs = &state->sampling.samples->costs[state->by];
    if (state->costs->block_count == 0)
        return px_fail(error, PROFFX_ERROR_LACKING, "%s",
                       px_remedies_of[samples->sampler].no_costs[state->by]);
    state->entry_of = px_array(name_count, sizeof *state->entry_of);
    state->stack = px_array(PX_MAX_CALL_DEPTH + 1, 2 * sizeof *state->stack);
    if (!state->entry_of || !state->stack)
        return px_no_memory(error);
    state->hosts = state->stack + PX_MAX_CALL_DEPTH + 1;
    memset(state->entry_of, 0xff, name_count * sizeof *state->entry_of);
    uint64_t most_samples = 0;
    px_table_declare(state->table, &PX_TOP.schema, variant_of(state));
    px_label_costs(state->table, samples, PX_TOP.cost);
    px_label_costs(state->table, samples, PX_TOP.inclusive);
    for (size_t i = 0; i < state->costs->block_count; i++) {
        if (!px_scope_is_selected(state->costs->blocks[i].scope, query, state->level))
            continue;
        if (!rank_block(state, &state->costs->blocks[i]))
            return px_no_memory(error);
        blocks++;
        most_samples = PX_MAX(most_samples, state->costs->blocks[i].total.cost);
    }
    if (blocks)
        px_warn_of_few_samples(state->table, samples->sampler, px_cost_samples(samples, most_samples));
    px_warn_of_namesakes(state->table, state->sampling.samples);
    const px_cost_block *whole = px_costs_find(state->costs, PX_APPLICATION);
    px_table_set_text_attribute(state->table, "level", levels[state->level]);
    px_table_set_text_attribute(state->table, "by", names[state->by]);
    px_table_set_number_attribute(state->table, "total_cost", whole ? (double)whole->total.cost : NAN);
    px_table_set_number_attribute(state->table, "sample_ms", state->sampling.samples->sample_ms);
    if (blocks == 0)
        px_table_warn(state->table, PX_W_nothing_selected,
                      "the profile has no costs for the selection; a thread without samples has none");
    if (state->costs->of_costliest_thread)
        px_table_warn(state->table, PX_W_costliest_thread,
                      "each cost is that of one thread, the costliest (fipppx -bmax), so the rows "
                      "do not add up to a total");
    if (state->all && state->by != PROFFX_BY_PROCEDURE)
        px_table_warn(state->table, PX_W_no_call_graph,
                      "a call graph holds procedures only, so only the printed %ss are given",
                      names[state->by]);
    return PROFFX_OK;
}

proffx_status proffx_top(const proffx_profile *profile, const proffx_query *query, proffx_by by, size_t limit,
                         unsigned flags, proffx_table **table, proffx_error *error) {
    *table = NULL;
    if ((unsigned)by > PROFFX_BY_LINE)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "'by' is none of the constants");
    query = px_query_or_default(query);
    ranking state = {.level = px_query_level(query, PROFFX_LEVEL_APPLICATION),
                     .by = by,
                     .limit = limit,
                     .all = flags & PROFFX_ALL,
                     .fold = flags & PROFFX_FOLD_OUTLINED,
                     .table = px_table_new(PX_TOP.schema.kind)};
    px_table_warn_all(state.table, &profile->warnings);
    proffx_status status = px_sampling_open(&state.sampling, profile, query, state.level, flags, error);
    if (status == PROFFX_OK)
        status = rank(&state, query, error);
    px_sampling_clear(&state.sampling);
    free(state.entries);
    free(state.entry_of);
    free(state.stack);
    return px_table_finish(state.table, status, table, error);
}
