#include "summary/spans.h"

#include <string.h>

static inline bool is_key(const proffx_table *table, size_t column, const char *name) {
    return column < proffx_table_key_count(table) &&
           px_column_is(&table->columns[column], name, strlen(name));
}

size_t px_region_key_count(const proffx_table *table) {
    size_t count = is_key(table, 0, "region");
    count += is_key(table, count, "region_number");
    return count + is_key(table, count, "spawn");
}

px_region px_region_at(const proffx_table *table, size_t row) {
    px_region region = {.name = proffx_table_string(table, 0, row)};
    size_t column = 1;
    if (is_key(table, column, "region_number"))
        region.number = proffx_table_i64(table, column++)[row];
    if (is_key(table, column, "spawn"))
        region.spawn = (uint32_t)proffx_table_u64(table, column)[row];
    region.name = region.name ? region.name : "";
    return region;
}

/* The first row from `low` on whose region sorts after `region`, or with `or_equal` not before it. */
static size_t bound(const proffx_table *table, const px_region *region, size_t low, bool or_equal) {
    for (size_t high = proffx_table_row_count(table); low < high;) {
        size_t middle = low + (high - low) / 2;
        px_region there = px_region_at(table, middle);
        if (px_region_compare(&there, region) >= (or_equal ? 0 : 1))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool px_next_region(const proffx_table *table, px_span *span) {
    span->first = span->end;
    if (span->first >= proffx_table_row_count(table))
        return false;
    px_region region = px_region_at(table, span->first);
    span->end = bound(table, &region, span->first + 1, false);
    return true;
}

px_span px_find_region(const proffx_table *table, const px_region *region) {
    size_t first = bound(table, region, 0, true);
    return (px_span){first, bound(table, region, first, false)};
}

unsigned px_region_variant(const proffx_table *like) {
    bool numbered = is_key(like, 1, "region_number");
    return (numbered ? PX_IF_NUMBERED : 0) | (is_key(like, 1 + numbered, "spawn") ? PX_IF_SPAWNED : 0);
}

void px_add_region_row(proffx_table *table, const proffx_table *from, size_t row) {
    px_region region = px_region_at(from, row);
    px_add_row(table);
    px_set_region(table, region.name, region.number, region.spawn);
}
