#include "query/evaluate/members.h"

#include "base/memory.h"

#include <string.h>

typedef struct member {
    uint32_t major, row;
} member;

static bool has_id(const px_rows *rows, bool thread, uint32_t id) {
    return rows &&
           bsearch(&id, thread ? rows->thread_ids : rows->process_ids,
                   thread ? rows->thread_id_count : rows->process_id_count, sizeof id, px_compare_u32);
}

static proffx_status refuse_id(const px_rows *rows, bool thread, uint64_t id, proffx_error *error) {
    px_buffer ids = {0};
    px_buffer_ids(&ids, thread ? rows->thread_ids : rows->process_ids,
                  thread ? rows->thread_id_count : rows->process_id_count, 20);
    px_error_set(error, PROFFX_ERROR_QUERY, NULL, 0, "there is no %s %llu%s; the %s are %s",
                 thread ? "thread" : "process", (unsigned long long)id, id > PX_MAX_ID ? " or above" : "",
                 thread ? "threads" : "processes", px_buffer_text(&ids));
    px_buffer_clear(&ids);
    return PROFFX_ERROR_QUERY;
}

static proffx_status check_ids(const px_grouping *grouping, const px_view *view, size_t run_count,
                               const px_id_list *list, bool thread, proffx_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        for (uint64_t id = list->ranges[i].first; id <= list->ranges[i].last; id += list->ranges[i].stride) {
            size_t run = 0;
            while (run < run_count && !has_id(view->rows[run], thread, (uint32_t)id))
                run++;
            if (run == run_count)
                return refuse_id(grouping->first, thread, id, error);
        }
    }
    return PROFFX_OK;
}

/* Runs are separate jobs and may get other nodes, so a thread is filed under its place in the first run. */
static uint32_t place_key(const px_grouping *grouping, const px_rows *rows, uint32_t spawn, uint32_t row) {
    const px_rows *first = grouping->first;
    const px_place *place =
        rows == first ? NULL : px_rows_find_place(first, spawn, rows->process[row], rows->thread[row]);
    uint32_t site = rows == first ? first->site[row] : place ? place->site : PX_NONE;
    return grouping->level == PROFFX_LEVEL_CMG || site == PX_NONE ? site : first->sites[site].node;
}

static int compare_members(const void *a, const void *b) {
    const member *x = a, *y = b;
    return PX_ORDER(px_pair(x->major, x->row), px_pair(y->major, y->row));
}

static size_t select_rows(const px_grouping *grouping, const px_rows *rows, const px_region *region,
                          const proffx_query *query, member *selected) {
    size_t count = 0;
    bool process_wanted = true, sorted = true, placed = px_is_by_place(grouping);
    for (uint32_t row = region->first; row < region->first + region->count; row++) {
        if (query->processes.count && (row == region->first || rows->process[row] != rows->process[row - 1]))
            process_wanted = px_id_list_has(&query->processes, rows->process[row]);
        if (!process_wanted || (query->threads.count && !px_id_list_has(&query->threads, rows->thread[row])))
            continue;
        uint32_t major = placed ? place_key(grouping, rows, region->spawn, row)
                         : grouping->level == PROFFX_LEVEL_APPLICATION ? 0
                                                                       : rows->process[row];
        sorted &= count == 0 || selected[count - 1].major <= major;
        selected[count++] = (member){major, row};
    }
    if (!sorted)
        px_sort(selected, count, sizeof *selected, compare_members);
    return count;
}

static int compare_keys(const px_key *a, const px_key *b) {
    if (a->region != b->region)
        return PX_ORDER(a->region, b->region);
    return PX_ORDER(px_pair(a->major, a->minor), px_pair(b->major, b->minor));
}

