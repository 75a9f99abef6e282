#include "catalog/rulebook.h"

#include "base/memory.h"
#include "catalog/document.h"
#include "catalog/family.h"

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
    READ(least_flop_per_instruction);
    READ(least_cpu_percent);
    READ(mostly_mpi_percent), READ(many_messages), READ(longest_latency_seconds), READ(large_message_bytes),
        READ(least_transfer_rate), READ(least_samples);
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

static proffx_status read_rules(px_keeper *keeper, const cJSON *document, const char *key, px_rule_list *list,
                                proffx_error *error) {
    list->items = px_keep_room(keeper, document, key, sizeof *list->items);
    PX_TRY(px_keeper_status(keeper, error));
    PX_JSON_EACH (entry, document, key)
        PX_TRY(px_rule_read(&list->items[list->count++], keeper, entry, &list->figures, error));
    return PROFFX_OK;
}

static proffx_status read_book(const cJSON *document, px_rulebook *book, proffx_error *error) {
    px_keeper keeper = {.texts = &book->texts};
    PX_JSON_EACH (figure, document, "figures")
        keeper.failed |= px_strings_add_text(&book->figures, figure->valuestring) == PX_NONE;
    PX_TRY(read_all_limits(&keeper, document, book, error));
    PX_TRY(read_rules(&keeper, document, "findings", &book->findings, error));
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
    for (size_t i = 0; i < list->count; i++)
        px_rule_clear(&list->items[i]);
    free(list->items);
    px_strings_clear(&list->figures);
}

void px_rulebook_clear(px_rulebook *book) {
    free(book->family_limits);
    px_strings_clear(&book->figures);
    clear_rules(&book->findings);
    px_strings_clear(&book->texts);
    *book = (px_rulebook){0};
}

px_limits px_rulebook_limits(const px_rulebook *book, const char *family) {
    for (size_t i = 0; i < book->family_count; i++)
        if (px_suits_family(book->family_limits[i].family, family))
            return book->family_limits[i].limits;
    return book->limits;
}
