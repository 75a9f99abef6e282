/* get and export: bind the names, load what they need, group the rows, evaluate block by block. */
#include "query/cursor.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "query/reduce.h"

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

static proffx_status bind_named(proffx_cursor *cursor, const char *text, proffx_unit unit,
                                proffx_error *error) {
    px_strings names = {0};
    proffx_status status = px_split_names(text, &names, error);
    for (size_t i = 0; status == PROFFX_OK && i < names.count; i++)
        status = add_output(cursor, names.items[i].text, unit, error);
    px_strings_clear(&names);
    return status;
}

static proffx_status bind_available_metrics(proffx_cursor *cursor, const px_catalog *catalog,
                                            proffx_unit unit, proffx_error *error) {
    for (const px_symbol *symbol = catalog->symbols;
         catalog->count && symbol < catalog->symbols + catalog->count; symbol++) {
        if (symbol->kind != PX_METRIC || strcmp(symbol->group, "alias") == 0 ||
            (px_profile_is_printed(cursor->profile) && !symbol->from_user))
            continue;
        proffx_error cause;
        proffx_status status = add_output(cursor, symbol->name, unit, &cause);
        if (status == PROFFX_ERROR_LACKING && symbol->from_user)
            px_table_warn(cursor->notes, "left out: %s", cause.message);
        else if (status != PROFFX_OK && status != PROFFX_ERROR_LACKING)
            return px_fail(error, status, "%s", cause.message);
    }
    return PROFFX_OK;
}

static proffx_status bind_figures(proffx_cursor *cursor, proffx_level level, proffx_error *error) {
    const px_printed *printed = px_profile_printed(cursor->profile);
    uint32_t known = level <= PROFFX_LEVEL_THREAD ? printed->known[level] : 0;
    for (const px_figure_name *each = px_figure_names; each->name; each++)
        if (known >> each->figure & 1 && px_binder_figure(&cursor->binder, each->name))
            PX_TRY(add_output(cursor, each->name, PROFFX_UNIT_PERCENT, error));
    return PROFFX_OK;
}

/* An event that several runs measured appears again as NAME@RUN, so that an export loses nothing. */
static proffx_status bind_everything(proffx_cursor *cursor, proffx_unit unit, proffx_error *error) {
    const proffx_profile *profile = cursor->profile;
    for (const px_run *run = profile->runs; profile->run_count && run < profile->runs + profile->run_count;
         run++) {
        for (int i = 1; i < run->input.header.column_count; i++) {
            char name[128];
            const char *event = profile->catalog.symbols[run->symbols[i]].name;
            bool again = px_strings_find(&cursor->names, event, strlen(event)) != PX_NONE;
            snprintf(name, sizeof name, again ? "%s@%u" : "%s", event, run->number);
            PX_TRY(add_output(cursor, name, unit, error));
        }
    }
    PX_TRY(bind_available_metrics(cursor, &profile->catalog, unit, error));
    return bind_available_metrics(cursor, &cursor->binder.defined, unit, error);
}

static void find_needed_columns(proffx_cursor *cursor, proffx_level level, uint32_t *columns) {
    const px_program *program = &cursor->binder.program;
    bool any = false;
    for (size_t i = 0; i < program->count; i++) {
        if (!cursor->live[i] || program->steps[i].op != PX_OP_INPUT)
            continue;
        px_input_spec spec = px_input_spec_of(&program->steps[i]);
        int time = cursor->profile->runs[spec.run].input.header.time_column;
        /* The calls and the time show whether runs, or the threads of a CMG, can be compared. */
        columns[spec.run] |= 1u << PX_CALLS_COLUMN | 1u << PX_MAX(spec.column, 0) | 1u << PX_MAX(time, 0);
        any = true;
    }
    if (!any || level == PROFFX_LEVEL_CMG || level == PROFFX_LEVEL_NODE)
        columns[0] |= 1u << PX_CALLS_COLUMN;
}

static void mark_as_reported(proffx_cursor *cursor) {
    const px_program *program = &cursor->binder.program;
    uint32_t figures = 0;
    for (size_t i = 0; i < program->count; i++)
        if (cursor->live[i] && program->steps[i].op == PX_OP_INPUT)
            figures |= 1u << px_input_spec_of(&program->steps[i]).column;
    px_printed_annotate(px_profile_printed(cursor->profile), &cursor->grouping, figures, cursor->notes);
}

