/* Two causes tie if their shares are close, or if a figure lies so near a threshold that on its other side
 * the second would come first. */
#include "diagnosis/ties.h"

#include <math.h>

typedef struct contest {
    const px_playbook *book;
    const px_summary *summary;
    const px_diagnosis *diagnosis;
    const px_causes *causes;
    double noise; /* the part by which a figure may differ between runs */
} contest;

static const px_cause *other_winner(const contest *state, px_causes *trial, double least) {
    px_apply_rules(state->book, state->summary, state->diagnosis, least, trial);
    const px_cause *winner = trial->count ? trial->ranked[0].rule->cause : NULL;
    return winner == state->causes->ranked[0].rule->cause ? NULL : winner;
}

static bool is_near(const contest *state, const px_condition *condition) {
    double distance = fabs(px_fact(&state->causes->facts, condition->figure) - condition->bound);
    return distance > 0 && distance <= state->noise * fabs(condition->bound);
}

static bool may_hold(const contest *state, const px_rule *signs) {
    for (const px_condition *each = signs->conditions; each < signs->conditions + signs->condition_count;
         each++)
        if (!is_near(state, each) && !px_condition_holds(each, px_fact(&state->causes->facts, each->figure)))
            return false;
    return true;
}

static const px_cause *winner_across(const contest *state, const px_rule *signs) {
    const px_cause *winner = NULL;
    for (size_t i = 0; !winner && i < signs->condition_count; i++) {
        const px_condition *condition = &signs->conditions[i];
        if (!is_near(state, condition))
            continue;
        px_causes trial = *state->causes;
        px_facts_set(&trial.facts, condition->figure,
                     2 * condition->bound - px_fact(&trial.facts, condition->figure));
        winner = other_winner(state, &trial, state->book->least_stake);
    }
    return winner;
}

static const px_cause *winner_at_thresholds(const contest *state) {
    const px_cause *winner = NULL;
    for (size_t i = 0; !winner && i < state->book->rule_count; i++) {
        const px_advice_rule *rule = &state->book->rules[i];
        if (rule->cause->of_loops && px_suits_family(rule->family, state->summary->family) &&
            may_hold(state, &rule->signs))
            winner = winner_across(state, &rule->signs);
    }
    return winner;
}

/* A share is a product or a difference of several figures, so it varies about twice as much as one. */
static const px_cause *winner_at_least_stake(const contest *state) {
    double first = state->causes->ranked[0].at_stake, least = state->book->least_stake;
    if (first > least * (1 + 2 * state->noise))
        return NULL;
    px_causes trial = *state->causes;
    return other_winner(state, &trial, least * (isnan(first) ? 1 - 2 * state->noise : 1 + 2 * state->noise));
}

const px_cause *px_rival_of(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                            const px_causes *causes) {
    contest state = {book, summary, diagnosis, causes, summary->limits.disturbed_percent / 100};
    if (causes->count > 1 && causes->ranked[0].at_stake - causes->ranked[1].at_stake <= 100 * state.noise)
        return causes->ranked[1].rule->cause;
    if (!causes->count || causes->blended)
        return NULL;
    const px_cause *winner = winner_at_thresholds(&state);
    return winner ? winner : winner_at_least_stake(&state);
}
