#include "query/printed.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static const char largest[] = "the MAX", mean[] = "the AVG", total[] = "the AVG times the job's processes";
static const char rate[] =
    "the application's is the AVG times the job's processes; a process's is its threads' "
    "work over the slowest one's time";
static const char ratio[] = "the application's is the AVG; a process's is weighted by its threads' work";
static const char sum[] = "added over the processes or threads, where all are printed";

const px_figure_name px_figure_names[] = {
    {"processes", PX_FIGURE_PROCESSES, "", "job", "How many processes are behind the row, printed or not",
     "from the header"},
    {"threads", PX_FIGURE_THREADS, "", "job", "How many threads are behind the row, printed or not",
     "from the header"},
    {"calls", PX_FIGURE_CALLS, "", "time", "Times the region was entered: the largest count", largest},
    {"elapsed_time", PX_FIGURE_ELAPSED, "s", "time", "Time of the slowest process or thread", largest},
    {"elapsed_median", PX_FIGURE_ELAPSED, "s", "time", "The same as elapsed_time, since a report is one run",
     largest},
    {"elapsed_mean", PX_FIGURE_ELAPSED_MEAN, "s", "time",
     "Mean time of all the job's processes; for the application only", mean},
    {"elapsed_min", PX_FIGURE_ELAPSED_MIN, "s", "time",
     "Time of the job's fastest process; for the application only", "the MIN"},
    {"user_time", PX_FIGURE_USER, "s", "time", "CPU time in user mode, added over the threads", total},
    {"system_time", PX_FIGURE_SYSTEM, "s", "time", "CPU time in the kernel, added over the threads", total},
    {"flop", PX_FIGURE_FLOP, "flop", "statistics", "Floating-point operations", sum},
    {"instructions", PX_FIGURE_INSTRUCTIONS, "", "statistics", "Committed instructions", sum},
    {"gflops", PX_FIGURE_GFLOPS, "GFLOP/s", "statistics", "Floating-point operations per second", rate},
    {"mflops", PX_FIGURE_MFLOPS, "MFLOP/s", "statistics", "Floating-point operations per second", rate},
    {"peak_ratio", PX_FIGURE_PEAK, "%", "statistics", "Operations as a part of the peak", mean},
    {"gips", PX_FIGURE_GIPS, "GIPS", "statistics", "Instructions per second", rate},
    {"mips", PX_FIGURE_MIPS, "MIPS", "statistics", "Instructions per second", rate},
    {"mips_peak_ratio", PX_FIGURE_MIPS_PEAK, "%", "statistics", "Instructions as a part of the peak", mean},
    {"ipc", PX_FIGURE_IPC, "per cycle", "statistics", "Instructions per cycle", mean},
    {"simd_ratio", PX_FIGURE_SIMD, "%", "statistics", "SIMD instructions as a part of all instructions",
     ratio},
    {"sve_op_ratio", PX_FIGURE_SVE, "%", "statistics", "The part of flop that SVE instructions do", ratio},
    {"memory_throughput", PX_FIGURE_MEMORY, "GB/s", "transfer", "Traffic between L2 and memory",
     "the application's is the AVG times the job's processes; a process's is the chip's, booked to thread 0"},
    {"memory_peak_ratio", PX_FIGURE_MEMORY_PEAK, "%", "transfer", "memory_throughput as a part of the peak",
     "the application's is the AVG; a process's is the chip's, booked to thread 0"},
    {"arithmetic_intensity", PX_FIGURE_INTENSITY, "flop/B", "transfer", "gflops over memory_throughput",
     "the ratio of the two totals"},
    {0},
};

const px_figure_name *px_find_figure(const char *name) {
    for (const px_figure_name *each = px_figure_names; each->name; each++)
        if (px_text_equal_nocase(name, each->name))
            return each;
    return NULL;
}

bool px_printed_has(const px_printed *printed, px_figure figure) {
    uint32_t known = 0;
    for (size_t level = 0; level < PX_COUNT(printed->known); level++)
        known |= printed->known[level];
    return figure <= PX_FIGURE_THREADS || known >> figure & 1;
}

