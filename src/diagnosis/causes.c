#include "diagnosis/causes.h"

#include <math.h>
#include <string.h>

enum { MOST_TOPICS = 2 * PX_MOST_CAUSES };

/* Figures that tell a rule what those before it found. */
static const char CLAIMED[] = "claimed", OPEN_CAUSES[] = "open_causes";

typedef struct inquiry {
    const px_playbook *book;
    px_causes *out;
    double counted; /* the part of the time that has cycles */
    px_found spoken[MOST_TOPICS];
    size_t spoken_count;
    bool claims_open; /* a rule that claims time waits for a run */
} inquiry;

static size_t cause_of(const inquiry *state, const px_advice_rule *rule) {
    return (size_t)(rule->cause - state->book->causes);
}

static void raise_to(inquiry *state, const px_advice_rule *rule, px_presence least) {
    px_presence *presence = &state->out->presence[cause_of(state, rule)];
    *presence = *presence < least ? least : *presence;
}

static bool is_settled(const inquiry *state, const char *topic) {
    for (size_t i = 0; i < state->spoken_count; i++)
        if (strcmp(state->spoken[i].rule->topic, topic) == 0)
            return true;
    return state->spoken_count == MOST_TOPICS;
}

static bool is_slight(const inquiry *state, px_found found) {
    return found.rule->cause->of_loops && found.at_stake < state->book->least_stake;
}

static void add_to_fact(px_facts *facts, const char *name, double more) {
    px_facts_set(facts, name, px_fact(facts, name) + more);
}

static void note_stakes(px_causes *out, size_t cause, px_found found) {
    double claimed = px_fact(&out->facts, "claimed");
    out->at_stake[cause] = fmax(out->at_stake[cause], found.at_stake);
    px_facts_set(&out->facts, "claimed", 0);
    if (found.rule->stake.program.count)
        out->gross[cause] = fmax(out->gross[cause], px_evaluate(&found.rule->stake, &out->facts).value);
    px_facts_set(&out->facts, "claimed", claimed);
}

static void speak(inquiry *state, const px_advice_rule *rule, double stake) {
    stake = isnan(stake) ? NAN : fmin(fmax(stake, 0), 100);
    px_found found = {rule, rule->of_cycles ? stake * state->counted : stake,
                      state->claims_open &&
                          px_strings_find(&rule->stake.names, CLAIMED, strlen(CLAIMED)) != PX_NONE};
    state->spoken[state->spoken_count++] = found;
    raise_to(state, rule, PX_FAINT);
    note_stakes(state->out, cause_of(state, rule), found);
    add_to_fact(&state->out->facts, CLAIMED, rule->claims ? stake : 0);
    add_to_fact(&state->out->facts, OPEN_CAUSES, !is_slight(state, found));
}

/* 1 if the rule holds and has its stake, 0 if it does not hold, and else unknown. */
static px_known judge(const px_advice_rule *rule, const px_facts *facts, double *stake) {
    px_known verdict = px_rule_verdict(&rule->signs, facts);
    if (verdict.value == 0 || (isnan(verdict.value) && !verdict.wanted) || !rule->stake.program.count)
        return verdict;
    px_known weight = px_evaluate(&rule->stake, facts);
    *stake = weight.value;
    return (px_known){isnan(weight.value) ? NAN : verdict.value, verdict.wanted | weight.wanted};
}

static void try_rule(inquiry *state, const px_advice_rule *rule) {
    double stake = NAN;
    px_known verdict =
        is_settled(state, rule->topic) ? (px_known){0} : judge(rule, &state->out->facts, &stake);
    if (verdict.value == 1) {
        speak(state, rule, stake);
    } else if (verdict.value == 0) {
        raise_to(state, rule, rule->optional ? PX_UNEXAMINED : PX_REFUTED);
    } else if (!rule->optional && verdict.wanted) {
        state->out->wanted[cause_of(state, rule)] |= verdict.wanted;
        state->claims_open |= rule->claims;
        add_to_fact(&state->out->facts, OPEN_CAUSES, 1);
    }
}

static double weight_of(px_found found) {
    return isnan(found.at_stake) ? 0 : found.at_stake;
}

/* A cause that several topics point to keeps its weightiest rule. */
static void rank(inquiry *state, px_found found) {
    px_causes *out = state->out;
    size_t at = 0;
    while (at < out->count && out->ranked[at].rule->cause != found.rule->cause)
        at++;
    if (at < out->count && weight_of(out->ranked[at]) >= weight_of(found))
        return;
    for (out->count += at == out->count; at > 0 && weight_of(out->ranked[at - 1]) < weight_of(found); at--)
        out->ranked[at] = out->ranked[at - 1];
    out->ranked[at] = found;
    raise_to(state, found.rule, PX_PRESENT);
}

static void rank_all(inquiry *state) {
    const px_found *end = state->spoken + state->spoken_count;
    bool ended = false;
    for (const px_found *found = state->spoken; found < end; found++)
        ended |= found->rule->ends && !is_slight(state, *found);
    for (const px_found *found = state->spoken; found < end; found++)
        if (!is_slight(state, *found) && (!ended || found->rule->ends || !found->rule->cause->of_loops))
            rank(state, *found);
}

/* One rule that is refuted does not clear a cause while another waits for a run. */
static void settle_open_causes(inquiry *state) {
    px_causes *out = state->out;
    for (size_t i = 0; i < state->book->cause_count; i++) {
        if (out->presence[i] >= PX_FAINT)
            out->wanted[i] = 0;
        else if (out->wanted[i])
            out->presence[i] = PX_UNEXAMINED;
    }
}

static void set_terms(const px_terms *terms, const char *family, px_facts *facts) {
    for (const px_term *term = terms->items; term < terms->items + terms->count; term++)
        if (px_suits_family(term->family, family))
            px_facts_put(facts, term->name, px_evaluate(&term->formula, facts));
    px_facts_set(facts, CLAIMED, 0);
    px_facts_set(facts, OPEN_CAUSES, 0);
}

void px_find_causes(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                    px_causes *out) {
    inquiry state = {.book = book, .out = out, .counted = diagnosis->accounting.counted};
    bool polling = px_is_mostly_mpi(summary, diagnosis->region);
    *out = (px_causes){0};
    for (size_t i = 0; i < book->cause_count; i++)
        out->at_stake[i] = out->gross[i] = NAN;
    px_state_facts(summary, diagnosis, &out->facts);
    set_terms(&book->terms, summary->family, &out->facts);
    for (size_t i = 0; !summary->unlike && i < book->rule_count; i++)
        if (px_suits_family(book->rules[i].family, summary->family) &&
            !(polling && book->rules[i].cause->of_loops))
            try_rule(&state, &book->rules[i]);
    rank_all(&state);
    settle_open_causes(&state);
}

const char *px_first_cause(const px_causes *causes) {
    return causes->count ? causes->ranked[0].rule->cause->name : NULL;
}
