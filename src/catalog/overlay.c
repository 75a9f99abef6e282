#include "catalog/overlay.h"

#include "base/buffer.h"
#include "base/decode.h"
#include "base/limits.h"
#include "base/memory.h"

#include <errno.h>
#include <string.h>

enum { FILE_VERSION = 1 };

#define FILE_KEY "\nfile"

static proffx_status parse(const char *path, const char *text, cJSON **document, proffx_error *error) {
    const char *stop = text;
    errno = 0;
    *document = px_document_parse(text, &stop);
    if (*document || errno == ENOMEM)
        return *document ? PROFFX_OK : px_no_memory(error);
    uint64_t line = 1;
    for (const char *at = text; at < stop; at++)
        line += *at == '\n';
    return px_fail_at(error, PROFFX_ERROR_INPUT, path, line, "not valid JSON near '%.20s'", stop);
}

static proffx_status read_whole(const char *path, const char *what, px_buffer *text, proffx_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return px_fail_errno(error, path, "open it", errno);
    for (char *room; text->length <= PX_MAX_METRIC_FILE && !feof(file) && !ferror(file) &&
                     (room = px_buffer_room(text, 4096)) != NULL;)
        text->length += fread(room, 1, 4096, file);
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure)
        return px_fail_errno(error, path, "read it", failure);
    if (text->length > PX_MAX_METRIC_FILE)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, path, 0, "larger than the limit of 4 MiB for a %s file",
                          what);
    return text->failed ? px_no_memory(error) : PROFFX_OK;
}

static proffx_status check_version(const cJSON *document, const char *path, const char *what,
                                   proffx_error *error) {
    const cJSON *version = px_json_member(document, "version");
    if (version && !(cJSON_IsNumber(version) && version->valuedouble >= FILE_VERSION))
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "the version must be a number from 1, without quotes: write \"version\": %d",
                          FILE_VERSION);
    if (version && version->valuedouble != FILE_VERSION)
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "this proffx reads %s files of version %d only; use a newer one", what,
                          FILE_VERSION);
    return PROFFX_OK;
}

proffx_status px_read_users_file(const char *path, const char *encoding, const char *what, cJSON **document,
                                 proffx_error *error) {
    px_buffer text = {0};
    *document = NULL;
    proffx_status status = read_whole(path, what, &text, error);
    if (status == PROFFX_OK)
        status = px_decode(&text, encoding, path, error);
    if (status == PROFFX_OK)
        status = parse(path, px_buffer_text(&text), document, error);
    px_buffer_clear(&text);
    PX_TRY(status);
    return check_version(*document, path, what, error);
}

static bool is_among(const char *word, const char *list) {
    for (size_t length; *list; list += length + strspn(list + length, ", ")) {
        length = strcspn(list, ",");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return true;
    }
    return false;
}

/* The lists whose entries have names. */
#define ENTRIES                                                                                              \
    "terms, pools, clues, limits, units, mix, counters, causes, rules, techniques, events, metrics, chips"

/* cJSON's types of a member, of its items and of theirs; 0 for any. */
static const struct {
    const char *keys, *words;
    int types[3];
} shapes[] = {
    {"name, rule, cause, topic, cpu, formula, text, cycles, time, caveat, title, family, extends, unit, "
     "group, file, measure, convert, words, meaning, verdict, risk, most_saving, obstacles",
     "text in quotes",
     {cJSON_String}},
    {"across_cmgs, optional, loops, default", "true or false", {cJSON_True | cJSON_False}},
    {"from, aliases", "a list of names", {cJSON_Array, cJSON_String}},
    {"try", "a list of names", {cJSON_Array, cJSON_String | cJSON_Object}},
    {"clocks", "a list of numbers", {cJSON_Array, cJSON_Number}},
    {"if", "a list of conditions", {cJSON_Array, cJSON_Array}},
    {"runs", "a list of lists of events", {cJSON_Array, cJSON_Array, cJSON_String}},
    {"constants", "names with numbers", {cJSON_Object, cJSON_Number | cJSON_NULL}},
    {"spellings", "techniques with their options by language", {cJSON_Object, cJSON_Object, cJSON_String}},
    {ENTRIES, "a list of entries in braces", {cJSON_Array, cJSON_Object}},
};

static bool has_shape(const cJSON *value, const int *types, size_t depth) {
    if (depth == 0 || !*types)
        return true;
    bool fits = value->type & *types;
    for (const cJSON *item = value->child; fits && item; item = item->next)
        fits = has_shape(item, types + 1, depth - 1);
    return fits;
}

