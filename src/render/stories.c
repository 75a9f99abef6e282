#include "render/stories.h"

#include <string.h>

static size_t count_at(const proffx_table *stories, px_number_column column, size_t at) {
    return (size_t)px_get_number(stories, column, at);
}

static px_slice rows_of(const px_story *story, const px_schema *part, px_number_column ends, size_t at) {
    const proffx_table *stories = px_get_part(story->diff, &PX_STORIES.schema);
    return (px_slice){px_get_part(story->diff, part), at ? count_at(stories, ends, at - 1) : 0,
                      count_at(stories, ends, at)};
}

static void open_story(px_story *story, const proffx_table *stories, size_t at) {
    story->text = px_get_text(stories, PX_STORIES.text, at);
    story->slight = count_at(stories, PX_STORIES.slight, at);
    story->summed = px_get_number(stories, PX_STORIES.summed, at) > 0;
    story->metrics = rows_of(story, &PX_MOVED.schema, PX_STORIES.metrics, at);
    story->causes = rows_of(story, &PX_FATES.schema, PX_STORIES.causes, at);
    story->weighty = rows_of(story, &PX_WEIGHTY.schema, PX_STORIES.weighty, at);
    story->layers = rows_of(story, &PX_LAYERS.schema, PX_STORIES.layers, at);
}

bool px_story_next(px_story *story) {
    const proffx_table *stories = px_get_part(story->diff, &PX_STORIES.schema);
    for (size_t count = proffx_table_row_count(stories); story->next < 2 * count;) {
        bool second_pass = story->next >= count;
        size_t at = story->next++ % count;
        story->row = count_at(stories, PX_STORIES.row, at);
        if (second_pass == (strcmp(px_get_text(story->diff, PX_DIFF.region, story->row), "all") == 0)) {
            open_story(story, stories, at);
            return true;
        }
    }
    return false;
}

bool px_is_of_cycles(const px_story *story) {
    px_slice rows = story->layers;
    return px_slice_size(rows) &&
           strcmp(px_get_text(rows.table, PX_LAYERS.kind, rows.first), "accounting") == 0;
}
