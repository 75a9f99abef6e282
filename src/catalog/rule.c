#include "catalog/rule.h"

#include "base/memory.h"
#include "catalog/document.h"

#include <math.h>
#include <string.h>

/* The first `length` bytes of `text`, kept in `texts` rather than the keeper's. */
static const char *keep_part(px_keeper *keeper, px_strings *texts, const char *text, size_t length) {
    uint32_t id = px_strings_add(texts, text, length);
    keeper->failed |= id == PX_NONE;
    return id == PX_NONE ? "" : texts->items[id].text;
}

/* False unless the entry is like ["ipc", "<", 1]. A fourth item, the reason, is for readers. */
static bool read_condition(px_keeper *keeper, const cJSON *entry, px_strings *figures, px_condition *out) {
    static const char *const signs[] = {
        [PX_BELOW] = "<", [PX_AT_MOST] = "<=", [PX_AT_LEAST] = ">=", [PX_ABOVE] = ">"};
    const char *figure = cJSON_GetStringValue(cJSON_GetArrayItem(entry, 0));
    const char *sign = cJSON_GetStringValue(cJSON_GetArrayItem(entry, 1));
    double bound = cJSON_GetNumberValue(cJSON_GetArrayItem(entry, 2));
    for (size_t i = 0; figure && sign && !isnan(bound) && i < PX_COUNT(signs); i++) {
        if (strcmp(sign, signs[i]) == 0) {
            *out = (px_condition){keep_part(keeper, figures, figure, strlen(figure)), (px_relation)i, bound};
            return true;
        }
    }
    return false;
}

/* Cuts the text after each {figure}. */
static void read_phrases(px_keeper *keeper, const char *text, px_strings *figures, px_rule *rule) {
    for (size_t capacity = 0; text;) {
        const char *open = strchr(text, '{'), *close = open ? strchr(open, '}') : NULL;
        if (!PX_RESERVE(rule->phrases, capacity, rule->phrase_count + 1)) {
            keeper->failed = true;
            return;
        }
        rule->phrases[rule->phrase_count++] =
            close ? (px_phrase){keep_part(keeper, keeper->texts, text, (size_t)(open - text)),
                                keep_part(keeper, figures, open + 1, (size_t)(close - open - 1))}
                  : (px_phrase){px_keep(keeper, text), NULL};
        text = close ? close + 1 : NULL;
    }
}

proffx_status px_rule_read(px_rule *rule, px_keeper *keeper, const cJSON *entry, px_strings *figures,
                           proffx_error *error) {
    *rule = (px_rule){.name = px_keep_member(keeper, entry, "rule", ""),
                      .severity = px_keep_member(keeper, entry, "severity", "info"),
                      .conditions = px_keep_room(keeper, entry, "if", sizeof *rule->conditions)};
    PX_TRY(px_keeper_status(keeper, error));
    PX_JSON_EACH (condition, entry, "if")
        if (!read_condition(keeper, condition, figures, &rule->conditions[rule->condition_count++]))
            return px_fail(
                error, PROFFX_ERROR_INPUT,
                "a condition is not of the form [figure, sign, number], with the sign <, <=, >= or >");
    read_phrases(keeper, px_json_text(entry, "text", ""), figures, rule);
    return PROFFX_OK;
}

void px_rule_clear(px_rule *rule) {
    free(rule->conditions);
    free(rule->phrases);
}

bool px_condition_holds(const px_condition *condition, double value) {
    if (value == condition->bound)
        return condition->relation == PX_AT_MOST || condition->relation == PX_AT_LEAST;
    return condition->relation <= PX_AT_MOST ? value < condition->bound : value > condition->bound;
}
