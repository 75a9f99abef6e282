#include "analysis/rules.h"

#include "analysis/spans.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

enum { NAME_SIZE = 64 };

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

/* Finds the next {name}. Returns where it starts, or NULL, and steps past it. */
static const char *next_placeholder(const char **text, char *name) {
    const char *open = strchr(*text, '{'), *close = open ? strchr(open, '}') : NULL;
    if (!close)
        return NULL;
    snprintf(name, NAME_SIZE, "%.*s", (int)(close - open - 1), open + 1);
    *text = close + 1;
    return open;
}

proffx_status px_rules_add_names(const char *section, px_strings *names, proffx_error *error) {
    cJSON *rules;
    char name[NAME_SIZE];
    bool sound = true;
    PX_TRY(px_embedded_parse("rules", &rules, error));
    PX_JSON_EACH (rule, rules, section) {
        if (cJSON_IsString(rule))
            sound &= px_strings_add_text(names, rule->valuestring) != PX_NONE;
        PX_JSON_EACH (condition, rule, "if")
            sound &= px_strings_add_text(names, condition->child->valuestring) != PX_NONE;
        for (const char *text = px_json_text(rule, "text", ""); next_placeholder(&text, name);)
            sound &= px_strings_add_text(names, name) != PX_NONE;
    }
    cJSON_Delete(rules);
    return sound ? PROFFX_OK : px_no_memory(error);
}

bool px_rule_holds(const cJSON *rule, const px_facts *facts) {
    char name[NAME_SIZE];
    PX_JSON_EACH (condition, rule, "if") {
        const char *relation = condition->child->next->valuestring;
        double value = px_fact(facts, condition->child->valuestring),
               bound = condition->child->next->next->valuedouble;
        if (!((relation[0] == '<' ? value < bound : value > bound) || (relation[1] == '=' && value == bound)))
            return false;
    }
    for (const char *text = px_json_text(rule, "text", ""); next_placeholder(&text, name);)
        if (isnan(px_fact(facts, name)))
            return false;
    return true;
}

void px_rule_text(const cJSON *rule, const px_facts *facts, px_buffer *text) {
    char name[NAME_SIZE];
    const char *rest = px_json_text(rule, "text", "");
    for (const char *from = rest, *open; (open = next_placeholder(&rest, name)) != NULL; from = rest) {
        double value = px_fact(facts, name);
        px_buffer_add(text, from, (size_t)(open - from));
        px_buffer_put(text, px_fixed(value, fabs(value) < 1 ? 2 : 1).text);
    }
    px_buffer_put(text, rest);
}
