#include "catalog/symbols.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME = 100 };

proffx_status px_catalog_add_alias(px_catalog *catalog, const char *name, uint32_t symbol,
                                   proffx_error *error) {
    px_names *names = catalog->symbols[symbol].from_user ? &catalog->own : &catalog->built_in;
    char lower[LONGEST_NAME];
    size_t length = strnlen(name, sizeof lower), known = names->spellings.count;
    for (size_t i = 0; i < length; i++)
        lower[i] = px_lower(name[i]);
    if (!PX_RESERVE(names->symbol_of, names->capacity, known + 1))
        return px_no_memory(error);
    uint32_t id = px_strings_add(&names->spellings, lower, length);
    if (id == PX_NONE)
        return px_no_memory(error);
    if (id < known && names->symbol_of[id] != symbol)
        return px_fail(error, PROFFX_ERROR_QUERY, "the name '%s' is already defined; choose another", name);
    names->symbol_of[id] = symbol;
    return PROFFX_OK;
}

static const char *keep_aliases(px_keeper *keeper, const cJSON *entry) {
    px_buffer list = {0};
    PX_JSON_EACH (alias, entry, "aliases") {
        px_buffer_comma(&list);
        px_buffer_put(&list, cJSON_IsString(alias) ? alias->valuestring : "");
    }
    const char *kept = px_keep(keeper, px_buffer_text(&list));
    keeper->failed |= list.failed;
    px_buffer_clear(&list);
    return kept;
}

static proffx_status add_names(px_catalog *catalog, const char *name, const cJSON *entry,
                               proffx_error *error) {
    uint32_t id = (uint32_t)catalog->count - 1;
    PX_TRY(px_catalog_add_alias(catalog, name, id, error));
    PX_JSON_EACH (alias, entry, "aliases")
        if (cJSON_IsString(alias))
            PX_TRY(px_catalog_add_alias(catalog, alias->valuestring, id, error));
    return PROFFX_OK;
}

static proffx_status add_unnamed(px_catalog *catalog, px_symbol_kind kind, const char *name,
                                 const cJSON *entry, const char *source, proffx_error *error) {
    px_keeper keeper = {.texts = &catalog->texts};
    if (!PX_RESERVE(catalog->symbols, catalog->capacity, catalog->count + 1))
        return px_no_memory(error);
    catalog->symbols[catalog->count++] =
        (px_symbol){.kind = kind,
                    .name = px_keep(&keeper, name),
                    .unit = px_keep_member(&keeper, entry, "unit", ""),
                    .description = px_keep_member(&keeper, entry, "description", ""),
                    .source = px_keep_member(&keeper, entry, "source", source),
                    .otherwise = px_keep_member(&keeper, entry, "otherwise", NULL),
                    .aliases = keep_aliases(&keeper, entry),
                    .code = PX_NONE,
                    .code_text = px_keep_member(&keeper, entry, "code", NULL),
                    .generic = px_keep_member(&keeper, entry, "generic", ""),
                    .target_cmg = PX_NONE,
                    .group = px_keep_member(&keeper, entry, "group", kind == PX_METRIC ? "user" : ""),
                    .text = ""};
    return px_keeper_status(&keeper, error);
}

proffx_status px_add_symbol(px_catalog *catalog, px_symbol_kind kind, const char *name, const cJSON *entry,
                            const char *source, proffx_error *error) {
    PX_TRY(add_unnamed(catalog, kind, name, entry, source, error));
    return add_names(catalog, name, entry, error);
}

static proffx_status check_metric_name(const char *name, proffx_error *error) {
    static const char *const key_columns[] = {"region", "region_number", "spawn", "node",
                                              "cmg",    "process",       "thread"};
    if (!px_formula_is_name(name) || strlen(name) >= LONGEST_NAME)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "'%.100s' cannot name a metric; use up to %d letters, digits and '_'", name,
                       LONGEST_NAME - 1);
    for (size_t i = 0; i < PX_COUNT(key_columns); i++)
        if (px_text_equal_nocase(name, key_columns[i]))
            return px_fail(error, PROFFX_ERROR_QUERY, "the name '%s' is reserved; choose another", name);
    return PROFFX_OK;
}

const char *const px_better_names[] = {[PX_LOWER] = "lower", [PX_HIGHER] = "higher"};

px_better px_better_named(const char *word) {
    return strcmp(word, px_better_names[PX_LOWER]) == 0    ? PX_LOWER
           : strcmp(word, px_better_names[PX_HIGHER]) == 0 ? PX_HIGHER
                                                           : PX_NEITHER;
}

static proffx_status read_better(px_symbol *metric, const cJSON *entry, proffx_error *error) {
    const cJSON *member = px_json_member(entry, "better");
    metric->better = px_better_named(px_json_text(entry, "better", ""));
    if (member && !cJSON_IsNull(member) && metric->better == PX_NEITHER)
        return px_fail(error, PROFFX_ERROR_INPUT,
                       "\"better\" of '%s' must be \"lower\" or \"higher\"; leave it out if it is neither",
                       metric->name);
    return PROFFX_OK;
}

static proffx_status add_metric(px_catalog *catalog, const char *name, const char *formula,
                                const cJSON *entry, const char *source, bool from_user, proffx_error *error) {
    px_keeper keeper = {.texts = &catalog->texts};
    PX_TRY(check_metric_name(name, error));
    PX_TRY(add_unnamed(catalog, PX_METRIC, name, entry, source, error));
    px_symbol *metric = px_last_symbol(catalog);
    metric->from_user = from_user;
    PX_TRY(add_names(catalog, name, entry, error));
    PX_TRY(read_better(metric, entry, error));
    metric->text = px_keep(&keeper, formula);
    PX_TRY(px_keeper_status(&keeper, error));
    return px_formula_parse(&metric->formula, formula, name, error);
}

proffx_status px_add_metric(px_catalog *catalog, const char *name, const char *formula, const cJSON *entry,
                            const char *source, proffx_error *error) {
    return add_metric(catalog, name, formula, entry, source, false, error);
}

proffx_status px_add_own_metric(px_catalog *catalog, const char *name, const char *formula,
                                const cJSON *entry, const char *source, proffx_error *error) {
    PX_TRY(add_metric(catalog, name, formula, entry, source, true, error));
    px_last_symbol(catalog)->traits.hidden = strcmp(px_last_symbol(catalog)->group, "alias") == 0;
    return PROFFX_OK;
}

proffx_status px_catalog_add_unlisted(px_catalog *catalog, const char *name, uint32_t code, uint32_t *symbol,
                                      proffx_error *error) {
    const px_symbol *known = px_catalog_find(catalog, name);
    *symbol =
        (uint32_t)(known && known->kind == PX_EVENT ? (size_t)(known - catalog->symbols) : catalog->count);
    if (*symbol < catalog->count)
        return PROFFX_OK;
    PX_TRY(px_add_symbol(catalog, PX_EVENT, name, NULL, "the file", error));
    px_symbol *added = px_last_symbol(catalog);
    added->description = "An event that the catalog does not list";
    added->unlisted = true;
    added->code = code;
    return PROFFX_OK;
}

static void clear_names(px_names *names) {
    px_strings_clear(&names->spellings);
    free(names->symbol_of);
}

void px_catalog_clear(px_catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++)
        px_formula_clear(&catalog->symbols[i].formula);
    free(catalog->symbols);
    clear_names(&catalog->built_in);
    clear_names(&catalog->own);
    px_strings_clear(&catalog->texts);
    free(catalog->slot_codes);
    free(catalog->figures);
    px_family_clear(&catalog->family);
    *catalog = (px_catalog){0};
}
