#include "catalog/rulebook.h"

#include "base/memory.h"
#include "catalog/document.h"

#include <math.h>
#include <string.h>

static px_limits read_limits(const cJSON *entry, px_limits limits) {
#define READ(name) limits.name = px_json_number(entry, #name, limits.name)
    READ(disturbed_percent);
    READ(outlier_percent);
    READ(share_noise);
    READ(thread_share_noise);
    READ(same_percent);
    READ(unlike_work_percent);
    READ(shortest_call_seconds);
    READ(even_percent);
    READ(serial_percent);
    READ(same_work_percent);
    READ(least_flop_rate);
    READ(least_cpu_percent);
    READ(least_samples);
    READ(least_thread_samples);
#undef READ
    return limits;
}

static proffx_status read_all_limits(px_keeper *keeper, const cJSON *document, px_rulebook *book,
                                     proffx_error *error) {
    book->limits = read_limits(px_json_member(document, "limits"), (px_limits){0});
    book->family_limits = px_keep_room(keeper, document, "family_limits", sizeof *book->family_limits);
    PX_TRY(px_keeper_status(keeper, error));
    PX_JSON_EACH (entry, document, "family_limits")
        book->family_limits[book->family_count++] =
            (px_family_limits){px_keep(keeper, entry->string), read_limits(entry, book->limits)};
    return PROFFX_OK;
}

/* The first `length` bytes of `text`, kept in `texts` rather than the keeper's. */
static const char *keep_part(px_keeper *keeper, px_strings *texts, const char *text, size_t length) {
    uint32_t id = px_strings_add(texts, text, length);
    keeper->failed |= id == PX_NONE;
    return id == PX_NONE ? "" : texts->items[id].text;
}

/* False unless the entry is like ["ipc", "<", 1]. */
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

static proffx_status read_rule(px_keeper *keeper, const cJSON *entry, px_strings *figures, px_rule *rule,
                               proffx_error *error) {
    *rule = (px_rule){.name = px_keep_member(keeper, entry, "rule", ""),
                      .severity = px_keep_member(keeper, entry, "severity", "info"),
                      .topic = px_keep_member(keeper, entry, "topic", ""),
                      .weight_figure = px_keep_member(keeper, entry, "weight", NULL),
                      .weight = px_json_number(entry, "weight", 0),
                      .conditions = px_keep_room(keeper, entry, "if", sizeof *rule->conditions)};
    PX_TRY(px_keeper_status(keeper, error));
    PX_JSON_EACH (condition, entry, "if")
        if (!read_condition(keeper, condition, figures, &rule->conditions[rule->condition_count++]))
            return px_fail(error, PROFFX_ERROR_INPUT,
                           "the rule '%s' has a condition that is not of the form [figure, sign, number]",
                           rule->name);
    read_phrases(keeper, px_json_text(entry, "text", ""), figures, rule);
    return PROFFX_OK;
}

static proffx_status read_rules(px_keeper *keeper, const cJSON *document, const char *key, px_rule_list *list,
                                proffx_error *error) {
    list->items = px_keep_room(keeper, document, key, sizeof *list->items);
    PX_TRY(px_keeper_status(keeper, error));
    PX_JSON_EACH (entry, document, key)
        PX_TRY(read_rule(keeper, entry, &list->figures, &list->items[list->count++], error));
    return PROFFX_OK;
}

static proffx_status read_book(const cJSON *document, px_rulebook *book, proffx_error *error) {
    px_keeper keeper = {.texts = &book->texts};
    PX_JSON_EACH (figure, document, "figures")
        keeper.failed |= px_strings_add_text(&book->figures, figure->valuestring) == PX_NONE;
    PX_TRY(read_all_limits(&keeper, document, book, error));
    PX_TRY(read_rules(&keeper, document, "findings", &book->findings, error));
    PX_TRY(read_rules(&keeper, document, "advice", &book->advice, error));
    return px_keeper_status(&keeper, error);
}

proffx_status px_rulebook_load(px_rulebook *book, proffx_error *error) {
    cJSON *document;
    *book = (px_rulebook){0};
    PX_TRY(px_document_open("rules", &document, error));
    proffx_status status = read_book(document, book, error);
    cJSON_Delete(document);
    return status;
}

static void clear_rules(px_rule_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].conditions);
        free(list->items[i].phrases);
    }
    free(list->items);
    px_strings_clear(&list->figures);
}

void px_rulebook_clear(px_rulebook *book) {
    free(book->family_limits);
    px_strings_clear(&book->figures);
    clear_rules(&book->findings);
    clear_rules(&book->advice);
    px_strings_clear(&book->texts);
    *book = (px_rulebook){0};
}

px_limits px_rulebook_limits(const px_rulebook *book, const char *family) {
    for (size_t i = 0; i < book->family_count; i++)
        if (strcmp(book->family_limits[i].family, family) == 0)
            return book->family_limits[i].limits;
    return book->limits;
}

bool px_condition_holds(const px_condition *condition, double value) {
    if (value == condition->bound)
        return condition->relation == PX_AT_MOST || condition->relation == PX_AT_LEAST;
    return condition->relation <= PX_AT_MOST ? value < condition->bound : value > condition->bound;
}
