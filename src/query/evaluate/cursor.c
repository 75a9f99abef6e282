/* get and export: bind the names, load what they need, group the rows, evaluate block by block. */
#include "query/evaluate/cursor.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "query/bind/builtins.h"
#include "query/evaluate/caveats.h"
#include "query/evaluate/disturbance.h"
#include "query/evaluate/mpi_values.h"
#include "query/evaluate/outputs.h"
#include "query/evaluate/provider.h"

#include <math.h>
#include <string.h>

static proffx_status add_output(proffx_cursor *cursor, const char *name, proffx_unit unit,
                                proffx_error *error) {
    size_t index = cursor->names.count;
    if (!PX_RESERVE(cursor->outputs, cursor->output_capacity, index + 1))
        return px_no_memory(error);
    PX_TRY(px_bind(&cursor->binder, name, unit, &cursor->outputs[index], error));
    return px_strings_add_text(&cursor->names, name) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}

static proffx_status add_outputs(proffx_cursor *cursor, const px_strings *names, proffx_unit unit,
                                 proffx_error *error) {
    for (size_t i = 0; i < names->count; i++)
        PX_TRY(add_output(cursor, names->items[i].text, unit, error));
    return PROFFX_OK;
}

static proffx_status bind_named(proffx_cursor *cursor, const char *text, proffx_unit unit,
                                proffx_error *error) {
    px_strings names = {0};
    proffx_status status = px_split_names(text, &names, error);
    if (status == PROFFX_OK)
        status = add_outputs(cursor, &names, unit, error);
    px_strings_clear(&names);
    return status;
}

static proffx_status bind_available_metrics(proffx_cursor *cursor, const px_catalog *catalog,
                                            proffx_unit unit, proffx_error *error) {
    for (const px_symbol *symbol = catalog->symbols;
         catalog->count && symbol < catalog->symbols + catalog->count; symbol++) {
        bool listed = px_strings_find(&cursor->names, symbol->name, strlen(symbol->name)) != PX_NONE;
        if (listed || symbol->kind != PX_METRIC || symbol->traits.hidden ||
            px_binder_find(&cursor->binder, symbol->name) != symbol ||
            !(symbol->from_user || px_provider_of(cursor->profile)->feeds_cpu_metrics ||
              strcmp(symbol->group, PX_MPI_GROUP) == 0))
            continue;
        proffx_error cause;
        proffx_status status = add_output(cursor, symbol->name, unit, &cause);
        if (status == PROFFX_ERROR_LACKING && symbol->from_user)
            px_table_warn(cursor->notes, PX_W_name_left_out, "left out: %s", cause.message);
        else if (status != PROFFX_OK && status != PROFFX_ERROR_LACKING)
            return px_fail(error, status, "%s", cause.message);
    }
    return PROFFX_OK;
}

static proffx_status bind_everything(proffx_cursor *cursor, proffx_unit unit, proffx_error *error) {
    px_strings names = {0};
    bool sound = px_provider_of(cursor->profile)->add_own_names(&cursor->binder, cursor->level, &names);
    proffx_status status = sound ? add_outputs(cursor, &names, unit, error) : px_no_memory(error);
    px_strings_clear(&names);
    PX_TRY(status);
    PX_TRY(bind_available_metrics(cursor, &cursor->profile->catalog, unit, error));
    return bind_available_metrics(cursor, &cursor->binder.defined, unit, error);
}

static proffx_status mark_live(proffx_cursor *cursor, proffx_error *error) {
    free(cursor->live);
    cursor->live = px_zeroed(cursor->binder.program.count, sizeof *cursor->live);
    if (!cursor->live)
        return px_no_memory(error);
    for (size_t i = 0; i < cursor->names.count; i++)
        cursor->live[cursor->outputs[i].step] = cursor->live[cursor->outputs[i].median_step] = true;
    px_program_mark_live(&cursor->binder.program, cursor->live);
    return PROFFX_OK;
}

/* Equal steps are shared, so a name that no timebase affects gets the step it has, and needs no more files.
 */
static proffx_status bind_medians(proffx_cursor *cursor, proffx_unit unit, proffx_error *error) {
    px_binder_retime(&cursor->binder, PROFFX_TIMEBASE_MEDIAN);
    for (size_t i = 0; i < cursor->names.count; i++) {
        px_output output;
        proffx_error cause;
        proffx_status status = px_bind(&cursor->binder, cursor->names.items[i].text, unit, &output, &cause);
        if (status == PROFFX_OK)
            cursor->outputs[i].median_step = output.step;
        else if (status != PROFFX_ERROR_LACKING)
            return px_fail(error, status, "%s", cause.message);
    }
    px_binder_retime(&cursor->binder, PROFFX_TIMEBASE_OWN);
    return mark_live(cursor, error);
}

