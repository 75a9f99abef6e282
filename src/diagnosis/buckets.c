#include "diagnosis/buckets.h"

#include <math.h>
#include <string.h>

void px_total_up(px_accounting *out) {
    memset(out->groups, 0, sizeof out->groups);
    out->whole = out->buckets->complete;
    out->largest_bucket = out->largest_group = 0;
    for (size_t i = 0; i < out->buckets->count; i++) {
        out->whole &= !isnan(out->percent[i]);
        out->groups[px_group_of(out, i)] += out->percent[i];
        out->largest_bucket = out->percent[i] > out->percent[out->largest_bucket] ? i : out->largest_bucket;
    }
    for (size_t group = 0; group < PX_GROUP_OTHER; group++)
        out->largest_group =
            out->groups[group] > out->groups[out->largest_group] ? group : out->largest_group;
}
