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

static double operate(const px_node *node, double a, double b) {
    switch (node->symbol) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b == 0 ? NAN : a / b;
    default:
        return strcmp(node->name, "min") == 0   ? fmin(a, b)
               : strcmp(node->name, "max") == 0 ? fmax(a, b)
                                                : NAN;
    }
}

static px_known evaluate(const px_formula *formula, uint32_t id, const px_facts *facts) {
    if (id == PX_NONE)
        return (px_known){NAN, 0};
    const px_node *node = &formula->nodes[id];
    if (node->kind == PX_NODE_NAME)
        return look_up(facts, node->name);
    if (node->kind == PX_NODE_INTEGER || node->kind == PX_NODE_REAL)
        return (px_known){node->real, 0};
    px_known a = evaluate(formula, node->left, facts), b = evaluate(formula, node->right, facts);
    if (node->kind == PX_NODE_CALL && strcmp(node->name, "either") == 0)
        return isnan(a.value) ? b : a;
    return isnan(a.value) || isnan(b.value) ? (px_known){NAN, a.wanted | b.wanted}
                                            : (px_known){operate(node, a.value, b.value), 0};
}

px_known px_evaluate(const px_formula *formula, const px_facts *facts) {
    return evaluate(formula, (uint32_t)formula->count - 1, facts);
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

static void quote(const px_facts *facts, const char *name, px_buffer *text) {
    size_t at = find_fact(facts, name);
    double value = px_fact(facts, name);
    if (at < facts->count && facts->items[at].word)
        px_buffer_printable(text, facts->items[at].word);
    else
        px_buffer_put(text, px_fixed(value, at < facts->count && facts->items[at].whole ? 0
                                            : fabs(value) < 1                           ? 2
                                                                                        : 1)
                                .text);
}

void px_rule_text(const px_rule *rule, const px_facts *facts, px_buffer *text) {
    const px_phrase *phrase = rule->phrases;
    for (; phrase->figure; phrase++) {
        px_buffer_put(text, phrase->words);
        quote(facts, phrase->figure, text);
    }
    px_buffer_put(text, phrase->words);
}