static proffx_status drop_medians(proffx_cursor *cursor, proffx_error *error) {
    for (size_t i = 0; i < cursor->names.count; i++)
        cursor->outputs[i].median_step = cursor->outputs[i].step;
    px_view_clear(&cursor->view);
    return mark_live(cursor, error);
}

static proffx_status bind_names(proffx_cursor *cursor, const char *names, const proffx_query *query,
                                proffx_error *error) {
    const proffx_profile *profile = cursor->profile;
    proffx_level finest = px_provider_of(profile)->finest_level(profile);
    proffx_level level = cursor->level = px_query_level(query, names ? PROFFX_LEVEL_APPLICATION : finest);
    if ((unsigned)level > PROFFX_LEVEL_NODE || (unsigned)query->timebase > PROFFX_TIMEBASE_MEDIAN ||
        (unsigned)query->unit > PROFFX_UNIT_CYCLES)
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "the query's level, timebase or unit is none of the constants");
    PX_TRY(px_binder_init(&cursor->binder, profile, query, error));
    cursor->binder.per_thread = level == PROFFX_LEVEL_THREAD;
    cursor->binder.splits_ranks =
        level == PROFFX_LEVEL_THREAD || level == PROFFX_LEVEL_CMG || query->threads.count;
    PX_TRY(names ? bind_named(cursor, names, query->unit, error)
                 : bind_everything(cursor, query->unit, error));
    return mark_live(cursor, error);
}

static proffx_status find_rows(proffx_cursor *cursor, const proffx_query *query, proffx_error *error) {
    PX_TRY(px_grouping_begin(&cursor->grouping, cursor->profile, &cursor->view, query, cursor->level, error));
    return px_provider_of(cursor->profile)->group(cursor, query, error);
}

static void name_disturbed(proffx_cursor *cursor) {
    px_strings names = {0};
    for (size_t i = 0; i < cursor->grouping.region_count; i++)
        if (cursor->disturbed[i])
            cursor->notes->failed |= px_strings_add_text(&names, cursor->grouping.regions[i].name) == PX_NONE;
    px_table_set_texts_attribute(cursor->notes, "disturbed", &names);
    px_strings_clear(&names);
}

static proffx_status describe_query(proffx_cursor *cursor, const proffx_query *query, proffx_error *error) {
    static const char *const levels[] = {"", "application", "process", "thread", "cmg", "node"};
    static const char *const timebases[] = {"own", "first", "median"};
    px_table_set_text_attribute(cursor->notes, "level", levels[cursor->grouping.level]);
    px_table_set_text_attribute(cursor->notes, "timebase",
                                query->timebase_fixed || cursor->attached ? timebases[query->timebase]
                                                                          : "auto");
    if (cursor->disturbed)
        name_disturbed(cursor);
    px_table_warn_all(cursor->notes, &cursor->view.warnings);
    px_binder_warn(&cursor->binder, cursor->notes);
    bool sound = px_provider_of(cursor->profile)->annotate(cursor, query);
    return sound && !cursor->notes->failed ? PROFFX_OK : px_no_memory(error);
}

/* Of two runs, neither is the odd one. Runs of two builds have no common time, and an answer that then draws
 * on one of them alone must not be warned of the other. */
static proffx_status load_view(proffx_cursor *cursor, bool everything, const proffx_query *query,
                               proffx_error *error) {
    const px_provider *provider = px_provider_of(cursor->profile);
    if (!query->timebase_fixed && cursor->profile->run_count > 2)
        PX_TRY(bind_medians(cursor, query->unit, error));
    PX_TRY(provider->load(cursor, everything, query, error));
    if (!cursor->view.unlike || !px_minds_disturbance(cursor))
        return PROFFX_OK;
    PX_TRY(drop_medians(cursor, error));
    return provider->load(cursor, everything, query, error);
}

static proffx_status load(proffx_cursor *cursor, bool everything, const proffx_query *query,
                          proffx_error *error) {
    PX_TRY(load_view(cursor, everything, query, error));
    PX_TRY(find_rows(cursor, query, error));
    if (px_minds_disturbance(cursor))
        PX_TRY(px_find_disturbed(cursor, error));
    if (everything)
        px_describe_job(cursor->profile, &cursor->view, cursor->notes);
    return describe_query(cursor, query, error);
}

