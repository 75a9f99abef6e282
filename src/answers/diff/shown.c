#include "answers/diff/shown.h"

#include "table/parts_diff.h"

#include <math.h>
#include <string.h>

/* Of a row's size: what is smaller is shown as 0, not as 1e-08. */
#define NEGLIGIBLE 1e-3

/* A colour each, and grey for the rest. */
enum { MOST_PLACES = 7 };

static double size_of(const proffx_table *table, size_t row) {
    return fmax(fabs(px_get_number(table, PX_DIFF.base, row)), fabs(px_get_number(table, PX_DIFF.new, row)));
}

/* Procedures, loops and lines come last. Their seconds are added over threads, so they have a whole of their
 * own. Returns their first row. */
static size_t find_places(const px_diff *diff, size_t time, double *whole) {
    const proffx_table *table = diff->table;
    size_t first = table->row_count;
    const char *kind = px_get_text(table, PX_DIFF.kind, first - 1);
    bool sampled = diff->sides[PX_BASE].samples.procedures && diff->sides[PX_NEW].samples.procedures;
    for (*whole = 0;
         sampled && first > time + 1 && !strcmp(px_get_text(table, PX_DIFF.kind, first - 1), kind);)
        *whole += fmax(size_of(table, --first), 0);
    return first;
}

static void copy_row(const proffx_table *table, size_t row, proffx_table *part) {
    const px_number_column seconds[] = {PX_DIFF.base, PX_DIFF.new, PX_DIFF.saved};
    const char *change = px_get_text(table, PX_DIFF.change, row);
    px_add_row(part);
    px_set_text(part, PX_WEIGHTY.name, px_get_text(table, PX_DIFF.name, row));
    for (size_t i = 0; i < sizeof seconds / sizeof *seconds; i++) {
        double value = px_get_number(table, seconds[i], row);
        px_set_real(part, seconds[i], fabs(value) < NEGLIGIBLE * size_of(table, row) ? 0 : value);
    }
    px_set_text(part, PX_WEIGHTY.change, *change ? change : NULL);
    px_set_text(part, PX_WEIGHTY.kind, px_get_text(table, PX_DIFF.kind, row));
}

/* Where the time is the same, only a part that moved is news. */
static double weight_of(const proffx_table *table, size_t time, size_t row) {
    bool same = strcmp(px_get_text(table, PX_DIFF.change, time), "same") == 0;
    return same ? fmin(fabs(px_get_number(table, PX_DIFF.saved, row)), size_of(table, row))
                : size_of(table, row);
}

size_t px_pick_weighty_rows(const px_diff *diff, size_t time, proffx_table *part) {
    double sampled;
    size_t places = find_places(diff, time, &sampled), slight = 0;
    for (size_t row = time + 1; row < (px_has_sampled_seconds(diff) ? diff->table->row_count : places);
         row++) {
        double whole = row < places ? size_of(diff->table, time) : sampled;
        if (weight_of(diff->table, time, row) > diff->changes.least_row / 100 * whole)
            copy_row(diff->table, row, part);
        else
            slight++;
    }
    return slight;
}

static void put_layer(proffx_table *part, const char *name, const char *kind, const double *seconds) {
    px_add_row(part);
    px_set_text(part, PX_LAYERS.name, name);
    px_set_real(part, PX_LAYERS.base, seconds[PX_BASE]);
    px_set_real(part, PX_LAYERS.new, seconds[PX_NEW]);
    px_set_text(part, PX_LAYERS.kind, kind);
}

static void add_groups(const px_bucket_rows *rows, proffx_table *part) {
    const px_diff_row *rest = &rows->items[rows->count - 1];
    double sums[PX_GROUP_COUNT][PX_SIDES] = {{0}};
    for (size_t i = 0; i + 1 < rows->count; i++)
        for (size_t side = PX_BASE; side < PX_SIDES; side++)
            sums[rows->buckets->items[i].traits.bound][side] += rows->items[i].seconds[side];
    for (size_t group = 0; group < PX_GROUP_COUNT; group++)
        put_layer(part, px_group_names[group], rest->kind, sums[group]);
    put_layer(part, rest->name, rest->kind, rest->seconds);
}

/* They come in the order of their change, so those that changed most get a layer of their own. */
static void add_places(const proffx_table *table, size_t first, proffx_table *part) {
    const char *kind = px_get_text(table, PX_DIFF.kind, first);
    double rest[PX_SIDES] = {0};
    for (size_t row = first; row < table->row_count; row++) {
        double seconds[PX_SIDES] = {px_get_number(table, PX_DIFF.base, row),
                                    px_get_number(table, PX_DIFF.new, row)};
        if (row < first + MOST_PLACES)
            put_layer(part, px_get_text(table, PX_DIFF.name, row), kind, seconds);
        for (size_t side = PX_BASE; row >= first + MOST_PLACES && side < PX_SIDES; side++)
            rest[side] += fmax(seconds[side], 0);
    }
    if (table->row_count > first + MOST_PLACES)
        put_layer(part, "others that are listed", kind, rest);
}

void px_add_layers(const px_diff *diff, size_t time, const px_bucket_rows *buckets, proffx_table *part) {
    double sampled;
    size_t places = find_places(diff, time, &sampled);
    if (buckets->count)
        add_groups(buckets, part);
    else if (places < diff->table->row_count && px_has_sampled_seconds(diff))
        add_places(diff->table, places, part);
}
