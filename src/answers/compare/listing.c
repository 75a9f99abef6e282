/* The first step of a comparison: each profile's name and parameters, and what to ask of it. */
#include "answers/compare/columns.h"
#include "answers/compare/parameters.h"
#include "base/memory.h"
#include "base/number.h"
#include "expr/formula.h"
#include "table/parts_compare.h"
#include "table/rows.h"

#include <math.h>
#include <string.h>

typedef struct lister {
    px_path_list list;
    px_parameters parameters;
    const px_parameter *sorted_by; /* or NULL */
    const px_strings *labels;
    px_strings names;
    px_buffer text;
    proffx_table *table;
} lister;

/* As with "threads=12" in a path. */
static void add_parameter_column(lister *state, const char *name, proffx_type type) {
    px_buffer *heading = &state->text;
    heading->length = 0;
    px_buffer_printable(heading, name);
    size_t plain = heading->length;
    while (!heading->failed && (px_is_standard_column(heading->bytes) ||
                                px_column_named(state->table, heading->bytes) != PROFFX_NO_COLUMN))
        px_buffer_put(heading, PX_PARAMETER_SUFFIX);
    if (heading->length > plain)
        px_table_warn(state->table, PX_W_parameter_renamed,
                      "the parameter '%.100s' is called '%.200s', since a column has its name", name,
                      px_buffer_text(heading));
    px_table_add_column(state->table, px_buffer_text(heading), type, NULL);
}

static void put_value(px_buffer *task, const px_parameter *parameter, const char *heading, size_t profile) {
    double value = parameter->values[profile].read.number;
    char number[PX_NUMBER_SIZE] = {0};
    proffx_error why;
    if (parameter->fault && px_refuse_fault(parameter, heading, &why) != PROFFX_OK) {
        px_buffer_printf(task, PX_NO_NUMBER "%s", why.message);
        return;
    }
    if (!isnan(value))
        number[px_write_real(number, value)] = '\0';
    px_buffer_printf(task, "=%s", isnan(value) ? "0/0" : number);
}

/* In a formula, "block size" is block_size. */
static void define_parameter(px_buffer *task, const px_parameter *parameter, const char *heading,
                             size_t profile) {
    char name[128];
    snprintf(name, sizeof name, "%s", heading);
    for (char *at = name; (at = strpbrk(at, " -")) != NULL;)
        *at = '_';
    if (!px_formula_is_name(name))
        return;
    px_buffer_printf(task, "\n%s", name);
    put_value(task, parameter, heading, profile);
}

static void put_parameter(lister *state, size_t index, size_t profile, px_buffer *task) {
    proffx_table *table = state->table;
    const px_parameter *parameter = &state->parameters.items[index];
    const px_cell_text *cell = &parameter->values[profile];
    const char *heading = table->columns[table->key_count + index].name;
    if (parameter->type == PROFFX_TYPE_STRING)
        px_set_text(table, (px_text_column){heading}, cell->text);
    else
        px_set_real(table, (px_number_column){heading}, cell->read.number);
    if (parameter == state->sorted_by && !parameter->fault)
        px_set_real(table, PX_PROFILES.sort_number, cell->read.number);
    if (state->names.count)
        define_parameter(task, parameter, heading, profile);
}

static void add_profile(lister *state, size_t profile) {
    proffx_table *table = state->table;
    px_buffer task = {0};
    px_add_row(table);
    px_name_profile(&state->list, profile, &state->text);
    px_set_text(table, PX_PROFILES.profile,
                state->labels->count ? state->labels->items[profile].text : px_buffer_text(&state->text));
    for (size_t i = 0; i < state->names.count; i++)
        px_buffer_printf(&task, "%s,", state->names.items[i].text);
    for (size_t i = 0; px_table_is_sound(table) && i < state->parameters.names.count; i++)
        put_parameter(state, i, profile, &task);
    px_set_buffer(table, PX_PROFILES.task, &task);
}

static proffx_status note_sort(lister *state, const char *name, proffx_error *error) {
    size_t column = name ? px_column_named(state->table, name) : PROFFX_NO_COLUMN;
    if (column == PROFFX_NO_COLUMN || column < state->table->key_count || !state->parameters.items)
        return PROFFX_OK;
    state->sorted_by = &state->parameters.items[column - state->table->key_count];
    const px_cell_text *fault = state->sorted_by->fault;
    if (fault && !isnan(fault->read.number))
        px_table_warn(state->table, PX_W_sorted_as_versions,
                      "%.100s is sorted as versions are, 4.9 before 4.10, since '%.100s' stands beside "
                      "values with fewer decimals; for numbers, drop its last zeros",
                      name, fault->text);
    return state->sorted_by->mistyped ? px_refuse_fault(state->sorted_by, name, error) : PROFFX_OK;
}

static proffx_status list_all(lister *state, const proffx_query *query, proffx_error *error) {
    const px_parameters *parameters = &state->parameters;
    if (state->list.count == 0)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "there is no profile to compare");
    if (query->labels.count && query->labels.count != state->list.count)
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "there are %zu profiles, and labels for %zu; give one for each, or none",
                       state->list.count, query->labels.count);
    state->labels = &query->labels;
    state->list.shared = px_find_shared_ends(state->list.paths, state->list.count);
    PX_TRY(px_find_parameters(&state->parameters, &state->list, query, state->table, error));
    for (size_t i = 0; i < parameters->names.count; i++)
        add_parameter_column(state, parameters->names.items[i].text, parameters->items[i].type);
    PX_TRY(note_sort(state, query->sort, error));
    PX_TRY(px_further_columns(state->table, query, &state->names, error));
    for (size_t i = 0; i < state->list.count; i++)
        add_profile(state, i);
    return state->text.failed ? px_no_memory(error) : PROFFX_OK;
}

proffx_status proffx_compare_list(const char *const *paths, size_t count, const proffx_query *query,
                                  proffx_table **table, proffx_error *error) {
    lister state = {.list = {paths, count, {0}}, .table = px_table_of(&PX_PROFILES.schema, 0)};
    proffx_status status = list_all(&state, px_query_or_default(query), error);
    px_parameters_clear(&state.parameters);
    px_strings_clear(&state.names);
    px_buffer_clear(&state.text);
    return px_table_finish(state.table, status, table, error);
}