static proffx_status keep_if_sound(proffx_cursor **cursor, proffx_status status) {
    if (status != PROFFX_OK) {
        proffx_cursor_free(*cursor);
        *cursor = NULL;
    }
    return status;
}

proffx_status px_cursor_bind(const proffx_profile *profile, const char *names, const proffx_query *query,
                             proffx_cursor **cursor, proffx_error *error) {
    *cursor = calloc(1, sizeof **cursor);
    if (!*cursor)
        return px_no_memory(error);
    (*cursor)->profile = profile;
    (*cursor)->notes = px_table_new(names ? "get" : "export");
    return keep_if_sound(cursor,
                         (*cursor)->notes ? bind_names(*cursor, names, query, error) : px_no_memory(error));
}

void px_cursor_want(const proffx_cursor *cursor, px_filter *filters) {
    px_input_spec spec;
    for (size_t next = 0; px_next_input(cursor, &next, &spec);)
        if (spec.part == PX_PART_COUNTERS)
            px_reduction_wants(cursor->profile, spec, cursor->level, filters);
        else if (spec.part == PX_PART_MPI && spec.run < cursor->profile->run_count)
            filters[spec.run].largests |= 1u << cursor->profile->runs[spec.run].input.header.time_column;
}

proffx_status px_cursor_attach(proffx_cursor *cursor, const px_view *view, const proffx_query *query,
                               proffx_error *error) {
    memcpy(cursor->view.rows, view->rows, sizeof view->rows);
    memcpy(cursor->view.mpi, view->mpi, sizeof view->mpi);
    if (!px_messages_merge(&cursor->view.warnings, &view->warnings))
        return px_no_memory(error);
    cursor->attached = true;
    PX_TRY(find_rows(cursor, query, error));
    return describe_query(cursor, query, error);
}

proffx_status proffx_cursor_open(const proffx_profile *profile, const char *names, const proffx_query *query,
                                 proffx_cursor **cursor, proffx_error *error) {
    query = px_query_or_default(query);
    PX_TRY(px_cursor_bind(profile, names, query, cursor, error));
    return keep_if_sound(cursor, load(*cursor, !names, query, error));
}

void proffx_cursor_free(proffx_cursor *cursor) {
    if (!cursor)
        return;
    px_binder_clear(&cursor->binder);
    px_strings_clear(&cursor->names);
    px_grouping_clear(&cursor->grouping);
    px_view_clear(&cursor->view);
    proffx_table_free(cursor->notes);
    free(cursor->outputs);
    free(cursor->live);
    free(cursor->disturbed);
    free(cursor);
}

/* A piece is evaluated in slices, side by side. Each row is computed the same way whatever the slicing. */
typedef struct piece {
    const proffx_cursor *cursor;
    proffx_table *table;
    size_t slice_rows;
    bool *results; /* for each step, whether it is an output */
    pthread_mutex_t marking;
} piece;

static uint8_t reasons_in(const uint8_t *missing, size_t count) {
    uint8_t reasons = 0;
    for (size_t i = 0; i < count; i++)
        reasons |= missing[i];
    return reasons;
}

static void store_reals(const px_register *from, size_t count, double *values) {
    memcpy(values, from->reals, count * sizeof *values);
    for (size_t i = 0, end = reasons_in(from->missing, count) ? count : 0; i < end; i++)
        values[i] = from->missing[i] ? NAN : values[i];
}

static void store_integers(const px_register *from, size_t count, bool is_signed, uint64_t *values,
                           uint8_t *missing) {
    for (size_t i = 0; i < count; i++) {
        px_i128 value = from->integers[i];
        if (!missing[i] && (is_signed ? value != (int64_t)value : value != (uint64_t)value))
            missing[i] = PX_MISSING_OVERFLOW;
        values[i] = missing[i] ? 0 : (uint64_t)value;
    }
}

/* Most columns lack nothing, so the first slice that needs their marks makes them. False when out of memory.
 */
static bool mark_missing(piece *work, px_column *column, size_t first, const uint8_t *missing, size_t count) {
    pthread_mutex_lock(&work->marking);
    uint8_t *marks =
        column->missing ? column->missing : (column->missing = px_zeroed(work->table->row_capacity, 1));
    pthread_mutex_unlock(&work->marking);
    if (marks)
        memcpy(marks + first, missing, count);
    return marks != NULL;
}

