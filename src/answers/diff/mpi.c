#include "answers/diff/mpi.h"

#include "base/number.h"
#include "summary/mpi_summary.h"

#include <math.h>
#include <string.h>

static double per_rank(const px_diff *diff, size_t region, size_t side, double seconds) {
    return seconds / px_matched_cell(&diff->matching, region, side, "mpi_ranks");
}

static bool has_records(const px_diff *diff, size_t side) {
    return diff->sides[side].mpi.uses != NULL;
}

/* Samples are not held against records. */
static px_diff_row total_of(const px_diff *diff, size_t region) {
    px_diff_row row = {.name = "mpi_time", .kind = "mpi", .margin = NAN};
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        row.seconds[side] =
            has_records(diff, PX_BASE) == has_records(diff, PX_NEW) && !px_has_few_samples(&diff->sides[side])
                ? per_rank(diff, region, side, px_matched_cell(&diff->matching, region, side, "mpi_time"))
                : NAN;
    return row;
}

void px_credit_mpi(const px_diff *diff, size_t region, px_buffer *note) {
    px_diff_row row = total_of(diff, region);
    double saved = px_saved(&row), time = px_matched_cell(&diff->matching, region, PX_BASE, "elapsed_median");
    if (100 * fabs(saved) > diff->sides->limits.same_percent * time)
        px_add_clause(note, "the mean rank %s %s s in MPI%s", saved > 0 ? "gained" : "lost",
                      px_rounded(fabs(saved), 3).text,
                      has_records(diff, PX_BASE) ? "" : ", by an estimate from samples");
}

static px_span uses_of(const px_diff *diff, size_t region, size_t side) {
    return px_mpi_uses_of(&diff->sides[side], px_matched_row(&diff->matching, region, side));
}

/* NULL if that side never calls it there. */
static const px_mpi_use *find_use(const px_diff *diff, size_t region, size_t side, const char *function) {
    px_span uses = uses_of(diff, region, side);
    for (size_t i = uses.first; i < uses.end; i++)
        if (strcmp(diff->sides[side].mpi.uses[i].function, function) == 0)
            return &diff->sides[side].mpi.uses[i];
    return NULL;
}

static void put_function(const px_diff *diff, size_t region, const char *function) {
    px_diff_row row = {.name = function, .kind = "mpi_function", .margin = NAN};
    for (size_t side = PX_BASE; side < PX_SIDES; side++) {
        const px_mpi_use *use = find_use(diff, region, side, function);
        row.seconds[side] = use ? per_rank(diff, region, side, use->sum.time / PX_NANO) : 0;
    }
    px_put_diff_row(diff, region, &row, NULL);
}

void px_compare_mpi(const px_diff *diff, size_t region) {
    px_diff_row total = total_of(diff, region);
    /* The rows of samples are procedures, MPI's among them. */
    if (!has_records(diff, PX_BASE) || !(total.seconds[PX_BASE] + total.seconds[PX_NEW] > 0))
        return;
    px_put_diff_row(diff, region, &total, NULL);
    for (size_t side = PX_BASE; side < PX_SIDES; side++) {
        px_span uses = uses_of(diff, region, side);
        for (size_t i = uses.first; i < uses.end; i++)
            if (side == PX_BASE || !find_use(diff, region, PX_BASE, diff->sides[side].mpi.uses[i].function))
                put_function(diff, region, diff->sides[side].mpi.uses[i].function);
    }
}
