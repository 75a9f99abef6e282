#include "query/evaluate/printed.h"

#include "base/memory.h"

static proffx_status refuse_ids(const char *cause, const uint32_t *ids, size_t count, proffx_error *error) {
    px_buffer list = {0};
    px_buffer_ids(&list, ids, count, 20);
    px_error_set(error, PROFFX_ERROR_QUERY, NULL, 0, "%s; the report prints %s", cause,
                 count ? px_buffer_text(&list) : "none");
    px_buffer_clear(&list);
    return PROFFX_ERROR_QUERY;
}

/* A process of the job that is not printed is no mistake, as long as one that was asked for is. */
static proffx_status check_processes(const px_printed *printed, const px_id_list *list, proffx_error *error) {
    char cause[160];
    for (size_t i = 0; i < list->count; i++) {
        const px_id_range *range = &list->ranges[i];
        uint32_t last = range->last - (range->last - range->first) % range->stride;
        if (range->first >= printed->first_process && last <= printed->last_process)
            continue;
        snprintf(cause, sizeof cause, "there is no process %u: the processes are %u-%u",
                 range->first < printed->first_process ? range->first : last, printed->first_process,
                 printed->last_process);
        return refuse_ids(cause, printed->process_ids, printed->process_id_count, error);
    }
    bool any = list->count == 0;
    for (size_t i = 0; !any && i < printed->process_id_count; i++)
        any = px_id_list_has(list, printed->process_ids[i]);
    return any ? PROFFX_OK
               : refuse_ids("the selected processes ran but are not printed", printed->process_ids,
                            printed->process_id_count, error);
}

static proffx_status check_threads(const px_printed *printed, const px_id_list *list, proffx_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        for (uint64_t id = list->ranges[i].first; id <= list->ranges[i].last; id += list->ranges[i].stride) {
            char cause[64];
            if (bsearch(&(uint32_t){(uint32_t)id}, printed->thread_ids, printed->thread_id_count,
                        sizeof(uint32_t), px_compare_u32))
                continue;
            snprintf(cause, sizeof cause, "there is no thread %llu", (unsigned long long)id);
            return refuse_ids(cause, printed->thread_ids, printed->thread_id_count, error);
        }
    }
    return PROFFX_OK;
}

proffx_status px_printed_check(const px_printed *printed, const proffx_query *query, proffx_level level,
                               proffx_error *error) {
    if (level < PROFFX_LEVEL_APPLICATION || level > PROFFX_LEVEL_THREAD)
        return px_fail(
            error, PROFFX_ERROR_QUERY,
            "a text report does not say where the threads ran, so there are no rows by CMG or node; "
            "use -A, -P or -T");
    if ((query->threads.count && level != PROFFX_LEVEL_THREAD) ||
        (query->processes.count && level == PROFFX_LEVEL_APPLICATION))
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "a text report prints figures for the whole application, whole processes and single "
                       "threads, not for a selection of them; use %s",
                       query->threads.count ? "-T with -t" : "-P or -T with -p");
    PX_TRY(check_processes(printed, &query->processes, error));
    return check_threads(printed, &query->threads, error);
}

bool px_scope_is_selected(px_scope scope, const proffx_query *query, proffx_level level) {
    return px_scope_level(scope) == level && px_id_list_has(&query->processes, scope.process) &&
           px_id_list_has(&query->threads, scope.thread);
}

proffx_status px_printed_group(px_grouping *grouping, const px_printed *printed, const proffx_query *query,
                               proffx_error *error) {
    PX_TRY(px_printed_check(printed, query, grouping->level, error));
    grouping->picked = px_array(printed->figure_count, sizeof *grouping->picked);
    grouping->keys = px_array(printed->figure_count, sizeof *grouping->keys);
    if (!grouping->picked || !grouping->keys)
        return px_no_memory(error);
    for (uint32_t i = 0, region = 0; i < printed->figure_count; i++) {
        const px_figures *row = &printed->figures[i];
        int order = -1;
        while (region < grouping->region_count &&
               (order = px_region_compare(&grouping->regions[region], &printed->regions[row->region])) < 0)
            region++;
        if (order != 0 || !px_scope_is_selected(row->scope, query, grouping->level))
            continue;
        grouping->picked[grouping->count] = i;
        grouping->keys[grouping->count++] = (px_key){region, row->scope.process, row->scope.thread};
    }
    return PROFFX_OK;
}