static void describe_query(proffx_cursor *cursor, const proffx_query *query) {
    static const char *const levels[] = {"", "application", "process", "thread", "cmg", "node"};
    static const char *const timebases[] = {"own", "first", "median"};
    px_table_set_text_attribute(cursor->notes, "level", levels[cursor->grouping.level]);
    px_table_set_text_attribute(cursor->notes, "timebase", timebases[query->timebase]);
    px_table_warn_all(cursor->notes, &cursor->view.warnings);
    if (cursor->grouping.uneven)
        px_table_warn(
            cursor->notes,
            "the runs differ in their regions, processes or threads: a figure covers only what its own run "
            "has, and one that combines unlike runs is missing; 'proffx check' shows where");
    if (px_profile_is_printed(cursor->profile))
        mark_as_reported(cursor);
    else if (cursor->grouping.count == 0)
        px_table_warn(cursor->notes, "the selected processes and threads never entered the selected regions");
}

static proffx_status bind_names(proffx_cursor *cursor, const char *names, const proffx_query *query,
                                proffx_error *error) {
    const proffx_profile *profile = cursor->profile;
    const px_printed *printed = px_profile_printed(profile);
    proffx_level finest = printed ? px_printed_finest_level(printed) : PROFFX_LEVEL_THREAD;
    proffx_level level = cursor->level = px_query_level(query, names ? PROFFX_LEVEL_APPLICATION : finest);
    if ((unsigned)level > PROFFX_LEVEL_NODE || (unsigned)query->timebase > PROFFX_TIMEBASE_MEDIAN ||
        (unsigned)query->unit > PROFFX_UNIT_CYCLES)
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "the query's level, timebase or unit is none of the constants");
    PX_TRY(px_binder_init(&cursor->binder, profile, query, error));
    cursor->binder.per_thread = level == PROFFX_LEVEL_THREAD;
    if (printed && !names)
        PX_TRY(bind_figures(cursor, level, error));
    PX_TRY(names ? bind_named(cursor, names, query->unit, error)
                 : bind_everything(cursor, query->unit, error));
    cursor->live = px_zeroed(cursor->binder.program.count, sizeof *cursor->live);
    if (!cursor->live)
        return px_no_memory(error);
    for (size_t i = 0; i < cursor->names.count; i++)
        cursor->live[cursor->outputs[i].step] = true;
    px_program_mark_live(&cursor->binder.program, cursor->live);
    return PROFFX_OK;
}

static proffx_status load(proffx_cursor *cursor, const char *names, const proffx_query *query,
                          proffx_error *error) {
    const proffx_profile *profile = cursor->profile;
    proffx_level level = cursor->level;
    uint32_t columns[PX_MAX_RUNS] = {0};
    find_needed_columns(cursor, level, columns);
    cursor->view.accepts_mismatch = query->accepts_mismatch;
    PX_TRY(px_view_load(&cursor->view, profile, names ? columns : NULL, &query->regions, error));
    PX_TRY(px_grouping_build(&cursor->grouping, profile, &cursor->view, query, level, error));
    if (!names)
        px_describe_job(profile, &cursor->view, cursor->notes);
    describe_query(cursor, query);
    return (px_profile_is_printed(profile) || px_note_caveats(cursor, query)) && !cursor->notes->failed
               ? PROFFX_OK
               : px_no_memory(error);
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
    const px_program *program = &cursor->binder.program;
    for (size_t i = 0; i < program->count; i++)
        if (cursor->live[i] && program->steps[i].op == PX_OP_INPUT)
            px_reduction_wants(px_input_spec_of(&program->steps[i]), cursor->level, filters);
}

proffx_status px_cursor_attach(proffx_cursor *cursor, const px_view *view, const proffx_query *query,
                               proffx_error *error) {
    memcpy(cursor->view.rows, view->rows, sizeof view->rows);
    if (!px_strings_merge(&cursor->view.warnings, &view->warnings))
        return px_no_memory(error);
    PX_TRY(px_grouping_build(&cursor->grouping, cursor->profile, view, query, cursor->level, error));
    describe_query(cursor, query);
    return cursor->notes->failed ? px_no_memory(error) : PROFFX_OK;
}

proffx_status proffx_cursor_open(const proffx_profile *profile, const char *names, const proffx_query *query,
                                 proffx_cursor **cursor, proffx_error *error) {
    query = px_query_or_default(query);
    PX_TRY(px_cursor_bind(profile, names, query, cursor, error));
    return keep_if_sound(cursor, load(*cursor, names, query, error));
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
    free(cursor);
}