static proffx_status check_shapes(const cJSON *object, proffx_error *error) {
    for (const cJSON *member = object->child; member; member = member->next)
        for (size_t i = 0; i < PX_COUNT(shapes); i++)
            if (is_among(member->string, shapes[i].keys) &&
                !has_shape(member, shapes[i].types, PX_COUNT(shapes[i].types)))
                return px_fail(error, PROFFX_ERROR_INPUT, "\"%s\" must be %s", member->string,
                               shapes[i].words);
    return PROFFX_OK;
}

const char *px_name_of_entry(const cJSON *entry) {
    return px_json_text(entry, "name", px_json_text(entry, "rule", px_json_text(entry, "cause", "")));
}

static proffx_status vet_entries(cJSON *list, const char *path, proffx_error *error) {
    const char *key = strcmp(list->string, "rules") == 0    ? "rule"
                      : strcmp(list->string, "causes") == 0 ? "cause"
                                                            : "name";
    int position = 1;
    for (cJSON *entry = list->child; entry; entry = entry->next, position++) {
        if (!*px_json_text(entry, key, ""))
            return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                              "entry %d of \"%s\" needs its \"%s\", in quotes", position, list->string, key);
        if (!cJSON_AddStringToObject(entry, FILE_KEY, path))
            return px_no_memory(error);
        PX_TRY(px_blame(entry, check_shapes(entry, error), error));
    }
    return PROFFX_OK;
}

proffx_status px_vet(cJSON *document, const char *path, const char *known, proffx_error *error) {
    proffx_error cause;
    if (!cJSON_IsObject(document) || !px_json_member(document, "version"))
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "expected {\"version\": %d, ...} with some of: %s", FILE_VERSION, known);
    if (check_shapes(document, &cause) != PROFFX_OK)
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0, "%s", cause.message);
    for (cJSON *member = document->child; member; member = member->next) {
        if (!is_among(member->string, "version, source") && !is_among(member->string, known))
            return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0, "\"%.60s\" is unknown; there are: %s",
                              member->string, known);
        if (is_among(member->string, ENTRIES))
            PX_TRY(vet_entries(member, path, error));
    }
    return PROFFX_OK;
}

static bool is_namesake(const cJSON *a, const cJSON *b) {
    return a->string ? strcmp(a->string, b->string) == 0
                     : strcmp(px_name_of_entry(a), px_name_of_entry(b)) == 0 &&
                           strcmp(px_json_text(a, "cpu", ""), px_json_text(b, "cpu", "")) == 0;
}

/* An item keeps its key, so this serves objects too. Returns false if it has replaced none. */
static bool replace(cJSON *list, cJSON *item) {
    cJSON *old = list->child;
    while (old && !is_namesake(old, item))
        old = old->next;
    return old && cJSON_ReplaceItemViaPointer(list, old, item);
}

static void merge(cJSON *base, cJSON *addition) {
    bool leads = strcmp(addition->string, "rules") == 0;
    for (int place = 0; addition->child;) {
        cJSON *item = cJSON_DetachItemViaPointer(addition, addition->child);
        if (!replace(base, item))
            leads ? cJSON_InsertItemInArray(base, place++, item) : cJSON_AddItemToArray(base, item);
    }
    cJSON_Delete(addition);
}

void px_overlay(cJSON *base, cJSON *addition) {
    while (addition->child) {
        cJSON *member = cJSON_DetachItemViaPointer(addition, addition->child),
              *old = cJSON_GetObjectItemCaseSensitive(base, member->string);
        if (old && is_among(member->string, ENTRIES ", constants, spellings") &&
            strcmp(member->string, "chips") != 0)
            merge(old, member);
        else if (!replace(base, member))
            cJSON_AddItemToArray(base, member);
    }
}

const char *px_file_of(const cJSON *entry) {
    return px_json_text(entry, FILE_KEY, NULL);
}

proffx_status px_blame(const cJSON *entry, proffx_status status, proffx_error *error) {
    if (status == PROFFX_OK || status == PROFFX_ERROR_MEMORY || !error || !px_file_of(entry))
        return status;
    proffx_error cause = *error;
    return px_fail_at(error, status, px_file_of(entry), 0, "'%.100s': %s", px_name_of_entry(entry),
                      cause.message);
}
