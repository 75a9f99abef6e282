/* What the parts of a diff share. Every row is in seconds, and every ratio is base over new: a speed-up. */
#ifndef PX_ANSWERS_DIFF_ROWS_H
#define PX_ANSWERS_DIFF_ROWS_H

#include "catalog/changebook.h"
#include "catalog/playbook.h"
#include "pairing/likeness.h"

enum { PX_BASE, PX_NEW, PX_SIDES };

typedef enum px_change {
    PX_UNJUDGED,
    PX_SAME,
    PX_FASTER,
    PX_SLOWER,
    PX_ONLY_BASE,
    PX_ONLY_NEW,
    PX_UNKNOWN_CHANGE
} px_change;

typedef struct px_diff {
    px_summary sides[PX_SIDES];
    px_playbook playbook;
    px_changebook changes;
    px_strings figures; /* those asked of each side */
    px_matching matching;
    const proffx_query *query;
    proffx_table *table;
} px_diff;

typedef struct px_diff_row {
    const char *name, *kind;
    px_change change;
    double seconds[PX_SIDES];
    double margin; /* of the ratio's logarithm; NaN if unknown */
} px_diff_row;

static inline double px_saved(const px_diff_row *row) {
    return row->seconds[PX_BASE] - row->seconds[PX_NEW];
}

/* True if the seconds of procedures, loops and lines are those of several threads. */
static inline bool px_is_summed(const px_diff *diff) {
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        if (diff->sides[side].samples.procedures &&
            (diff->sides[side].process_count > 1 || diff->sides[side].most_threads != 1))
            return true;
    return false;
}

/* False if the samples of a side stand for no known time, so that its procedures have counts alone. */
static inline bool px_has_sampled_seconds(const px_diff *diff) {
    return diff->sides[PX_BASE].samples.timed && diff->sides[PX_NEW].samples.timed;
}

static inline px_pairing px_diff_pairing(const px_diff *diff, size_t region) {
    return (px_pairing){&diff->matching, region, {PX_BASE, PX_NEW}, {"the base", "the new side"}, 1, false};
}

/* Takes the note, which may be NULL. */
void px_put_diff_row(const px_diff *diff, size_t region, const px_diff_row *row, px_buffer *note);

#endif
