/* Some events are in several runs, so the answer is a list of alternatives.
 */
#include "query/bind/needs.h"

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
    px_map place; /* of (symbol, forced) in `known` */
    choices *known;
    size_t known_count, known_capacity;
    bool failed;
    const px_symbol *owner; /* of the formula that is being searched */
    uint32_t forced;        /* the run after @, or 0 */
    const px_symbol *unmeasured;
    uint32_t unmeasured_in; /* the run that it was wanted from, or 0 */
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

static bool is_allowed(const search *state, uint32_t run) {
    return !state->forced || state->forced == run;
}

static void need_event(search *state, const px_symbol *event, choices *list) {
    const proffx_profile *profile = state->binder->profile;
    for (uint32_t runs = event->standard_runs; runs; runs &= runs - 1)
        if (is_allowed(state, (uint32_t)__builtin_ctz(runs) + 1))
            allow(list, runs & -runs);
    for (size_t i = 0; !state->from_scratch && i < profile->run_count; i++)
        if (is_allowed(state, profile->runs[i].number) && px_run_column(profile, i, event) != PX_NO_COLUMN)
            allow(list, 0);
    if (list->count == 0) {
        state->unmeasured = event;
        state->unmeasured_in = state->forced;
    }
}

static void need_node(search *state, const px_formula *formula, uint32_t id, choices *list);

static choices search_symbol(search *state, const px_symbol *symbol) {
    choices list = symbol->kind == PX_EVENT ? (choices){0} : nothing_needed;
    const px_symbol *outer = state->owner;
    state->owner = symbol;
    if (symbol->kind == PX_EVENT)
        need_event(state, symbol, &list);
    else
        need_node(state, &symbol->formula, (uint32_t)symbol->formula.count - 1, &list);
    state->owner = outer;
    return list;
}

/* A symbol needs nothing while it is being searched: a cycle is the binder's to report. */
static void need_symbol(search *state, const px_symbol *symbol, choices *list) {
    uint32_t place =
        px_map_number(&state->place, px_pair(px_binder_symbol_id(state->binder, symbol), state->forced));
    state->failed = state->failed || place == PX_NONE ||
                    !PX_RESERVE(state->known, state->known_capacity, (size_t)place + 1);
    if (state->failed)
        return;
    if (place == state->known_count) {
        state->known[state->known_count++] = nothing_needed;
        choices found = search_symbol(state, symbol);
        state->known[place] = found;
    }
    require_too(list, &state->known[place]);
}

static void need_run(const search *state, uint32_t run, choices *list) {
    const proffx_profile *profile = state->binder->profile;
    bool present = !state->from_scratch && px_execution_numbered(profile, run) != PX_NONE;
    if (!present)
        require_too(list, run <= profile->catalog.family.run_count ? &(choices){{1u << (run - 1)}, 1}
                                                                   : &(choices){0});
}

static void need_name(search *state, const char *name, uint32_t run, choices *list) {
    const px_symbol *symbol = px_binder_find_in(state->binder, state->owner, name);
    uint32_t outer = state->forced;
    if (run) {
        need_run(state, run, list);
        state->forced = run;
    }
    if (symbol && symbol->kind != PX_CONSTANT)
        need_symbol(state, symbol, list);
    state->forced = outer;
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
        /* median() takes every run that can answer, whatever @ says. */
        if (state->forced && node->kind == PX_NODE_CALL && px_text_equal_nocase(node->name, "median"))
            break;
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
    const proffx_profile *profile = state->binder->profile;
    if (state->unmeasured_in > profile->catalog.family.run_count &&
        px_execution_numbered(profile, state->unmeasured_in) == PX_NONE)
        return px_fail(error, PROFFX_ERROR_LACKING,
                       "'%.100s' cannot be given: there is no run %u; 'proffx info' lists the runs", name,
                       state->unmeasured_in);
    if (state->unmeasured_in && event->standard_runs)
        return px_fail(
            error, PROFFX_ERROR_LACKING,
            "'%.100s' needs the event %s, which run %u does not measure but run %d does; leave out '@%u'",
            name, event->name, state->unmeasured_in, __builtin_ctz(event->standard_runs) + 1,
            state->unmeasured_in);
    if (event->code != PX_NONE && state->binder->profile->catalog.family.run_count)
        snprintf(advice, sizeof advice,
                 px_tool_of(profile) ? "; measure it with -e r%04x"
                                     : "; measure it with fapp -Hevent_raw=0x%04x",
                 event->code);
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
        if (state->failed)
            return px_no_memory(error);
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
    search state = {.binder = binder, .from_scratch = from_scratch};
    *runs = 0;
    proffx_status status = search_names(&state, names, runs, error);
    px_map_clear(&state.place);
    free(state.known);
    return status;
}

proffx_status px_needed_runs_of(const px_binder *binder, const char *name, uint32_t *runs,
                                proffx_error *error) {
    px_string item = {(char *)name, strlen(name)};
    return px_needed_runs(binder, &(px_strings){.items = &item, .count = 1}, false, runs, error);
}