proffx_level px_printed_finest_level(const px_printed *printed) {
    return printed->known[PROFFX_LEVEL_THREAD]    ? PROFFX_LEVEL_THREAD
           : printed->known[PROFFX_LEVEL_PROCESS] ? PROFFX_LEVEL_PROCESS
                                                  : PROFFX_LEVEL_APPLICATION;
}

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
    uint32_t *members = grouping->memberships[0].members = px_array(printed->figure_count, sizeof *members);
    grouping->keys = px_array(printed->figure_count, sizeof *grouping->keys);
    if (!members || !grouping->keys)
        return px_no_memory(error);
    for (uint32_t i = 0, region = 0; i < printed->figure_count; i++) {
        const px_figures *row = &printed->figures[i];
        int order = -1;
        while (region < grouping->region_count &&
               (order = px_region_compare(&grouping->regions[region], &printed->regions[row->region])) < 0)
            region++;
        if (order != 0 || !px_scope_is_selected(row->scope, query, grouping->level))
            continue;
        members[grouping->count] = i;
        grouping->keys[grouping->count++] = (px_key){region, row->scope.process, row->scope.thread};
    }
    return PROFFX_OK;
}

void px_printed_fill(const px_printed *printed, const uint32_t *members, size_t count, px_figure figure,
                     px_register *out) {
    for (size_t i = 0; i < count; i++) {
        const px_figures *row = &printed->figures[members[i]];
        bool whole = (int)figure < PX_WHOLE_FIGURES;
        bool absent = whole ? row->counts[figure] == PX_NO_COUNT : isnan(row->reals[figure]);
        out->missing[i] = absent ? PX_MISSING_NOT_PRINTED : 0;
        if (whole)
            out->integers[i] = absent ? 0 : row->counts[figure];
        else
            out->reals[i] = absent ? 0 : row->reals[figure];
    }
}

static void warn_of_uneven_times(const px_printed *printed, const px_grouping *grouping,
                                 proffx_table *table) {
    px_buffer names = {0};
    for (size_t i = 0; i < grouping->count && names.length < 200; i++) {
        const px_figures *row = &printed->figures[grouping->memberships[0].members[i]];
        if (row->reals[PX_FIGURE_ELAPSED] > 1.05 * row->reals[PX_FIGURE_ELAPSED_MEAN]) {
            px_buffer_comma(&names);
            px_buffer_printf(&names, "%.100s", printed->regions[row->region].name);
        }
    }
    if (names.length)
        px_table_warn(
            table,
            "in %s the slowest process takes over 5 %% longer than the mean; a throughput adds each "
            "process's own rate, so it is higher than all the work over the slowest one's time",
            px_buffer_text(&names));
    table->failed |= names.failed;
    px_buffer_clear(&names);
}

void px_printed_annotate(const px_printed *printed, const px_grouping *grouping, uint32_t figures,
                         proffx_table *table) {
    const uint32_t memory = 1u << PX_FIGURE_MEMORY | 1u << PX_FIGURE_MEMORY_PEAK | 1u << PX_FIGURE_INTENSITY;
    const uint32_t rates = 1u << PX_FIGURE_GFLOPS | 1u << PX_FIGURE_MFLOPS | 1u << PX_FIGURE_GIPS |
                           1u << PX_FIGURE_MIPS | 1u << PX_FIGURE_MEMORY;
    bool averaged = !printed->sampled && grouping->level == PROFFX_LEVEL_APPLICATION;
    px_table_set_text_attribute(table, "values", "reported");
    px_table_warn(table, "the values are reported by the profiler, not derived from counters%s",
                  averaged ? "; times are its MAX, and totals its AVG times the processes" : "");
    if (averaged && figures & rates)
        warn_of_uneven_times(printed, grouping, table);
    if (figures & memory && grouping->level == PROFFX_LEVEL_THREAD && printed->threaded && !printed->a64fx)
        px_table_warn(table, "memory traffic is the whole chip's, booked to thread 0");
    if (figures & memory && averaged && printed->node_count && printed->node_count < printed->process_count)
        px_table_warn(
            table, "processes share nodes, so the total of their chip-wide memory traffic may be too high");
    if (figures & 1u << PX_FIGURE_MEMORY_PEAK && printed->a64fx)
        px_table_warn(table,
                      "memory_peak_ratio is of the peak that the profiler assumes, which is a whole node's "
                      "even for one thread; from counters it is of the CMGs in use");
    if (grouping->count == 0)
        px_table_warn(table, "the report prints no such rows");
}