/* A piece is evaluated in slices, side by side. Each row is computed the same way whatever the slicing. */
typedef struct piece {
    const proffx_cursor *cursor;
    proffx_table *table;
    size_t slice_rows;
} piece;

static void store(const px_register *from, size_t count, px_column *column, size_t first) {
    uint8_t *missing = column->missing + first;
    memcpy(missing, from->missing, count);
    if (column->type == PROFFX_TYPE_F64) {
        double *values = (double *)column->values + first;
        for (size_t i = 0; i < count; i++)
            values[i] = missing[i] ? NAN : from->reals[i];
        return;
    }
    uint64_t *values = (uint64_t *)column->values + first;
    for (size_t i = 0; i < count; i++) {
        px_i128 value = from->integers[i];
        if (!missing[i] &&
            (column->type == PROFFX_TYPE_I64 ? value != (int64_t)value : value != (uint64_t)value))
            missing[i] = PX_MISSING_OVERFLOW;
        values[i] = missing[i] ? 0 : (uint64_t)value;
    }
}

static proffx_status evaluate_slice(void *context, size_t slice, proffx_error *error) {
    const piece *work = context;
    const proffx_cursor *cursor = work->cursor;
    proffx_table *table = work->table;
    px_reducer reducer;
    px_register *registers = px_array(cursor->binder.program.count, sizeof *registers);
    bool sound = px_reducer_init(&reducer, cursor->profile, &cursor->view, &cursor->grouping) && registers;
    size_t end = PX_MIN((slice + 1) * work->slice_rows, table->row_count);
    for (size_t row = slice * work->slice_rows; sound && row < end; row += PX_BLOCK) {
        size_t count = PX_MIN(end - row, PX_BLOCK);
        reducer.first_row = cursor->next_row + row;
        px_program_evaluate(&cursor->binder.program, cursor->live, count, px_reduce, &reducer, registers);
        for (size_t o = 0; o < cursor->names.count; o++)
            store(&registers[cursor->outputs[o].step], count, &table->columns[table->key_count + o], row);
    }
    px_reducer_clear(&reducer);
    free(registers);
    return sound ? PROFFX_OK : px_no_memory(error);
}

/* Drops the marks of a column that lacks nothing, and warns of gaps that a user would not expect. */
static void settle_missing(proffx_cursor *cursor, px_column *column, size_t rows) {
    unsigned reasons = 0;
    for (size_t i = 0; i < rows; i++)
        reasons |= column->missing[i];
    if (reasons & PX_MISSING_OVERFLOW)
        px_table_warn(
            cursor->notes,
            "%s overflows 64 bits in some rows and is missing there; -e 'x=1.0*%s' gives it as a real",
            column->name, column->name);
    if (reasons & (PX_MISSING_NO_VALUE | PX_MISSING_NO_CONSTANT | PX_MISSING_NO_PLACEMENT))
        px_table_warn(
            cursor->notes,
            "some values are missing because the files do not give all that they need; --why says which");
    if (reasons == 0) {
        free(column->missing);
        column->missing = NULL;
    }
}

static proffx_status fill_piece(proffx_cursor *cursor, proffx_table *table, size_t rows,
                                proffx_error *error) {
    enum { LEAST_WORTH_A_THREAD = 200000 };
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
    for (size_t c = table->key_count; c < table->column_count; c++)
        if (!(table->columns[c].missing = px_array(table->row_capacity, 1)))
            return px_no_memory(error);
    px_grouping_fill_keys(&cursor->grouping, cursor->next_row, rows, table);
    size_t effort =
        rows ? cursor->grouping.first->count * cursor->binder.program.count / cursor->grouping.count * rows
             : 0;
    size_t slices = PX_MAX(1, PX_MIN(PX_MIN(cursor->profile->jobs, rows), effort / LEAST_WORTH_A_THREAD));
    piece work = {cursor, table, (rows + slices - 1) / slices};
    PX_TRY(px_parallel(cursor->profile->jobs, slices, evaluate_slice, &work, error));
    if (!px_withhold_unlike(cursor, table))
        return px_no_memory(error);
    for (size_t c = table->key_count; c < table->column_count; c++)
        settle_missing(cursor, &table->columns[c], rows);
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
