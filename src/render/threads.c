#include "render/threads.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { MOST_IN_VIEW = 16 };

static px_slice rows_of(const px_section *section, const px_schema *part) {
    return px_slice_find(px_get_part(section->report, part), section->report, section->row);
}

px_slice px_section_threads(const px_section *section) {
    return rows_of(section, &PX_THREAD_ROWS.schema);
}

double px_section_detail(const px_section *section, const char *name) {
    px_slice details = rows_of(section, &PX_DETAILS.schema);
    for (size_t row = details.first; row < details.end; row++)
        if (strcmp(px_get_text(details.table, PX_DETAILS.name, row), name) == 0)
            return px_get_number(details.table, PX_DETAILS.value, row);
    return NAN;
}

static double rank_at(px_slice threads, size_t row) {
    return px_get_number(threads.table, PX_THREAD_ROWS.process, row);
}

size_t px_rank_end(px_slice threads, size_t row) {
    size_t end = row + 1;
    while (end < threads.end && rank_at(threads, end) == rank_at(threads, row))
        end++;
    return end;
}

static bool share_site(const proffx_table *table, size_t a, size_t b) {
    return !islessgreater(px_get_number(table, PX_THREAD_ROWS.cmg, a),
                          px_get_number(table, PX_THREAD_ROWS.cmg, b)) &&
           strcmp(px_get_text(table, PX_THREAD_ROWS.node, a), px_get_text(table, PX_THREAD_ROWS.node, b)) ==
               0;
}

/* Ranks of a single thread stay together wherever they ran, or each would have a chart to itself. */
static bool joins(px_slice threads, px_slice view, size_t row) {
    bool new_rank = rank_at(threads, row) != rank_at(threads, row - 1);
    size_t more = new_rank ? px_rank_end(threads, row) - row : 1;
    bool single = new_rank && more == 1 && px_rank_end(threads, view.first) == view.first + 1;
    bool all_fit = px_slice_size(threads) <= MOST_IN_VIEW;
    return px_slice_size(view) + more <= MOST_IN_VIEW &&
           ((single && all_fit) || share_site(threads.table, row - 1, row));
}

bool px_next_view(px_slice threads, px_slice *view) {
    size_t first = view->table ? view->end : threads.first;
    if (first >= threads.end)
        return false;
    *view = (px_slice){threads.table, first, first + 1};
    while (view->end < threads.end && joins(threads, *view, view->end))
        view->end++;
    return true;
}

static void say_ranks(px_buffer *text, px_slice view) {
    uint32_t ids[MOST_IN_VIEW];
    size_t count = 0;
    for (size_t row = view.first; row < view.end && count < MOST_IN_VIEW; row = px_rank_end(view, row))
        ids[count++] = (uint32_t)rank_at(view, row);
    px_buffer_put(text, count > 1 ? "ranks " : "rank ");
    px_buffer list = {0};
    px_buffer_ids(&list, ids, count, MOST_IN_VIEW);
    px_buffer_put(text, px_buffer_text(&list));
    text->failed |= list.failed;
    px_buffer_clear(&list);
}

void px_say_view(px_buffer *text, px_slice view) {
    double cmg = px_get_number(view.table, PX_THREAD_ROWS.cmg, view.first),
           first = px_get_number(view.table, PX_THREAD_ROWS.thread, view.first),
           last = px_get_number(view.table, PX_THREAD_ROWS.thread, view.end - 1);
    say_ranks(text, view);
    if (px_rank_end(view, view.first) == view.end && last > first)
        px_buffer_printf(text, ", threads %s-%s", px_fixed(first, 0).text, px_fixed(last, 0).text);
    for (size_t row = view.first + 1; row < view.end; row++)
        cmg = share_site(view.table, view.first, row) ? cmg : NAN;
    if (!isnan(cmg))
        px_buffer_printf(text, ", CMG %s", px_fixed(cmg, 0).text);
}
