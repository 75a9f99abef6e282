/* The rules that turn the threads behind a row into one number. They are here and nowhere else. */
#ifndef PX_QUERY_EVALUATE_REDUCE_H
#define PX_QUERY_EVALUATE_REDUCE_H

#include "query/bind/binder.h"
#include "query/evaluate/grouping.h"

typedef struct px_site_sum {
    px_u128 count;
    bool touched;
} px_site_sum;

typedef struct px_reducer {
    const proffx_profile *profile;
    const px_view *view;
    const px_grouping *grouping;
    size_t first_row; /* of the block being evaluated */
    double cores_per_node;
    px_site_sum *sums; /* scratch, all zero between rows */
    uint32_t *touched;
    double fastest[PX_MAX_RUNS]; /* each run's PX_FASTEST; 0 until it is known */
} px_reducer;

/* False when out of memory. Clear the reducer in any case. */
bool px_reducer_init(px_reducer *reducer, const proffx_profile *profile, const px_view *view,
                     const px_grouping *grouping);
void px_reducer_clear(px_reducer *reducer);
/* Adds to the filter of the input's run the least that its reduction needs, for rows of whole ranks or of
 * single threads. */
void px_reduction_wants(const proffx_profile *profile, px_input_spec spec, proffx_level level,
                        px_filter *filters);
/* Fills the register of an input step for `count` rows from the reducer's first. */
void px_reduce(px_reducer *reducer, const px_step *step, size_t count, px_register *out);

#endif
