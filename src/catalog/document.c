#include "catalog/document.h"

#include "base/lock.h"
#include "base/memory.h"

#include <string.h>

/* cJSON writes a global on every parse. */
cJSON *px_document_parse(const char *text, const char **stop) {
    static px_lock lock;
    px_lock_take(&lock);
    cJSON *document = cJSON_ParseWithOpts(text, stop, true);
    px_lock_release(&lock);
    return document;
}

proffx_status px_document_open(const char *name, cJSON **document, proffx_error *error) {
    const px_embedded *file = px_documents;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    *document = file->name ? px_document_parse(file->text, NULL) : NULL;
    if (!file->name)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "this build has no catalog '%s'", name);
    return *document ? PROFFX_OK : px_no_memory(error);
}

const cJSON *px_json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *px_json_text(const cJSON *object, const char *key, const char *otherwise) {
    const cJSON *member = px_json_member(object, key);
    return cJSON_IsString(member) ? member->valuestring : otherwise;
}

double px_json_number(const cJSON *object, const char *key, double otherwise) {
    const cJSON *member = px_json_member(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : otherwise;
}

bool px_json_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(px_json_member(object, key));
}

const char *px_keep(px_keeper *keeper, const char *text) {
    if (!text)
        return NULL;
    uint32_t id = px_strings_add_text(keeper->texts, text);
    keeper->failed |= id == PX_NONE;
    return id == PX_NONE ? "" : keeper->texts->items[id].text;
}

const char *px_keep_member(px_keeper *keeper, const cJSON *object, const char *key, const char *otherwise) {
    return px_keep(keeper, px_json_text(object, key, otherwise));
}

void *px_keep_room(px_keeper *keeper, const cJSON *object, const char *key, size_t item_size) {
    void *room = px_zeroed((size_t)cJSON_GetArraySize(px_json_member(object, key)), item_size);
    keeper->failed |= !room;
    return room;
}

proffx_status px_keeper_status(const px_keeper *keeper, proffx_error *error) {
    return keeper->failed ? px_no_memory(error) : PROFFX_OK;
}
