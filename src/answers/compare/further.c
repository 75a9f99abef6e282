#include "answers/compare/further.h"

#include "answers/compare/columns.h"
#include "base/text.h"
#include "query/evaluate/outputs.h"
#include "table/parts_compare.h"
#include "table/rows.h"

#include <string.h>

typedef struct asking {
    proffx_table *digest, *refusals;
    const proffx_profile *profile;
    proffx_query query;
    px_strings names;
    px_catalog formulas; /* the query's own */
    px_binder trial;
    px_buffer text;
} asking;

static bool is_named_in(const px_catalog *formulas, const char *name) {
    for (size_t i = 0; i < formulas->count; i++)
        for (size_t k = 0; k < formulas->symbols[i].formula.count; k++) {
            const px_node *node = &formulas->symbols[i].formula.nodes[k];
            if (node->kind == PX_NODE_NAME && px_text_equal_nocase(node->name, name))
                return true;
        }
    return false;
}

/* The metric keeps its meaning, so a formula that seems to name the parameter gets a warning. */
static void yield_to_metric(asking *state) {
    const char *name = px_buffer_text(&state->text);
    if (is_named_in(&state->formulas, name))
        px_table_warn(state->digest, PX_W_parameter_renamed,
                      "in a formula '%s' is the metric; the parameter is %s" PX_PARAMETER_SUFFIX, name, name);
    px_buffer_put(&state->text, PX_PARAMETER_SUFFIX);
}

/* Puts the parameter's name in formulas into the text. */
static proffx_status name_parameter(asking *state, const char *heading, size_t length, proffx_error *error) {
    const px_catalog *catalog = &state->profile->catalog;
    state->text.length = 0;
    px_buffer_add(&state->text, heading, length);
    if (px_is_built_in(catalog, px_buffer_text(&state->text)) ||
        px_catalog_find_own(catalog, px_buffer_text(&state->text)))
        yield_to_metric(state);
    return state->text.failed ? px_no_memory(error) : PROFFX_OK;
}

static proffx_status refuse_if_used(asking *state, const char *why, proffx_error *error) {
    return is_named_in(&state->formulas, px_buffer_text(&state->text))
               ? px_fail(error, PROFFX_ERROR_QUERY, "%.*s", (int)strcspn(why, "\n"), why)
               : PROFFX_OK;
}

static proffx_status define(asking *state, const char *line, proffx_error *error) {
    const char *value = line + strcspn(line, "=\n");
    PX_TRY(name_parameter(state, line, (size_t)(value - line), error));
    if (px_text_starts(value, PX_NO_NUMBER))
        return refuse_if_used(state, value + strlen(PX_NO_NUMBER), error);
    px_buffer_add(&state->text, value, strcspn(value, "\n"));
    return state->text.failed ? px_no_memory(error)
                              : proffx_query_define(&state->query, state->text.bytes, error);
}

static proffx_status read_task(asking *state, const char *task, const px_strings *formulas,
                               proffx_error *error) {
    px_buffer_add(&state->text, task, strcspn(task, "\n"));
    if (state->text.failed || !px_strings_merge(&state->query.definitions, formulas))
        return px_no_memory(error);
    PX_TRY(px_split_names(px_buffer_text(&state->text), &state->names, error));
    for (size_t i = 0; i < formulas->count; i++)
        PX_TRY(px_catalog_define(&state->formulas, formulas->items[i].text, error));
    for (const char *line = task; (line = strchr(line, '\n')) != NULL;)
        PX_TRY(define(state, ++line, error));
    return PROFFX_OK;
}

/* Profiles can be of several CPUs and formats, so a name that one lacks is no failure yet. */
static proffx_status try_name(asking *state, const char *name, proffx_error *error) {
    px_output output;
    proffx_error why;
    proffx_status status = px_bind(&state->trial, name, state->query.unit, &output, &why);
    if (status == PROFFX_OK) {
        const px_reported *figure = px_binder_figure(&state->trial, px_split_run(name).name);
        px_note_better(state->digest, name,
                       figure          ? figure->better
                       : output.symbol ? output.symbol->better
                                       : PX_NEITHER);
        px_buffer_printf(&state->text, "%s,", name);
        return PROFFX_OK;
    }
    if (status != PROFFX_ERROR_QUERY && status != PROFFX_ERROR_LACKING)
        return px_fail(error, status, "%s", why.message);
    px_add_row(state->refusals);
    px_set_text(state->refusals, PX_REFUSALS.name, name);
    px_set_count(state->refusals, PX_REFUSALS.status, status);
    px_set_text(state->refusals, PX_REFUSALS.message, why.message);
    px_table_warn(state->digest, PX_W_name_left_out, "%s is missing: %s", name, why.message);
    return PROFFX_OK;
}

static proffx_status ask(asking *state, proffx_error *error) {
    proffx_table *values;
    PX_TRY(px_binder_init(&state->trial, state->profile, &state->query, error));
    state->text.length = 0;
    for (size_t i = 0; i < state->names.count; i++)
        PX_TRY(try_name(state, state->names.items[i].text, error));
    if (state->text.failed || state->text.length == 0)
        return state->text.failed ? px_no_memory(error) : PROFFX_OK;
    PX_TRY(proffx_get(state->profile, state->text.bytes, &state->query, &values, error));
    px_table_warn_all(state->digest, &values->warnings);
    px_messages_clear(&values->warnings);
    px_table_add_part(state->digest, values);
    return PROFFX_OK;
}

proffx_status px_get_further(proffx_table *digest, const proffx_profile *profile, const char *task,
                             const proffx_query *query, proffx_error *error) {
    if (!task || !*task)
        return PROFFX_OK;
    asking state = {
        .digest = digest,
        .refusals = px_table_of(&PX_REFUSALS.schema, 0),
        .profile = profile,
        .query = {.timebase = query->timebase, .timebase_fixed = query->timebase_fixed, .unit = query->unit}};
    proffx_status status = read_task(&state, task, &query->definitions, error);
    if (status == PROFFX_OK)
        status = ask(&state, error);
    if (px_table_is_sound(state.refusals) && state.refusals->row_count == 0)
        proffx_table_free(state.refusals);
    else
        px_table_add_part(digest, state.refusals);
    px_binder_clear(&state.trial);
    px_catalog_clear(&state.formulas);
    px_strings_clear(&state.query.definitions);
    px_strings_clear(&state.names);
    px_buffer_clear(&state.text);
    return status;
}