static bool store(piece *work, const px_register *from, size_t count, px_column *column, size_t first) {
    uint8_t missing[PX_BLOCK];
    memcpy(missing, from->missing, count);
    if (column->type == PROFFX_TYPE_F64)
        store_reals(from, count, (double *)column->values + first);
    else
        store_integers(from, count, column->type == PROFFX_TYPE_I64, (uint64_t *)column->values + first,
                       missing);
    return !reasons_in(missing, count) || mark_missing(work, column, first, missing, count);
}

static void fill_input(void *reducer, const px_step *step, size_t count, px_register *out) {
    px_part part = px_input_spec_of(step).part;
    (part == PX_PART_MPI ? px_fill_mpi : px_provider_for(part)->fill)(reducer, step, count, out);
}

/* False when out of memory. */
static bool store_block(piece *work, const px_machine *machine, size_t first, size_t count) {
    const proffx_cursor *cursor = work->cursor;
    bool median = px_takes_median(cursor, cursor->grouping.keys[cursor->next_row + first].region),
         sound = true;
    for (size_t o = 0; sound && o < cursor->names.count; o++) {
        uint32_t step = median ? cursor->outputs[o].median_step : cursor->outputs[o].step;
        sound = store(work, px_machine_value(machine, step), count,
                      &work->table->columns[work->table->key_count + o], first);
    }
    return sound;
}

/* The rows of a block have one timebase. */
static size_t block_size(const proffx_cursor *cursor, size_t first, size_t most) {
    const px_key *keys = cursor->grouping.keys + cursor->next_row + first;
    size_t count = cursor->disturbed ? 1 : most;
    while (count < most && cursor->disturbed[keys[count].region] == cursor->disturbed[keys->region])
        count++;
    return count;
}

static void prefault_rows(const proffx_table *table, size_t first, size_t end) {
    for (size_t c = table->key_count; c < table->column_count; c++)
        px_prefault((uint64_t *)table->columns[c].values + first, (end - first) * sizeof(uint64_t));
}

static proffx_status evaluate_slice(void *context, size_t slice, proffx_error *error) {
    piece *work = context;
    const proffx_cursor *cursor = work->cursor;
    proffx_table *table = work->table;
    px_reducer reducer;
    px_machine machine;
    bool sound = px_reducer_init(&reducer, cursor->profile, &cursor->view, &cursor->grouping);
    sound &= px_machine_init(&machine, &cursor->binder.program, work->results);
    size_t end = PX_MIN((slice + 1) * work->slice_rows, table->row_count);
    prefault_rows(table, PX_MIN(slice * work->slice_rows, end), end);
    for (size_t row = slice * work->slice_rows, count; sound && row < end; row += count) {
        count = block_size(cursor, row, PX_MIN(end - row, PX_BLOCK));
        reducer.first_row = cursor->next_row + row;
        px_machine_run(&machine, count, fill_input, &reducer);
        sound = store_block(work, &machine, row, count);
    }
    px_reducer_clear(&reducer);
    px_machine_clear(&machine);
    return sound ? PROFFX_OK : px_no_memory(error);
}

static proffx_status evaluate(const proffx_cursor *cursor, proffx_table *table, proffx_error *error) {
    enum { LEAST_WORTH_A_THREAD = 100000 };
    size_t rows = table->row_count, steps = cursor->binder.program.count;
    size_t members = cursor->grouping.first ? cursor->grouping.first->count : 0;
    size_t effort = rows ? members * steps / cursor->grouping.count * rows : 0;
    size_t slices = PX_MAX(1, PX_MIN(PX_MIN(cursor->profile->jobs, rows), effort / LEAST_WORTH_A_THREAD));
    piece work = {cursor, table, (rows + slices - 1) / slices, px_zeroed(steps, sizeof(bool)),
                  PTHREAD_MUTEX_INITIALIZER};
    if (!work.results)
        return px_no_memory(error);
    for (size_t o = 0; o < cursor->names.count; o++) {
        work.results[cursor->outputs[o].step] = true;
        work.results[cursor->outputs[o].median_step] |= cursor->disturbed != NULL;
    }
    proffx_status status = px_parallel(cursor->profile->jobs, slices, evaluate_slice, &work, error);
    free(work.results);
    pthread_mutex_destroy(&work.marking);
    return status;
}

