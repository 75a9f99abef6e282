#include "diagnosis/causes.h"

#include "diagnosis/ledger.h"

#include <math.h>
#include <string.h>

enum { MOST_TOPICS = 2 * PX_MOST_CAUSES };

typedef struct inquiry {
    const px_playbook *book;
    px_causes *out;
    double least, counted;
    bool spans_cmgs;
    px_ledger ledger, untouched;
    const char *topics[MOST_TOPICS]; /* that a rule has spoken on */
    size_t topic_count;
    const char *open_limit;          /* the topic of the last limit that could not be examined */
    uint32_t wanted;                 /* by the rules that set cycles aside */
    px_found spoken[PX_MOST_CAUSES]; /* the weightiest rule of each cause */
    bool cut[PX_MOST_CAUSES];        /* other causes had explained some of its stake */
    bool hidden[PX_MOST_CAUSES];     /* enough of its cycles were set aside to name it */
} inquiry;

static size_t cause_of(const inquiry *state, const px_advice_rule *rule) {
    return (size_t)(rule->cause - state->book->causes);
}

static void raise_to(inquiry *state, size_t cause, px_presence least) {
    px_presence *presence = &state->out->presence[cause];
    *presence = *presence < least ? least : *presence;
}

static bool is_settled(const inquiry *state, const char *topic) {
    for (size_t i = 0; i < state->topic_count; i++)
        if (strcmp(state->topics[i], topic) == 0)
            return true;
    return state->topic_count == MOST_TOPICS;
}

static bool is_slight(const inquiry *state, size_t cause) {
    return (state->book->causes[cause].of_loops || state->cut[cause]) &&
           state->out->at_stake[cause] < state->least;
}

static double weight_of(px_found found) {
    return isnan(found.at_stake) ? 0 : found.at_stake;
}

static double in_time(const inquiry *state, const px_advice_rule *rule, double stake) {
    return rule->of_cycles && !rule->from_count ? stake * state->counted : stake;
}

static double gross_of(const inquiry *state, const px_advice_rule *rule) {
    px_ledger ledger = state->untouched;
    return px_ledger_take(&ledger, rule,
                          in_time(state, rule, px_ledger_quote(&ledger, rule, &state->out->facts).value));
}

static void speak(inquiry *state, const px_advice_rule *rule, double stake) {
    px_causes *out = state->out;
    size_t cause = cause_of(state, rule);
    px_found found = {rule, px_ledger_take(&state->ledger, rule, stake), stake,
                      state->open_limit && strcmp(state->open_limit, rule->topic) == 0};
    state->topics[state->topic_count++] = rule->topic;
    raise_to(state, cause, PX_FAINT);
    if (!state->spoken[cause].rule || weight_of(found) > weight_of(state->spoken[cause]))
        state->spoken[cause] = found;
    if (isnan(stake))
        return;
    state->cut[cause] |= found.at_stake < stake;
    state->hidden[cause] |= found.at_stake + px_ledger_doubt(&state->ledger, rule) >= state->least;
    out->at_stake[cause] = fmax(out->at_stake[cause], 0) + found.at_stake;
    out->gross[cause] = fmax(out->gross[cause], gross_of(state, rule));
}

/* 1 if the rule holds and has its stake, 0 if it does not hold, and else unknown. */
static px_known judge(const inquiry *state, const px_advice_rule *rule, double *stake) {
    px_known verdict = px_rule_verdict(&rule->signs, &state->out->facts);
    if (verdict.value == 0 || (isnan(verdict.value) && !verdict.wanted) || !rule->stake.program.count)
        return verdict;
    px_known weight = px_ledger_quote(&state->ledger, rule, &state->out->facts);
    *stake = in_time(state, rule, weight.value);
    return (px_known){isnan(weight.value) ? NAN : verdict.value, verdict.wanted | weight.wanted};
}

static void wait_for(inquiry *state, const px_advice_rule *rule, uint32_t runs) {
    state->out->wanted[cause_of(state, rule)] |= runs;
    state->wanted |= rule->from_count ? runs : 0;
    px_ledger_set_aside(&state->ledger, rule);
}

static void count_open_causes(const inquiry *state) {
    size_t count = 0;
    for (size_t i = 0; i < state->book->cause_count; i++)
        count += state->out->wanted[i] || (state->spoken[i].rule && !is_slight(state, i));
    px_facts_set(&state->out->facts, "open_causes", (double)count);
}

