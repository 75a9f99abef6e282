#include "catalog/cpus.h"

#include "base/buffer.h"
#include "base/text.h"
#include "catalog/overlay.h"

#include <string.h>

/* Ends the choices where a path would do too. */
#define OR_A_FILE ", or name a .json file"
#define CPU_MEMBERS                                                                                          \
    "family, extends, title, constants, chips, events, metrics, runs, file, measure, convert, event_source"

/* The files of data/cpus but common.json. The first is the one to assume. */
extern const px_embedded px_cpu_documents[];

const char *proffx_cpu_name(size_t index) {
    const px_embedded *file = px_cpu_documents;
    for (; file->name && index; index--)
        file++;
    return file->name;
}

bool px_is_cpu_file(const char *cpu) {
    const char *ending = strrchr(cpu, '.');
    return strchr(cpu, '/') || (ending && px_text_equal_nocase(ending, ".json"));
}

static bool answers_to(const cJSON *chip, const char *name) {
    PX_JSON_EACH (alias, chip, "aliases")
        if (px_text_equal_nocase(alias->valuestring, name))
            return true;
    return px_text_equal_nocase(px_json_text(chip, "name", ""), name);
}

/* Else adds its chips to the choices. */
static bool describes(const cJSON *document, const char *name, px_buffer *choices) {
    PX_JSON_EACH (chip, document, "chips") {
        if (answers_to(chip, name))
            return true;
        px_buffer_comma(choices);
        px_buffer_put(choices, px_json_text(chip, "name", ""));
    }
    return px_text_equal_nocase(px_json_text(document, "family", ""), name);
}

static proffx_status find_built_in(const char *name, const char *further, cJSON **document,
                                   px_buffer *choices, proffx_error *error) {
    const px_embedded *file = px_cpu_documents;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    for (file = file->name ? file : px_cpu_documents; file->name; file++) {
        if (!(*document = px_document_parse(file->text, NULL)))
            return px_no_memory(error);
        if (describes(*document, name, choices))
            return PROFFX_OK;
        cJSON_Delete(*document);
    }
    *document = NULL;
    return px_fail(error, PROFFX_ERROR_ARGUMENT, "unknown CPU '%.60s'; choose from %s%s", name,
                   px_buffer_text(choices), further);
}

/* Chips that are inherited take the heir's title and constants. If one was named, it is the only one. */
static bool hand_chips_down(cJSON *base, const cJSON *heir, const char *extended) {
    cJSON *chips = cJSON_GetObjectItemCaseSensitive(base, "chips");
    bool whole = px_text_equal_nocase(px_json_text(base, "family", ""), extended), sound = true;
    for (cJSON *chip = chips ? chips->child : NULL, *next; chip; chip = next) {
        next = chip->next;
        PX_JSON_EACH (constant, heir, "constants")
            cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItemCaseSensitive(chip, "constants"),
                                                    constant->string);
        cJSON_DeleteItemFromObjectCaseSensitive(chip, "title");
        if (!whole && !answers_to(chip, extended))
            cJSON_Delete(cJSON_DetachItemViaPointer(chips, chip));
        else if (!whole && !px_json_flag(chip, "default"))
            sound &= cJSON_AddTrueToObject(chip, "default") != NULL;
    }
    return sound;
}

static bool note_lineage(cJSON *heir, const cJSON *base) {
    px_buffer names = {0};
    px_buffer_printf(&names, "%s %s", px_json_text(heir, "family", ""), px_json_text(base, "family", ""));
    bool titled = px_json_member(heir, "title") ||
                  cJSON_AddStringToObject(heir, "title", px_json_text(heir, "family", ""));
    cJSON_DeleteItemFromObjectCaseSensitive(heir, "family");
    bool sound = titled && !names.failed && cJSON_AddStringToObject(heir, "family", px_buffer_text(&names));
    px_buffer_clear(&names);
    return sound;
}

static proffx_status open_built_in(const char *name, const char *further, cJSON **document,
                                   proffx_error *error);

static proffx_status inherit(cJSON **document, proffx_error *error) {
    const char *extended = px_json_text(*document, "extends", NULL);
    cJSON *heir = *document, *base = NULL;
    if (!extended)
        return PROFFX_OK;
    proffx_status status = open_built_in(extended, "", &base, error);
    if (status == PROFFX_OK && !(hand_chips_down(base, heir, extended) && note_lineage(heir, base)))
        status = px_no_memory(error);
    if (status == PROFFX_OK)
        px_overlay(base, heir);
    *document = base;
    cJSON_Delete(heir);
    return status;
}

static proffx_status open_built_in(const char *name, const char *further, cJSON **document,
                                   proffx_error *error) {
    px_buffer choices = {0};
    proffx_status status = find_built_in(name, further, document, &choices, error);
    px_buffer_clear(&choices);
    PX_TRY(status);
    return inherit(document, error);
}

proffx_status px_cpu_open(const char *cpu, const char *encoding, cJSON **document, proffx_error *error) {
    proffx_error cause;
    if (!px_is_cpu_file(cpu))
        return open_built_in(cpu, OR_A_FILE, document, error);
    PX_TRY(px_read_users_file(cpu, encoding, "CPU", document, error));
    PX_TRY(px_vet(*document, cpu, CPU_MEMBERS, error));
    const char *family = px_json_text(*document, "family", "");
    if (!*family || strchr(family, ' '))
        return px_fail_at(error, PROFFX_ERROR_INPUT, cpu, 0, "needs \"family\": a name of one word");
    proffx_status status = inherit(document, &cause);
    if (status == PROFFX_OK || status == PROFFX_ERROR_MEMORY)
        return status == PROFFX_OK ? status : px_no_memory(error);
    return px_fail_at(error, PROFFX_ERROR_INPUT, cpu, 0, "\"extends\": %s", cause.message);
}

proffx_status px_check_cpu(const char *cpu, proffx_error *error) {
    cJSON *document = NULL;
    proffx_status status = px_is_cpu_file(cpu) ? PROFFX_OK : open_built_in(cpu, OR_A_FILE, &document, error);
    cJSON_Delete(document);
    return status;
}
