/* Some events are in several runs, so the answer is a list of alternatives.
 */
#include "query/needs.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { MOST_CHOICES = 48 };

/* Sets of runs, any one of which is enough, and none of which holds another. No set means no way. */
typedef struct choices {
    uint32_t sets[MOST_CHOICES];
    size_t count;
} choices;

typedef struct search {
    const px_binder *binder;
    bool from_scratch;
    choices *of_symbol;
    uint8_t *state; /* for each symbol: 0 new, 1 open, 2 done */
    const px_symbol *unmeasured;
    size_t depth;
} search;

static const choices nothing_needed = {{0}, 1};

static void allow(choices *list, uint32_t set) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if ((list->sets[i] & ~set) == 0)
            return;
    for (size_t i = 0; i < list->count; i++)
        if (set & ~list->sets[i])
            list->sets[kept++] = list->sets[i];
    list->count = kept;
    if (list->count < MOST_CHOICES)
        list->sets[list->count++] = set;
}

static void require_too(choices *list, const choices *more) {
    choices both = {0};
    for (size_t i = 0; i < list->count; i++)
        for (size_t j = 0; j < more->count; j++)
            allow(&both, list->sets[i] | more->sets[j]);
    *list = both;
}

static void need_event(search *state, const px_symbol *event, choices *list) {
    const proffx_profile *profile = state->binder->profile;
    for (uint32_t runs = event->standard_runs; runs; runs &= runs - 1)
        allow(list, runs & -runs);
    for (size_t i = 0; !state->from_scratch && i < profile->run_count; i++)
        if (px_run_column(profile, i, event) != PX_NO_COLUMN)
            allow(list, 0);
    if (list->count == 0)
        state->unmeasured = event;
}

static void need_node(search *state, const px_formula *formula, uint32_t id, choices *list);

static void need_name(search *state, const char *name, uint32_t run, choices *list) {
    const proffx_profile *profile = state->binder->profile;
    const px_symbol *symbol = px_binder_find(state->binder, name);
    if (run) {
        bool present = !state->from_scratch && px_execution_numbered(profile, run) != PX_NONE;
        if (!present && run <= profile->catalog.family.run_count)
            require_too(list, &(choices){{1u << (run - 1)}, 1});
        return;
    }
    if (!symbol || symbol->kind == PX_CONSTANT)
        return;
    uint32_t id = px_binder_symbol_id(state->binder, symbol);
    if (state->state[id] == 0) {
        state->state[id] = 1;
        state->of_symbol[id] = symbol->kind == PX_EVENT ? (choices){0} : nothing_needed;
        if (symbol->kind == PX_EVENT)
            need_event(state, symbol, &state->of_symbol[id]);
        else
            need_node(state, &symbol->formula, (uint32_t)symbol->formula.count - 1, &state->of_symbol[id]);
        state->state[id] = 2;
    }
    /* A cycle is the binder's to report. */
    if (state->state[id] == 2)
        require_too(list, &state->of_symbol[id]);
}

static void need_either(search *state, const px_formula *formula, const px_node *node, choices *list) {
    choices first = nothing_needed, second = nothing_needed;
    need_node(state, formula, node->left, &first);
    need_node(state, formula, node->right, &second);
    for (size_t i = 0; i < second.count; i++)
        allow(&first, second.sets[i]);
    require_too(list, &first);
}

static void need_node(search *state, const px_formula *formula, uint32_t id, choices *list) {
    state->depth++;
    for (; id != PX_NONE && state->depth < (size_t)16 * PX_MAX_NESTING; id = formula->nodes[id].left) {
        const px_node *node = &formula->nodes[id];
        if (node->kind == PX_NODE_CALL && px_text_equal_nocase(node->name, "either")) {
            need_either(state, formula, node, list);
            break;
        }
        if (node->kind == PX_NODE_NAME)
            need_name(state, node->name, node->run, list);
        need_node(state, formula, node->right, list);
    }
    state->depth--;
}

static proffx_status refuse(const search *state, const char *name, proffx_error *error) {
    const px_symbol *event = state->unmeasured;
    char advice[100] = "";
    if (!event)
        return px_fail(error, PROFFX_ERROR_LACKING, "no set of standard runs gives '%.100s'", name);
    if (event->code != PX_NONE && state->binder->profile->catalog.family.run_count)
        snprintf(advice, sizeof advice, "; measure it with fapp -Hevent_raw=0x%04x", event->code);
    return px_fail(error, PROFFX_ERROR_LACKING, "'%.100s' needs the event %s, which is in %s%s", name,
                   event->name,
                   !state->binder->profile->catalog.family.run_count ? "none of these files"
                   : px_execution_count(state->binder->profile) ? "none of these files and in no standard run"
                                                                : "no standard run",
                   advice);
}

static proffx_status search_names(search *state, const px_strings *names, uint32_t *runs,
                                  proffx_error *error) {
    choices list = nothing_needed;
    for (size_t i = 0; i < names->count; i++) {
        px_run_name parts = px_split_run(names->items[i].text);
        need_name(state, parts.name, parts.run, &list);
        if (list.count == 0)
            return refuse(state, names->items[i].text, error);
    }
    *runs = list.sets[0];
    for (size_t i = 1; i < list.count; i++) {
        int more = __builtin_popcount(list.sets[i]) - __builtin_popcount(*runs);
        if (more < 0 || (more == 0 && list.sets[i] < *runs))
            *runs = list.sets[i];
    }
    /* Any run gives a time. */
    if (*runs == 0 && (state->from_scratch || state->binder->profile->run_count == 0))
        *runs = state->binder->profile->catalog.family.run_count > 0;
    return PROFFX_OK;
}

proffx_status px_needed_runs(const px_binder *binder, const px_strings *names, bool from_scratch,
                             uint32_t *runs, proffx_error *error) {
    size_t count = binder->profile->catalog.count + binder->defined.count;
    search state = {binder, from_scratch, px_array(count, sizeof(choices)), px_zeroed(count, 1), NULL, 0};
    *runs = 0;
    proffx_status status =
        state.of_symbol && state.state ? search_names(&state, names, runs, error) : px_no_memory(error);
    free(state.of_symbol);
    free(state.state);
    return status;
}

proffx_status px_needed_runs_of(const px_binder *binder, const char *name, uint32_t *runs,
                                proffx_error *error) {
    px_string item = {(char *)name, strlen(name)};
    return px_needed_runs(binder, &(px_strings){.items = &item, .count = 1}, false, runs, error);
}