static bool build_membership(const px_grouping *grouping, const px_rows *rows, const proffx_query *query,
                             px_membership *out) {
    size_t largest = 0, key_capacity = 0, start_capacity = 0;
    uint32_t used = 0;
    for (size_t i = 0; i < rows->region_count; i++)
        largest = PX_MAX(largest, rows->regions[i].count);
    member *selected = px_array(largest, sizeof *selected);
    out->members = px_array(rows->count, sizeof *out->members);
    size_t expected = grouping->level == PROFFX_LEVEL_THREAD ? rows->count : 0;
    bool sound = selected && out->members && PX_RESERVE(out->start, start_capacity, expected + 1) &&
                 PX_RESERVE(out->keys, key_capacity, expected);
    for (uint32_t r = 0; sound && r < grouping->region_count; r++) {
        const px_region *region = px_rows_find_region(rows, &grouping->regions[r]);
        size_t count = region ? select_rows(grouping, rows, region, query, selected) : 0;
        for (size_t i = 0; sound && i < count; i++) {
            out->members[used++] = selected[i].row;
            bool per_thread = grouping->level == PROFFX_LEVEL_THREAD;
            if (i > 0 && !per_thread && selected[i].major == selected[i - 1].major)
                continue;
            sound = PX_RESERVE(out->keys, key_capacity, out->key_count + 1) &&
                    PX_RESERVE(out->start, start_capacity, out->key_count + 2);
            if (sound) {
                out->start[out->key_count] = used - 1;
                out->keys[out->key_count++] =
                    (px_key){r, selected[i].major, per_thread ? rows->thread[selected[i].row] : 0};
            }
        }
    }
    if (sound)
        out->start[out->key_count] = used;
    free(selected);
    return sound;
}

static bool unite_keys(px_grouping *grouping, const px_membership *more) {
    px_key *united = px_array(grouping->count + more->key_count, sizeof *united);
    size_t count = 0;
    if (!united)
        return false;
    for (size_t i = 0, j = 0; i < grouping->count || j < more->key_count;) {
        int order = i == grouping->count   ? 1
                    : j == more->key_count ? -1
                                           : compare_keys(&grouping->keys[i], &more->keys[j]);
        united[count++] = order <= 0 ? grouping->keys[i] : more->keys[j];
        i += order <= 0;
        j += order >= 0;
    }
    free(grouping->keys);
    grouping->keys = united;
    grouping->count = count;
    return true;
}

/* Gives the run an empty range for each row that only other runs have. */
static bool align(const px_grouping *grouping, px_membership *membership) {
    if (membership->key_count != grouping->count) {
        uint32_t *start = px_array(grouping->count + 1, sizeof *start);
        if (!start)
            return false;
        for (size_t i = 0, own = 0; i <= grouping->count; i++) {
            start[i] = membership->start[own];
            own +=
                own < membership->key_count && compare_keys(&membership->keys[own], &grouping->keys[i]) == 0;
        }
        free(membership->start);
        membership->start = start;
    }
    free(membership->keys);
    membership->keys = NULL;
    return true;
}

/* For runs of several shapes. */
static bool reconcile(px_grouping *grouping, px_membership **shapes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!unite_keys(grouping, shapes[i]))
            return false;
    for (size_t i = 0; i < count; i++) {
        if (!align(grouping, shapes[i]))
            return false;
        grouping->uneven |=
            memcmp(shapes[0]->start, shapes[i]->start, (grouping->count + 1) * sizeof(uint32_t)) != 0;
    }
    return true;
}

static bool adopt_keys(px_grouping *grouping, px_membership *only) {
    grouping->keys = only->keys;
    grouping->count = only->key_count;
    only->keys = NULL;
    return true;
}

static bool build_memberships(px_grouping *grouping, const px_view *view, size_t run_count,
                              const proffx_query *query) {
    px_membership *shapes[PX_MAX_RUNS];
    size_t shape_count = 0;
    for (size_t run = 0; run < run_count; run++) {
        size_t like = 0;
        while (
            view->rows[run] && like < run &&
            !(grouping->memberships[like].members && px_rows_same_shape(view->rows[like], view->rows[run])))
            like++;
        grouping->shared_with[run] = (uint8_t)like;
        if (!view->rows[run] || like != run)
            continue;
        if (!build_membership(grouping, view->rows[run], query, &grouping->memberships[run]))
            return false;
        shapes[shape_count++] = &grouping->memberships[run];
    }
    return shape_count == 1 ? adopt_keys(grouping, *shapes) : reconcile(grouping, shapes, shape_count);
}

proffx_status px_group_members(px_grouping *grouping, const px_view *view, size_t run_count,
                               const proffx_query *query, proffx_error *error) {
    PX_TRY(check_ids(grouping, view, run_count, &query->processes, false, error));
    PX_TRY(check_ids(grouping, view, run_count, &query->threads, true, error));
    return build_memberships(grouping, view, run_count, query) ? PROFFX_OK : px_no_memory(error);
}
