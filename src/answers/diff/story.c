#include "answers/diff/story.h"

#include "answers/diff/causes.h"
#include "answers/diff/shown.h"
#include "answers/diff/work.h"
#include "base/memory.h"
#include "table/parts_diff.h"

#include <string.h>

px_diff_parts px_make_diff_parts(const px_diff *diff) {
    unsigned variant = px_matched_variant(&diff->matching);
    return (px_diff_parts){px_table_of(&PX_MOVED.schema, variant), px_table_of(&PX_FATES.schema, variant),
                           px_table_of(&PX_WEIGHTY.schema, 0), px_table_of(&PX_LAYERS.schema, 0),
                           px_table_of(&PX_STORIES.schema, 0)};
}

void px_attach_diff_parts(const px_diff_parts *parts, proffx_table *table) {
    px_table_add_part(table, parts->metrics);
    px_table_add_part(table, parts->causes);
    px_table_add_unpublished(table, parts->weighty);
    px_table_add_unpublished(table, parts->layers);
    px_table_add_unpublished(table, parts->stories);
}

/* Counts of two instruction sets, or of runs that did different work, say nothing about a change. */
static bool has_like_counts(const px_diff *diff, const px_timing *timing) {
    const px_summary *base = &diff->sides[PX_BASE], *changed = &diff->sides[PX_NEW];
    return timing->row.change != PX_ONLY_BASE && timing->row.change != PX_ONLY_NEW &&
           !(timing->unlike & PX_UNLIKE_RUNS) && strcmp(base->format, changed->format) == 0 &&
           strcmp(base->family, changed->family) == 0;
}

static void put_story(const px_diff *diff, const px_diff_parts *parts, size_t time, size_t slight,
                      px_buffer *text) {
    px_add_row(parts->stories);
    px_set_count(parts->stories, PX_STORIES.row, time);
    px_set_buffer(parts->stories, PX_STORIES.text, text);
    px_set_count(parts->stories, PX_STORIES.metrics, proffx_table_row_count(parts->metrics));
    px_set_count(parts->stories, PX_STORIES.causes, proffx_table_row_count(parts->causes));
    px_set_count(parts->stories, PX_STORIES.weighty, proffx_table_row_count(parts->weighty));
    px_set_count(parts->stories, PX_STORIES.layers, proffx_table_row_count(parts->layers));
    px_set_count(parts->stories, PX_STORIES.slight, slight);
    px_set_count(parts->stories, PX_STORIES.summed, px_is_summed(diff));
}

proffx_status px_tell_story(const px_diff *diff, size_t region, const px_timing *timing,
                            const px_bucket_rows *buckets, size_t time, const px_diff_parts *parts,
                            proffx_error *error) {
    px_buffer text = {0};
    proffx_status status = PROFFX_OK;
    if (!px_table_is_sound(diff->table))
        return px_no_memory(error);
    if (has_like_counts(diff, timing)) {
        bool work_changed = px_compare_work(diff, region, timing, parts->metrics, &text);
        status = px_compare_causes(diff, region, timing, work_changed, parts->causes, &text, error);
    }
    px_add_layers(diff, time, buckets, parts->layers);
    put_story(diff, parts, time, px_pick_weighty_rows(diff, time, parts->weighty), &text);
    return status;
}
