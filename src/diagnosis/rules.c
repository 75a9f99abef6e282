#include "diagnosis/rules.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static bool is_named(const char *own, const char *name) {
    return *own == *name && strcmp(own, name) == 0;
}

static size_t find_fact(const px_facts *facts, const char *name) {
    size_t at = 0;
    while (at < facts->count && !is_named(facts->items[at].name, name))
        at++;
    return at;
}

void px_facts_put(px_facts *facts, const char *name, px_known known) {
    size_t at = find_fact(facts, name);
    if (at == PX_MOST_FACTS)
        return;
    facts->items[at].name = name;
    facts->items[at].known = known;
    facts->count += at == facts->count;
}

void px_facts_set(px_facts *facts, const char *name, double value) {
    px_facts_put(facts, name, (px_known){value, 0});
}

void px_facts_count(px_facts *facts, const char *name, double value) {
    px_facts_set(facts, name, value);
    if (find_fact(facts, name) < facts->count)
        facts->items[find_fact(facts, name)].whole = true;
}

void px_facts_name(px_facts *facts, const char *name, const char *word) {
    px_facts_set(facts, name, 1);
    if (find_fact(facts, name) < facts->count)
        facts->items[find_fact(facts, name)].word = word;
}

static px_known look_up(const px_facts *facts, const char *name) {
    size_t at = find_fact(facts, name);
    px_known known =
        at < facts->count ? facts->items[at].known : (px_known){px_cell(facts->table, name, facts->row), 0};
    for (size_t i = 0; isnan(known.value) && facts->metrics && i < facts->metrics->count; i++)
        if (is_named(facts->metrics->items[i].name, name))
            known.wanted |= facts->metrics->items[i].wanted;
    return known;
}

double px_fact(const px_facts *facts, const char *name) {
    return look_up(facts, name).value;
}

typedef struct reckoner {
    const px_reckoning *formula;
    const px_facts *facts;
    uint32_t wanted;
} reckoner;

static void fill_figure(void *context, const px_step *step, size_t rows, px_register *out) {
    reckoner *state = context;
    px_known figure = look_up(state->facts, state->formula->inputs.items[step->a].text);
    (void)rows;
    out->missing[0] = isnan(figure.value) ? PX_MISSING_NO_VALUE : 0;
    out->reals[0] = isnan(figure.value) ? 0 : figure.value;
    state->wanted |= isnan(figure.value) && !step->b ? figure.wanted : 0;
}

px_known px_evaluate(const px_reckoning *formula, const px_facts *facts) {
    reckoner state = {formula, facts, 0};
    double value = px_reckon(formula, fill_figure, &state);
    return (px_known){value, isnan(value) ? state.wanted : 0};
}

/* No run helps a rule that has a figure which none gives. */
static double require(const px_facts *facts, const char *name, px_known *verdict) {
    px_known figure = look_up(facts, name);
    bool hopeless = !figure.wanted || (isnan(verdict->value) && !verdict->wanted);
    if (isnan(figure.value))
        *verdict = (px_known){NAN, hopeless ? 0 : verdict->wanted | figure.wanted};
    return figure.value;
}

px_known px_rule_verdict(const px_rule *rule, const px_facts *facts) {
    px_known verdict = {1, 0};
    for (size_t i = 0; i < rule->condition_count; i++) {
        double value = require(facts, rule->conditions[i].figure, &verdict);
        if (!isnan(value) && !px_condition_holds(&rule->conditions[i], value))
            return (px_known){0, 0};
    }
    for (const px_phrase *phrase = rule->phrases; phrase->figure; phrase++)
        require(facts, phrase->figure, &verdict);
    return verdict;
}

bool px_rule_holds(const px_rule *rule, const px_facts *facts) {
    return px_rule_verdict(rule, facts).value == 1;
}

/* A count or a constant has no decimals to quote. */
static bool is_whole(const px_facts *facts, size_t at, const char *name) {
    return at < facts->count
               ? facts->items[at].whole
               : proffx_table_column_type(facts->table, proffx_table_find_column(facts->table, name)) !=
                     PROFFX_TYPE_F64;
}

static void quote(const px_facts *facts, const char *name, px_buffer *text) {
    size_t at = find_fact(facts, name);
    double value = px_fact(facts, name);
    if (at < facts->count && facts->items[at].word)
        px_buffer_printable(text, facts->items[at].word);
    else
        px_buffer_put(text, px_fixed(value, is_whole(facts, at, name) ? 0 : fabs(value) < 1 ? 2 : 1).text);
}

void px_rule_text(const px_rule *rule, const px_facts *facts, px_buffer *text) {
    const px_phrase *phrase = rule->phrases;
    for (; phrase->figure; phrase++) {
        px_buffer_put(text, phrase->words);
        quote(facts, phrase->figure, text);
    }
    px_buffer_put(text, phrase->words);
}
