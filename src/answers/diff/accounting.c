#include "answers/diff/accounting.h"

#include "base/number.h"
#include "diagnosis/accounting.h"
#include "pairing/likeness.h"

#include <math.h>
#include <string.h>

/* Of the whole time: a smaller remainder comes from adding reals. */
#define ROUNDING 1e-12

static bool account_both(const px_diff *diff, size_t region, px_accounting *both) {
    const px_summary *sides = diff->sides;
    bool fine = sides[PX_BASE].fine.complete && sides[PX_NEW].fine.complete;
    if (strcmp(sides[PX_BASE].format, sides[PX_NEW].format) != 0)
        return false;
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        px_account(&sides[side], px_matched_row(&diff->matching, region, side),
                   fine ? &sides[side].fine : &sides[side].coarse, &both[side]);
    return both[PX_BASE].whole && both[PX_NEW].whole &&
           !isnan(both[PX_BASE].seconds + both[PX_NEW].seconds) &&
           both[PX_BASE].buckets->count == both[PX_NEW].buckets->count;
}

/* The buckets split the mean thread's counted time, while the region's time is the slowest thread's. */
static void fill_side(const px_accounting *accounting, double time, size_t side, px_diff_row *rows) {
    double rest = time;
    for (size_t i = 0; i < accounting->buckets->count; i++) {
        rows[i].seconds[side] = accounting->percent[i] / 100 * accounting->seconds;
        rest -= rows[i].seconds[side];
    }
    rows[accounting->buckets->count].seconds[side] = fabs(rest) < ROUNDING * time ? 0 : rest;
}

void px_compare_buckets(const px_diff *diff, size_t region, const px_diff_row *time, px_bucket_rows *rows) {
    px_accounting both[PX_SIDES];
    rows->count = 0;
    if (isnan(px_saved(time)) || !account_both(diff, region, both))
        return;
    const px_metrics *buckets = rows->buckets = both[PX_BASE].buckets;
    for (size_t i = 0; i <= buckets->count; i++)
        rows->items[rows->count++] =
            (px_diff_row){.name = i < buckets->count ? buckets->items[i].name : "unaccounted",
                          .kind = "accounting",
                          .margin = NAN};
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        fill_side(&both[side], time->seconds[side], side, rows->items);
}

void px_credit_bucket(const px_bucket_rows *rows, px_change change, px_buffer *note) {
    const px_diff_row *best = rows->items, *end = rows->items + rows->count;
    double direction = change == PX_FASTER ? 1 : -1;
    if (rows->count == 0 || (change != PX_FASTER && change != PX_SLOWER))
        return;
    for (const px_diff_row *row = rows->items; row < end; row++)
        best = direction * px_saved(row) > direction * px_saved(best) ? row : best;
    px_add_clause(note, "most %s in %s%s (%s s)", direction > 0 ? "gained" : "lost", best->name,
                  best + 1 == end ? " time, when threads slept, did I/O or had finished" : "",
                  px_rounded(fabs(px_saved(best)), 3).text);
}
