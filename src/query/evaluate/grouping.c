#include "query/evaluate/grouping.h"

#include "base/memory.h"

#include <string.h>

static bool add_regions(px_grouping *grouping, const px_outline *outline, size_t *capacity) {
    size_t known = grouping->region_count;
    for (size_t i = 0; i < outline->region_count; i++) {
        const px_region *region = &outline->regions[i];
        if (known && bsearch(region, grouping->regions, known, sizeof *region, px_compare_regions))
            continue;
        if (!PX_RESERVE(grouping->regions, *capacity, grouping->region_count + 1))
            return false;
        grouping->regions[grouping->region_count++] = *region;
        grouping->spawned |= region->spawn > 0;
    }
    if (known && grouping->region_count > known)
        px_sort(grouping->regions, grouping->region_count, sizeof *grouping->regions, px_compare_regions);
    return true;
}

static proffx_status refuse_region(const px_region *regions, size_t count, bool numbered, const char *pattern,
                                   proffx_error *error) {
    px_buffer choices = {0};
    size_t i = 0;
    for (; i < count && choices.length < 600; i++) {
        if (regions[i].spawn > 0 && i > 0 && strcmp(regions[i].name, regions[i - 1].name) == 0)
            continue;
        px_buffer_comma(&choices);
        px_buffer_printf(&choices, numbered ? "%.200s:%lld" : "%.200s", regions[i].name,
                         (long long)regions[i].number);
    }
    px_error_set(error, PROFFX_ERROR_QUERY, NULL, 0, "no region matches '%.100s'; the choices are %s%s",
                 pattern, px_buffer_text(&choices), i < count ? " and more ('proffx list regions')" : "");
    px_buffer_clear(&choices);
    return PROFFX_ERROR_QUERY;
}

static bool is_spelt(const px_strings *patterns, const char *text, bool *found) {
    uint32_t id = px_strings_find(patterns, text, strlen(text));
    if (id != PX_NONE)
        found[id] = true;
    return id != PX_NONE;
}

/* Looks each region up among the patterns, since scripts pass thousands. False when out of memory. */
static bool select_spelt(const px_region *regions, size_t count, const px_strings *patterns, bool *selected,
                         bool *found) {
    px_buffer numbered = {0};
    for (size_t i = 0; i < count; i++) {
        numbered.length = 0;
        px_buffer_printf(&numbered, "%s:%lld", regions[i].name, (long long)regions[i].number);
        selected[i] = is_spelt(patterns, regions[i].name, found);
        selected[i] |= is_spelt(patterns, px_buffer_text(&numbered), found);
    }
    bool sound = !numbered.failed;
    px_buffer_clear(&numbered);
    return sound;
}

static bool select_by_glob(const px_region *regions, size_t count, const char *pattern, bool *selected) {
    size_t plain = strcspn(pattern, "*?[:");
    bool found = false;
    for (size_t i = 0; i < count; i++)
        if (strncmp(pattern, regions[i].name, plain) == 0 &&
            px_region_matches(pattern, regions[i].name, regions[i].number, true))
            found = selected[i] = true;
    return found;
}

proffx_status px_select_regions(px_region *regions, size_t *count, bool numbered, const px_strings *patterns,
                                proffx_error *error) {
    if (patterns->count == 0)
        return PROFFX_OK;
    bool *selected = px_zeroed(*count, sizeof *selected), *found = px_zeroed(patterns->count, sizeof *found);
    proffx_status status = selected && found && select_spelt(regions, *count, patterns, selected, found)
                               ? PROFFX_OK
                               : px_no_memory(error);
    /* A label that is spelt like a glob means itself. */
    for (size_t p = 0; status == PROFFX_OK && p < patterns->count; p++)
        if (!found[p] && !select_by_glob(regions, *count, patterns->items[p].text, selected))
            status = refuse_region(regions, *count, numbered, patterns->items[p].text, error);
    free(found);
    size_t kept = 0;
    for (size_t i = 0; status == PROFFX_OK && i < *count; i++)
        if (selected[i])
            regions[kept++] = regions[i];
    *count = kept;
    free(selected);
    return status;
}

