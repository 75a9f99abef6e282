/* A cause is read from ratios, and those of several loops together may fit none of them: a triad at memory's
 * limit beside a kernel at the flop peak looks like one loop that waits for memory with bandwidth to spare.
 * So a region that holds others keeps a cause only if they have it, or if it must lie in what they leave. */
#include "diagnosis/mixture.h"

#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/outliers.h"
#include "summary/nesting.h"

#include <math.h>
#include <string.h>

/* All in percent of the holder's time. */
typedef struct parts {
    const px_playbook *book;
    const px_summary *summary; /* of all regions */
    double covered;
    double explained[PX_MOST_CAUSES], first[PX_MOST_CAUSES]; /* by each cause; where it is a part's first */
    double all_first;
    px_podium weightiest;
    const px_cause *causes[PX_PODIUM_SIZE]; /* the first of each of those */
} parts;

static size_t index_of(const px_playbook *book, px_found found) {
    return (size_t)(found.rule->cause - book->causes);
}

/* A cause of unknown weight may explain all. */
static double stake_of(px_found found) {
    return isnan(found.at_stake) ? 100 : found.at_stake;
}

static bool is_none(px_found found) {
    return strcmp(found.rule->cause->name, "none") == 0;
}

static void enter_part(parts *state, size_t row, double weight, const px_cause *cause) {
    px_podium_enter(&state->weightiest, row, weight);
    for (size_t place = state->weightiest.count; place--;) {
        bool here = state->weightiest.rows[place] == row;
        if (state->weightiest.scores[place] < weight || here)
            state->causes[place] = here ? cause : state->causes[place - 1];
    }
}

static proffx_status add_part(parts *state, size_t row, double share, proffx_error *error) {
    px_diagnosis diagnosis;
    px_causes causes;
    PX_TRY(px_diagnose(state->summary, row, &diagnosis, NULL, error));
    px_find_causes(state->book, state->summary, &diagnosis, &causes);
    state->covered += 100 * share;
    if (causes.count == 0 || is_none(causes.ranked[0]))
        return PROFFX_OK;
    for (size_t i = 0; i < causes.count; i++)
        state->explained[index_of(state->book, causes.ranked[i])] += share * stake_of(causes.ranked[i]);
    double weight = share * stake_of(causes.ranked[0]);
    state->first[index_of(state->book, causes.ranked[0])] += weight;
    state->all_first += weight;
    enter_part(state, row, weight, causes.ranked[0].rule->cause);
    return PROFFX_OK;
}

static proffx_status add_parts(parts *state, size_t holder, proffx_error *error) {
    const px_nest *nests = state->summary->nests;
    for (size_t row = 0; row < state->summary->job->row_count; row++)
        if (px_is_innermost_of(state->summary, row, holder))
            PX_TRY(add_part(state, row, nests[row].seconds / nests[holder].seconds, error));
    return PROFFX_OK;
}

static bool is_of_parts(const parts *state, px_found found) {
    double explained = state->explained[index_of(state->book, found)];
    return explained > 0 && 2 * explained >= (isnan(found.at_stake) ? state->covered : found.at_stake);
}

/* Waits add up, so it is enough that the rest has room for them. A loop's cause must outweigh the blend. */
static bool is_of_rest(const parts *state, px_found found) {
    double rest = 100 - state->covered, noise = state->summary->limits.disturbed_percent;
    if (isnan(found.at_stake))
        return rest > state->covered;
    return rest + noise >= found.at_stake &&
           found.at_stake > (found.rule->cause->of_loops ? state->covered : noise);
}

/* True unless one cause comes first in nearly all the parts, and the holder shows it too. */
static bool is_mixture(const parts *state, const px_causes *own) {
    for (size_t i = 0; i < own->count; i++)
        if (100 * state->first[index_of(state->book, own->ranked[i])] >=
                state->summary->limits.serial_percent * state->all_first &&
            is_of_parts(state, own->ranked[i]))
            return false;
    return state->all_first >= state->book->least_stake;
}

static void drop_blended(const parts *state, bool mixed, px_causes *own) {
    size_t kept = 0;
    for (size_t i = 0; i < own->count; i++) {
        px_found found = own->ranked[i];
        bool told_by_parts = mixed && found.rule->cause->of_loops;
        if (is_none(found) ? !mixed
                           : is_of_rest(state, found) || (is_of_parts(state, found) && !told_by_parts))
            own->ranked[kept++] = found;
        else
            own->presence[index_of(state->book, found)] = PX_UNEXAMINED;
    }
    own->count = kept;
}

static void name_parts(const parts *state, size_t holder, px_buffer *text) {
    const px_nest *nests = state->summary->nests;
    for (size_t place = 0; place < state->weightiest.count; place++) {
        size_t row = state->weightiest.rows[place];
        px_buffer_printf(text, "%s%.80s (%s %% of its time, %s)", place ? ", " : "",
                         px_region_at(state->summary->job, row).name,
                         px_fixed(100 * nests[row].seconds / nests[holder].seconds, 0).text,
                         state->causes[place]->words);
        px_podium_count_rest(text, &state->weightiest, place, "regions");
    }
}

/* It has no share of its own, but stands where its parts' first causes together would. */
static void add_mixture(const parts *state, px_causes *own) {
    const px_advice_rule *rule = state->book->rules, *end = rule + state->book->rule_count;
    while (rule < end && strcmp(rule->cause->name, "mixture") != 0)
        rule++;
    if (rule == end)
        return;
    size_t at = own->count++;
    for (; at > 0 && !(own->ranked[at - 1].at_stake > state->all_first); at--)
        own->ranked[at] = own->ranked[at - 1];
    own->ranked[at] = (px_found){.rule = rule, .at_stake = NAN};
    own->presence[index_of(state->book, own->ranked[at])] = PX_PRESENT;
    px_facts_name(&own->facts, "parts", own->parts);
}

static proffx_status reconcile(parts *state, size_t holder, px_causes *own, proffx_error *error) {
    px_buffer text = {0};
    PX_TRY(add_parts(state, holder, error));
    bool mixed = is_mixture(state, own);
    own->blended = true;
    drop_blended(state, mixed, own);
    if (!mixed)
        return PROFFX_OK;
    name_parts(state, holder, &text);
    snprintf(own->parts, sizeof own->parts, "%s", px_buffer_text(&text));
    add_mixture(state, own);
    proffx_status status = text.failed ? px_no_memory(error) : PROFFX_OK;
    px_buffer_clear(&text);
    return status;
}

proffx_status px_explain_region(const px_playbook *book, const px_summary *summary,
                                const px_diagnosis *diagnosis, px_causes *out, proffx_error *error) {
    parts state = {.book = book, .summary = summary->whole ? summary->whole : summary};
    px_region region = px_region_at(summary->job, diagnosis->region);
    size_t holder = px_find_region(state.summary->job, &region).first;
    px_find_causes(book, summary, diagnosis, out);
    return state.summary->nests[holder].holds && state.summary->nests[holder].seconds > 0
               ? reconcile(&state, holder, out, error)
               : PROFFX_OK;
}
