#include "analysis/rules.h"

#include "analysis/spans.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

void px_facts_set(px_facts *facts, const char *name, double value) {
    if (facts->count == PX_MOST_FACTS)
        return;
    facts->items[facts->count].name = name;
    facts->items[facts->count++].value = value;
}

double px_fact(const px_facts *facts, const char *name) {
    for (size_t i = facts->count; i--;)
        if (strcmp(facts->items[i].name, name) == 0)
            return facts->items[i].value;
    return px_cell(facts->table, name, facts->row);
}

bool px_rule_holds(const px_rule *rule, const px_facts *facts) {
    for (size_t i = 0; i < rule->condition_count; i++)
        if (!px_condition_holds(&rule->conditions[i], px_fact(facts, rule->conditions[i].figure)))
            return false;
    for (const px_phrase *phrase = rule->phrases; phrase->figure; phrase++)
        if (isnan(px_fact(facts, phrase->figure)))
            return false;
    return true;
}

void px_rule_text(const px_rule *rule, const px_facts *facts, px_buffer *text) {
    const px_phrase *phrase = rule->phrases;
    for (; phrase->figure; phrase++) {
        double value = px_fact(facts, phrase->figure);
        px_buffer_put(text, phrase->words);
        px_buffer_put(
            text,
            (fabs(value) < 0.01 ? px_rounded(value, 2) : px_fixed(value, fabs(value) < 1 ? 2 : 1)).text);
    }
    px_buffer_put(text, phrase->words);
}
