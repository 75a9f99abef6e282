/* Where a region's time was gained or lost. */
#ifndef PX_ANSWERS_DIFF_ACCOUNTING_H
#define PX_ANSWERS_DIFF_ACCOUNTING_H

#include "answers/diff/rows.h"

/* The buckets and `unaccounted`, which add up to each side's time. */
typedef struct px_bucket_rows {
    px_diff_row items[PX_MOST_BUCKETS + 1];
    const px_metrics *buckets;
    size_t count; /* 0 unless both sides have a time, and the same buckets in full */
} px_bucket_rows;

void px_compare_buckets(const px_diff *diff, size_t region, const px_diff_row *time, px_bucket_rows *rows);
/* Adds a clause on the row that did most to make the region faster or slower. */
void px_credit_bucket(const px_bucket_rows *rows, px_change change, px_buffer *note);

#endif