proffx_status px_grouping_begin(px_grouping *grouping, const proffx_profile *profile, const px_view *view,
                                const proffx_query *query, proffx_level level, proffx_error *error) {
    size_t first = 0, capacity = 0;
    while (!px_outline_at(profile, view, first).known)
        first++;
    grouping->level = level;
    grouping->first = view->rows[first];
    grouping->numbered = px_outline_at(profile, view, first).numbered;
    if (px_is_by_place(grouping) && px_outline_at(profile, view, first).site_count == 0)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "these files do not say where the threads ran, so there are no rows by CMG or node; "
                       "use -A, -P or -T");
    for (size_t i = first; i < px_execution_count(profile); i++) {
        px_outline outline = px_outline_at(profile, view, i);
        if (!add_regions(grouping, &outline, &capacity))
            return px_no_memory(error);
    }
    return px_select_regions(grouping->regions, &grouping->region_count, grouping->numbered, &query->regions,
                             error);
}

void px_grouping_clear(px_grouping *grouping) {
    for (size_t i = 0; i < PX_MAX_RUNS; i++) {
        free(grouping->memberships[i].members);
        free(grouping->memberships[i].start);
        free(grouping->memberships[i].keys);
    }
    free(grouping->picked);
    free(grouping->regions);
    free(grouping->keys);
    memset(grouping, 0, sizeof *grouping);
}

void px_grouping_add_key_columns(const px_grouping *grouping, proffx_table *table) {
    px_table_add_key(table, "region", PROFFX_TYPE_STRING);
    if (grouping->numbered)
        px_table_add_key(table, "region_number", PROFFX_TYPE_I64);
    if (grouping->spawned)
        px_table_add_key(table, "spawn", PROFFX_TYPE_U64);
    if (px_is_by_place(grouping))
        px_table_add_key(table, "node", PROFFX_TYPE_STRING);
    if (grouping->level == PROFFX_LEVEL_CMG)
        px_table_add_key(table, "cmg", PROFFX_TYPE_U64);
    if (grouping->level == PROFFX_LEVEL_PROCESS || grouping->level == PROFFX_LEVEL_THREAD)
        px_table_add_key(table, "process", PROFFX_TYPE_U64);
    if (grouping->level == PROFFX_LEVEL_THREAD)
        px_table_add_key(table, "thread", PROFFX_TYPE_U64);
}

static void set_text(proffx_table *table, size_t column, size_t row, const char *text, bool same_as_before) {
    uint32_t *codes = table->columns[column].values;
    codes[row] = same_as_before ? codes[row - 1] : px_strings_add_text(&table->columns[column].strings, text);
    table->failed |= codes[row] == PX_NONE;
}

static void set_number(proffx_table *table, size_t column, size_t row, uint64_t value) {
    ((uint64_t *)table->columns[column].values)[row] = value;
}

static void set_place(const px_grouping *grouping, uint32_t major, proffx_table *table, size_t column,
                      size_t row) {
    const px_rows *first = grouping->first;
    for (size_t i = column; major == PX_NONE && i < table->key_count; i++)
        px_table_set_missing(table, i, row, PX_MISSING_NO_PLACEMENT);
    if (major == PX_NONE)
        return;
    bool by_cmg = grouping->level == PROFFX_LEVEL_CMG;
    set_text(table, column, row, first->nodes.items[by_cmg ? first->sites[major].node : major].text, false);
    if (by_cmg)
        set_number(table, column + 1, row, first->sites[major].cmg);
}

void px_grouping_fill_keys(const px_grouping *grouping, size_t first, size_t count, proffx_table *table) {
    for (size_t row = 0; row < count; row++) {
        const px_key *key = &grouping->keys[first + row];
        const px_region *region = &grouping->regions[key->region];
        size_t column = 0;
        set_text(table, column++, row, region->name, row > 0 && key[-1].region == key->region);
        if (grouping->numbered)
            set_number(table, column++, row, (uint64_t)region->number);
        if (grouping->spawned)
            set_number(table, column++, row, region->spawn);
        if (px_is_by_place(grouping))
            set_place(grouping, key->major, table, column, row);
        else if (column < table->key_count)
            set_number(table, column, row, key->major);
        if (grouping->level == PROFFX_LEVEL_THREAD)
            set_number(table, column + 1, row, key->minor);
    }
}
