/* The rows of an answer, and for each of them the rows of each run that it stands for. */
#ifndef PX_QUERY_EVALUATE_GROUPING_H
#define PX_QUERY_EVALUATE_GROUPING_H

#include "profile/outline.h"
#include "query/ask/query.h"

/* `major` is the process, site or node and `minor` the thread, as far as the level has them. */
typedef struct px_key {
    uint32_t region, major, minor;
} px_key;

/* Answer row i stands for the run's rows members[start[i]] up to members[start[i + 1]], in rising order. */
typedef struct px_membership {
    uint32_t *members, *start;
    px_key *keys; /* only while the grouping is built */
    size_t key_count;
} px_membership;

typedef struct px_grouping {
    proffx_level level;
    px_region *regions; /* the selected ones, sorted; the names belong to the view */
    size_t region_count;
    px_key *keys;
    size_t count;
    bool numbered, spawned;

    /* Of counter runs. */
    px_membership memberships[PX_MAX_RUNS];
    uint8_t shared_with[PX_MAX_RUNS]; /* runs of the same shape share the first one's membership */
    const px_rows *first;             /* the first run of the view, or NULL; it names nodes and CMGs */
    bool uneven;                      /* some row stands for different numbers of threads in different runs */

    uint32_t *picked; /* of a text report: for each row its index in px_printed.figures */
} px_grouping;

static inline bool px_is_by_place(const px_grouping *grouping) {
    return grouping->level == PROFFX_LEVEL_CMG || grouping->level == PROFFX_LEVEL_NODE;
}

/* Settles the level and the regions; the rows are the provider's to add. Clear the grouping even after a
 * failure. */
proffx_status px_grouping_begin(px_grouping *grouping, const proffx_profile *profile, const px_view *view,
                                const proffx_query *query, proffx_level level, proffx_error *error);
void px_grouping_clear(px_grouping *grouping);

void px_grouping_add_key_columns(const px_grouping *grouping, proffx_table *table);
/* Fills the key columns of a table that was resized to `count` rows. */
void px_grouping_fill_keys(const px_grouping *grouping, size_t first, size_t count, proffx_table *table);

/* Keeps the regions that the patterns select, in order. A pattern that matches none fails with the choices.
 */
proffx_status px_select_regions(px_region *regions, size_t *count, bool numbered, const px_strings *patterns,
                                proffx_error *error);

#endif
