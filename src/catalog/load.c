/* Fills a catalog from the built-in documents. */
#include "catalog/symbols.h"

#include "base/memory.h"
#include "base/number.h"
#include "catalog/cpus.h"
#include "catalog/overlay.h"

#include <math.h>
#include <string.h>

const char *const px_group_names[PX_GROUP_COUNT] = {"memory",   "load",    "cache",  "execution",
                                                    "frontend", "barrier", "commit", "other"};

/* The place of the member's text among `choices`; 0 if there is no such member. */
static proffx_status choose(const cJSON *entry, const char *key, const char *const *choices, unsigned count,
                            unsigned *choice, proffx_error *error) {
    const char *text = px_json_text(entry, key, choices[0]);
    for (*choice = 0; *choice < count; ++*choice)
        if (strcmp(text, choices[*choice]) == 0)
            return PROFFX_OK;
    return px_fail(error, PROFFX_ERROR_INPUT, "the %s '%.60s' is unknown", key, text);
}

static proffx_status read_traits(const cJSON *entry, px_traits *traits, proffx_error *error) {
    static const char *const sets[] = {"none", [PX_FINE] = "fine", [PX_COARSE] = "coarse",
                                       [PX_FINE | PX_COARSE] = "both"};
    unsigned bucket_of, bound;
    PX_TRY(choose(entry, "accounting", sets, PX_COUNT(sets), &bucket_of, error));
    PX_TRY(choose(entry, "bound", px_group_names, PX_GROUP_COUNT, &bound, error));
    *traits = (px_traits){.bucket_of = bucket_of,
                          .bound = px_json_member(entry, "bound") ? (px_bucket_group)bound : PX_GROUP_OTHER,
                          .remainder = px_json_flag(entry, "remainder"),
                          .bounded = px_json_flag(entry, "bounded"),
                          .loose = px_json_flag(entry, "loose"),
                          .cycle_share = bucket_of || px_json_flag(entry, "cycle_share"),
                          .hidden = px_json_flag(entry, "hidden")};
    return PROFFX_OK;
}

static proffx_status add_metric(px_catalog *catalog, const cJSON *entry, const char *source,
                                proffx_error *error) {
    PX_TRY(px_add_metric(catalog, px_json_text(entry, "name", ""), px_json_text(entry, "formula", ""), entry,
                         px_file_of(entry) ? px_file_of(entry) : source, error));
    return read_traits(entry, &px_last_symbol(catalog)->traits, error);
}

static proffx_status add_metrics(px_catalog *catalog, const cJSON *document, proffx_error *error) {
    PX_JSON_EACH (entry, document, "metrics")
        PX_TRY(
            px_blame(entry, add_metric(catalog, entry, px_json_text(document, "source", ""), error), error));
    return PROFFX_OK;
}

static proffx_status add_slot_codes(px_catalog *catalog, const cJSON *entry, proffx_error *error) {
    PX_JSON_EACH (code, entry, "codes") {
        PX_JSON_EACH (slot, code, "slots") {
            if (!PX_RESERVE(catalog->slot_codes, catalog->slot_code_capacity, catalog->slot_code_count + 1))
                return px_no_memory(error);
            catalog->slot_codes[catalog->slot_code_count++] =
                (px_slot_code){(uint32_t)px_json_number(code, "code", PX_NONE), (uint32_t)slot->valueint,
                               (uint32_t)catalog->count - 1};
        }
    }
    return PROFFX_OK;
}

static proffx_status add_event(px_catalog *catalog, const cJSON *entry, const char *source,
                               proffx_error *error) {
    uint64_t code;
    PX_TRY(px_add_symbol(catalog, PX_EVENT, px_json_text(entry, "name", ""), entry, source, error));
    px_symbol *event = px_last_symbol(catalog);
    event->cmg_wide = strcmp(px_json_text(entry, "scope", ""), "cmg") == 0;
    event->target_cmg = (uint32_t)px_json_number(entry, "target_cmg", PX_NONE);
    if (event->code_text && px_parse_hex(event->code_text, &code))
        event->code = (uint32_t)code;
    return add_slot_codes(catalog, entry, error);
}

static proffx_status note_standard_runs(px_catalog *catalog, const cJSON *document, proffx_error *error) {
    uint32_t bit = 1;
    PX_JSON_EACH (run, document, "runs") {
        for (const cJSON *name = run->child; name; name = name->next) {
            const px_symbol *event = px_catalog_find(catalog, name->valuestring);
            if (!event)
                return px_fail(error, PROFFX_ERROR_INPUT, "a standard run has the unknown event '%s'",
                               name->valuestring);
            catalog->symbols[event - catalog->symbols].standard_runs |= bit;
        }
        bit <<= 1;
    }
    return PROFFX_OK;
}

static proffx_status add_hardware(px_catalog *catalog, const cJSON *document, proffx_error *error) {
    const char *source = px_json_text(document, "event_source", px_json_text(document, "source", ""));
    PX_TRY(px_family_read(&catalog->family, document, error));
    PX_JSON_EACH (entry, document, "events")
        PX_TRY(px_blame(entry, add_event(catalog, entry, source, error), error));
    PX_JSON_EACH (constant, document, "constants") {
        PX_TRY(px_add_symbol(catalog, PX_CONSTANT, constant->string, NULL, source, error));
        px_last_symbol(catalog)->value = cJSON_IsNumber(constant) ? constant->valuedouble : NAN;
        px_last_symbol(catalog)->description = "A constant of the chip";
    }
    return note_standard_runs(catalog, document, error);
}

static proffx_status add_documents(px_catalog *catalog, const cJSON *own, const cJSON *common,
                                   proffx_error *error) {
    PX_TRY(add_hardware(catalog, own, error));
    PX_TRY(add_metrics(catalog, common, error));
    return add_metrics(catalog, own, error);
}

proffx_status px_catalog_load(px_catalog *catalog, const char *cpu, const char *encoding,
                              proffx_error *error) {
    cJSON *own = NULL, *common = NULL;
    proffx_status status = px_cpu_open(cpu, encoding, &own, error);
    if (status == PROFFX_OK)
        status = px_document_open("common", &common, error);
    if (status == PROFFX_OK)
        status = add_documents(catalog, own, common, error);
    cJSON_Delete(own);
    cJSON_Delete(common);
    if (status == PROFFX_OK || status == PROFFX_ERROR_MEMORY || !error || !px_is_cpu_file(cpu) ||
        strncmp(error->message, cpu, strlen(cpu)) == 0)
        return status;
    proffx_error cause = *error;
    return px_fail_at(error, status, cpu, 0, "%s", cause.message);
}

void px_catalog_choose_chip(px_catalog *catalog, const char *cpu, double clock_mhz) {
    const px_chip *named = cpu ? px_family_chip_named(&catalog->family, cpu) : NULL;
    const px_chip *chip = named ? named : px_family_chip_of_clock(&catalog->family, clock_mhz);
    for (size_t i = 0; chip && i < chip->constant_count; i++) {
        const px_symbol *symbol = px_catalog_find(catalog, chip->constants[i].name);
        if (symbol)
            catalog->symbols[symbol - catalog->symbols].value = chip->constants[i].value;
    }
    catalog->chip = chip;
}
