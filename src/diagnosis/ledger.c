#include "diagnosis/ledger.h"

#include <math.h>

static void fit(px_ledger *ledger) {
    double cycles = 0;
    for (size_t i = 0; i < ledger->pools->count; i++)
        cycles += ledger->left[i] + ledger->doubted[i];
    if (cycles * ledger->scale > ledger->time)
        ledger->scale = ledger->time / cycles;
}

px_ledger px_ledger_open(const px_terms *pools, const px_facts *facts, double counted) {
    px_ledger ledger = {.pools = pools, .time = 100, .scale = counted};
    for (size_t i = 0; i < pools->count; i++) {
        px_known cycles = px_evaluate(&pools->items[i].formula, facts);
        ledger.left[i] = fmax(cycles.value, 0);
        ledger.known = (px_known){ledger.known.value + cycles.value, ledger.known.wanted | cycles.wanted};
    }
    fit(&ledger);
    return ledger;
}

static px_known cycles_or_want(const px_ledger *ledger, double cycles) {
    return isnan(ledger->known.value) ? ledger->known : (px_known){cycles, 0};
}

px_known px_ledger_quote(const px_ledger *ledger, const px_advice_rule *rule, px_facts *facts) {
    double left = 0;
    for (size_t i = 0; i < rule->from_count; i++)
        left += ledger->left[rule->from[i]];
    for (size_t i = 0; i < ledger->pools->count; i++)
        px_facts_put(facts, ledger->pools->items[i].name, cycles_or_want(ledger, ledger->left[i]));
    px_facts_put(facts, "left", cycles_or_want(ledger, left));
    px_facts_set(facts, "claimed", ledger->claimed);
    px_known stake = px_evaluate(&rule->stake, facts);
    if (rule->from_count && isnan(ledger->known.value) && (stake.wanted || !isnan(stake.value)))
        return (px_known){NAN, stake.wanted | ledger->known.wanted};
    return (px_known){isnan(stake.value) ? NAN : fmin(fmax(stake.value, 0), 100), stake.wanted};
}

static double take_cycles(px_ledger *ledger, const px_advice_rule *rule, double wanted) {
    double taken = 0;
    for (size_t i = 0; i < rule->from_count; i++) {
        double part = fmin(fmax(wanted - taken, 0), ledger->left[rule->from[i]]);
        ledger->left[rule->from[i]] -= part;
        taken += part;
    }
    ledger->claimed += taken;
    return taken;
}

double px_ledger_take(px_ledger *ledger, const px_advice_rule *rule, double stake) {
    if (isnan(stake))
        return NAN;
    double share =
        fmin(rule->from_count ? take_cycles(ledger, rule, stake) * ledger->scale : stake, ledger->time);
    ledger->time -= share;
    fit(ledger);
    return share;
}

void px_ledger_set_aside(px_ledger *ledger, const px_advice_rule *rule) {
    for (size_t i = 0; i < rule->from_count; i++) {
        ledger->doubted[rule->from[i]] += ledger->left[rule->from[i]];
        ledger->left[rule->from[i]] = 0;
    }
}

double px_ledger_doubt(const px_ledger *ledger, const px_advice_rule *rule) {
    double cycles = 0;
    if (ledger->known.wanted)
        return !rule || rule->from_count ? ledger->time : 0;
    for (size_t i = 0; i < (rule ? rule->from_count : ledger->pools->count); i++)
        cycles += ledger->doubted[rule ? rule->from[i] : i];
    return cycles * ledger->scale;
}