static void try_rule(inquiry *state, const px_advice_rule *rule) {
    double stake = NAN;
    bool optional = rule->optional || (rule->across_cmgs && !state->spans_cmgs);
    count_open_causes(state);
    px_known verdict = is_settled(state, rule->topic) ? (px_known){0} : judge(state, rule, &stake);
    if (verdict.value == 1)
        speak(state, rule, stake);
    else if (verdict.value == 0)
        raise_to(state, cause_of(state, rule), optional ? PX_UNEXAMINED : PX_REFUTED);
    else if (!optional && verdict.wanted)
        wait_for(state, rule, verdict.wanted);
    if (isnan(verdict.value) && rule->verdict == PX_AT_LIMIT)
        state->open_limit = rule->topic;
}

static void rank(inquiry *state, size_t cause) {
    px_causes *out = state->out;
    px_found found = state->spoken[cause];
    size_t at = out->count++;
    found.at_stake = out->at_stake[cause];
    for (; at > 0 && weight_of(out->ranked[at - 1]) < weight_of(found); at--)
        out->ranked[at] = out->ranked[at - 1];
    out->ranked[at] = found;
    out->presence[cause] = PX_PRESENT;
}

/* A cause would mislead where the missing runs may show one of twice its weight. */
static bool is_outweighed(const inquiry *state, size_t cause) {
    return state->spoken[cause].rule->from_count && 2 * state->out->at_stake[cause] < state->out->doubt;
}

/* One rule that is refuted does not clear a cause while another waits for a run. */
static void settle(inquiry *state, size_t cause) {
    px_causes *out = state->out;
    bool spoken = state->spoken[cause].rule != NULL;
    if (spoken && !is_slight(state, cause) && !is_outweighed(state, cause))
        rank(state, cause);
    else if (spoken && state->hidden[cause] && out->doubt > 0)
        out->wanted[cause] |= state->wanted;
    if (out->wanted[cause] && out->presence[cause] != PX_PRESENT)
        out->presence[cause] = PX_UNEXAMINED;
}

/* A unit at its ceiling is no cause while something else can be mended. */
static void drop_limits(const px_playbook *book, px_causes *causes) {
    size_t kept = 0;
    if (px_verdict_of(book, causes) != PX_TUNE)
        return;
    for (size_t i = 0; i < causes->count; i++)
        if (causes->ranked[i].rule->verdict == PX_AT_LIMIT)
            causes->presence[causes->ranked[i].rule->cause - book->causes] = PX_FAINT;
        else
            causes->ranked[kept++] = causes->ranked[i];
    causes->count = kept;
}

void px_apply_rules(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                    double least, px_causes *causes) {
    inquiry state = {.book = book,
                     .out = causes,
                     .least = least,
                     .counted = diagnosis->accounting.counted,
                     .spans_cmgs = summary->placement.cmgs > summary->listed_processes};
    bool polling = px_is_mostly_mpi(summary, diagnosis->region);
    state.ledger = state.untouched = px_ledger_open(&book->pools, &causes->facts, state.counted);
    causes->count = 0;
    for (size_t i = 0; i < book->cause_count; i++) {
        causes->at_stake[i] = causes->gross[i] = NAN;
        causes->presence[i] = PX_UNEXAMINED, causes->wanted[i] = 0;
    }
    for (const px_advice_rule *rule = book->rules; !summary->unlike && rule < book->rules + book->rule_count;
         rule++)
        if (px_suits_family(rule->family, summary->family) && !(polling && rule->cause->of_loops))
            try_rule(&state, rule);
    causes->doubt = state.wanted ? px_ledger_doubt(&state.ledger, NULL) : 0;
    for (size_t i = 0; i < book->cause_count; i++)
        settle(&state, i);
    drop_limits(book, causes);
}

void px_find_causes(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                    px_causes *out) {
    *out = (px_causes){0};
    px_state_facts(summary, diagnosis, &out->facts);
    for (const px_term *term = book->terms.items; term < book->terms.items + book->terms.count; term++)
        if (px_suits_family(term->family, summary->family))
            px_facts_put(&out->facts, term->name, px_evaluate(&term->formula, &out->facts));
    px_apply_rules(book, summary, diagnosis, book->least_stake, out);
}

px_verdict px_verdict_of(const px_playbook *book, const px_causes *causes) {
    for (size_t i = 0; i < causes->count; i++)
        if (causes->ranked[i].rule->verdict == PX_TUNE && !causes->ranked[i].undecided)
            return PX_TUNE;
    return causes->count && causes->ranked[0].rule->verdict == PX_AT_LIMIT &&
                   causes->doubt < book->least_stake
               ? PX_AT_LIMIT
               : PX_UNKNOWN_VERDICT;
}

const char *px_first_cause(const px_causes *causes) {
    return causes->count ? causes->ranked[0].rule->cause->name : NULL;
}
