#include "query/ask/query.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

proffx_query *proffx_query_new(void) {
    return calloc(1, sizeof(proffx_query));
}

static void clear_ids(px_id_list *list) {
    free(list->ranges);
    free(list->wide);
    px_map_clear(&list->listed);
}

void proffx_query_free(proffx_query *query) {
    if (!query)
        return;
    clear_ids(&query->processes);
    clear_ids(&query->threads);
    px_strings_clear(&query->regions);
    px_strings_clear(&query->definitions);
    px_strings_clear(&query->matches);
    px_strings_clear(&query->rule_files);
    px_strings_clear(&query->listings);
    px_strings_clear(&query->sources);
    px_strings_clear(&query->columns);
    free(query->parameter_file);
    free(query->encoding);
    px_strings_clear(&query->groups);
    px_strings_clear(&query->labels);
    free(query->title);
    free(query->axes[PROFFX_AXIS_X].column);
    free(query->axes[PROFFX_AXIS_Y].column);
    free(query->sort);
    free(query);
}

const proffx_query *px_query_or_default(const proffx_query *query) {
    static const proffx_query defaults;
    return query ? query : &defaults;
}

proffx_level px_query_level(const proffx_query *query, proffx_level otherwise) {
    if (query->level != PROFFX_LEVEL_AUTO)
        return query->level;
    return query->threads.count     ? PROFFX_LEVEL_THREAD
           : query->processes.count ? PROFFX_LEVEL_PROCESS
                                    : otherwise;
}

void proffx_query_set_level(proffx_query *query, proffx_level level) {
    query->level = level;
}

void proffx_query_set_timebase(proffx_query *query, proffx_timebase timebase) {
    query->timebase_fixed = timebase != PROFFX_TIMEBASE_AUTO;
    query->timebase = query->timebase_fixed ? timebase : PROFFX_TIMEBASE_OWN;
}

void proffx_query_set_unit(proffx_query *query, proffx_unit unit) {
    query->unit = unit;
}

/* An id past the limit exists nowhere, and is refused as such when the query meets a profile. */
static bool take_id(const char **text, uint32_t *id) {
    uint64_t value;
    *text += strspn(*text, " ");
    size_t digits = strspn(*text, "0123456789");
    *id = (uint32_t)(px_parse_count(*text, digits, &value) ? PX_MAX_ID + 1u : PX_MIN(value, PX_MAX_ID + 1u));
    *text += digits;
    *text += strspn(*text, " ");
    return digits > 0;
}

static bool take_range(const char **text, px_id_range *range) {
    if (!take_id(text, &range->first))
        return false;
    range->last = range->first;
    range->stride = 1;
    if (**text != '-')
        return true;
    ++*text;
    if (!take_id(text, &range->last) || range->last < range->first)
        return false;
    if (**text != ':')
        return true;
    ++*text;
    return take_id(text, &range->stride) && range->stride > 0;
}

static bool index_range(px_id_list *list, px_id_range range) {
    enum { SHORT_RANGE = 32 };
    if ((range.last - range.first) / range.stride >= SHORT_RANGE) {
        if (!PX_RESERVE(list->wide, list->wide_capacity, list->wide_count + 1))
            return false;
        list->wide[list->wide_count++] = range;
        return true;
    }
    for (uint64_t id = range.first; id <= range.last; id += range.stride)
        if (!px_map_put(&list->listed, id, 0))
            return false;
    return true;
}

static proffx_status add_ids(px_id_list *list, const char *text, proffx_error *error) {
    size_t count = list->count;
    for (const char *at = text;; at++) {
        if (!PX_RESERVE(list->ranges, list->capacity, count + 1))
            return px_no_memory(error);
        if (!take_range(&at, &list->ranges[count++]) || (*at && *at != ','))
            return px_fail(error, PROFFX_ERROR_ARGUMENT,
                           "'%.100s' is not a list of ids; write it like 1, 0-7, 0,2,8-11 or 0-47:12", text);
        if (!*at)
            break;
    }
    for (; list->count < count; list->count++)
        if (!index_range(list, list->ranges[list->count]))
            return px_no_memory(error);
    return PROFFX_OK;
}

proffx_status proffx_query_add_processes(proffx_query *query, const char *list, proffx_error *error) {
    return add_ids(&query->processes, list, error);
}

proffx_status proffx_query_add_threads(proffx_query *query, const char *list, proffx_error *error) {
    return add_ids(&query->threads, list, error);
}

bool px_id_list_has(const px_id_list *list, uint32_t id) {
    if (list->count == 0 || px_map_get(&list->listed, id) != PX_NONE)
        return true;
    for (size_t i = 0; i < list->wide_count; i++) {
        const px_id_range *range = &list->wide[i];
        if (id >= range->first && id <= range->last && (id - range->first) % range->stride == 0)
            return true;
    }
    return false;
}

proffx_status proffx_query_add_region(proffx_query *query, const char *pattern, proffx_error *error) {
    return px_strings_add_text(&query->regions, pattern) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}

proffx_status proffx_query_define(proffx_query *query, const char *definition, proffx_error *error) {
    px_catalog trial = {0};
    proffx_status status = px_catalog_define(&trial, definition, error);
    px_catalog_clear(&trial);
    PX_TRY(status);
    return px_strings_add_text(&query->definitions, definition) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}

px_run_name px_split_run(const char *text) {
    px_run_name parts = {0};
    size_t length = strcspn(text, "@");
    uint64_t run = 0;
    memcpy(parts.name, text, PX_MIN(length, sizeof parts.name - 1));
    parts.bad_run = text[length] && (px_parse_count(text + length + 1, strlen(text + length + 1), &run) ||
                                     run == 0 || run > PX_MAX_ID);
    parts.run = parts.bad_run ? 0 : (uint32_t)run;
    return parts;
}

proffx_status px_split_names(const char *text, px_strings *names, proffx_error *error) {
    while (*(text += strspn(text, ", \t"))) {
        size_t span = strcspn(text, ","), length = span;
        while (px_is_blank(text[length - 1]))
            length--;
        if (px_strings_add(names, text, length) == PX_NONE)
            return px_no_memory(error);
        text += span;
    }
    return names->count ? PROFFX_OK
                        : px_fail(error, PROFFX_ERROR_ARGUMENT,
                                  "no name given; 'proffx list metrics' shows the choices");
}