/* Of gaps that a user would not expect. */
static void warn_of_missing(proffx_cursor *cursor, const px_column *column, size_t rows) {
    unsigned reasons = column->missing ? reasons_in(column->missing, rows) : 0;
    if (reasons & PX_MISSING_OVERFLOW)
        px_table_warn(
            cursor->notes, PX_W_count_overflow,
            "%s overflows 64 bits in some rows and is missing there; -e 'x=1.0*%s' gives it as a real",
            column->name, column->name);
    if (reasons & (PX_MISSING_NO_VALUE | PX_MISSING_NO_CONSTANT | PX_MISSING_NO_PLACEMENT))
        px_table_warn(cursor->notes, PX_W_values_missing,
                      px_adds_threads(cursor->profile)
                          ? "some values are missing because perf stat has added up the threads; 'proffx "
                            "record' keeps them apart, as does perf stat -a -A"
                          : "some values are missing because the files do not give all that they need; --why "
                            "says which");
}

static proffx_status fill_piece(proffx_cursor *cursor, proffx_table *table, size_t rows,
                                proffx_error *error) {
    px_grouping_add_key_columns(&cursor->grouping, table);
    for (size_t o = 0; o < cursor->names.count; o++) {
        const px_step *step = &cursor->binder.program.steps[cursor->outputs[o].step];
        proffx_type type = step->real              ? PROFFX_TYPE_F64
                           : step->may_be_negative ? PROFFX_TYPE_I64
                                                   : PROFFX_TYPE_U64;
        px_table_add_column(table, cursor->names.items[o].text, type, cursor->outputs[o].unit);
    }
    if (!px_table_resize(table, rows))
        return px_no_memory(error);
    px_grouping_fill_keys(&cursor->grouping, cursor->next_row, rows, table);
    PX_TRY(evaluate(cursor, table, error));
    if (!px_withhold_unlike(cursor, table))
        return px_no_memory(error);
    for (size_t c = table->key_count; c < table->column_count; c++)
        warn_of_missing(cursor, &table->columns[c], rows);
    table->jobs = cursor->profile->jobs;
    px_table_copy_attributes(table, cursor->notes);
    px_table_warn_all(table, &cursor->notes->warnings);
    return cursor->notes->failed ? px_no_memory(error) : PROFFX_OK;
}

proffx_status proffx_cursor_next(proffx_cursor *cursor, size_t max_rows, proffx_table **table,
                                 proffx_error *error) {
    size_t rows = PX_MIN(PX_MAX(max_rows, 1), cursor->grouping.count - cursor->next_row);
    *table = NULL;
    if (rows == 0 && cursor->started)
        return PROFFX_OK;
    proffx_table *result = px_table_new(cursor->notes->kind);
    PX_TRY(
        px_table_finish(result, result ? fill_piece(cursor, result, rows, error) : PROFFX_OK, table, error));
    cursor->started = true;
    cursor->next_row += rows;
    return PROFFX_OK;
}

static proffx_status whole_answer(const proffx_profile *profile, const char *names, const proffx_query *query,
                                  proffx_table **table, proffx_error *error) {
    proffx_cursor *cursor;
    *table = NULL;
    PX_TRY(proffx_cursor_open(profile, names, query, &cursor, error));
    proffx_status status = proffx_cursor_next(cursor, SIZE_MAX, table, error);
    proffx_cursor_free(cursor);
    return status;
}

proffx_status proffx_get(const proffx_profile *profile, const char *names, const proffx_query *query,
                         proffx_table **table, proffx_error *error) {
    return whole_answer(profile, names ? names : "", query, table, error);
}

proffx_status proffx_export(const proffx_profile *profile, const proffx_query *query, proffx_table **table,
                            proffx_error *error) {
    return whole_answer(profile, NULL, query, table, error);
}

proffx_status proffx_get_range(const proffx_profile *profile, const char *names, const char *region,
                               const char *processes, const char *threads, proffx_table **table,
                               proffx_error *error) {
    proffx_query *query = proffx_query_new();
    proffx_status status = query ? PROFFX_OK : px_no_memory(error);
    *table = NULL;
    if (status == PROFFX_OK && region)
        status = proffx_query_add_region(query, region, error);
    if (status == PROFFX_OK && processes)
        status = proffx_query_add_processes(query, processes, error);
    if (status == PROFFX_OK && threads)
        status = proffx_query_add_threads(query, threads, error);
    if (status == PROFFX_OK)
        status = proffx_get(profile, names, query, table, error);
    proffx_query_free(query);
    return status;
}
