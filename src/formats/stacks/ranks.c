#include "formats/stacks/ranks.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* The number that has `later` others after it in the path. False if there is none. */
static bool find_number(const char *path, size_t later, uint32_t *number) {
    const char *start = path + strlen(path), *end = start;
    for (size_t i = 0; i <= later; i++) {
        for (end = start; end > path && !px_is_digit(end[-1]);)
            end--;
        for (start = end; start > path && px_is_digit(start[-1]);)
            start--;
    }
    uint64_t value = 0;
    bool found = start < end && !px_parse_count(start, (size_t)(end - start), &value) && value <= PX_MAX_ID;
    *number = (uint32_t)value;
    return found;
}

static bool number_all(const px_files *files, size_t later, uint32_t *ranks) {
    for (size_t i = 0; i < files->count; i++)
        if (!find_number(files->sources[i].name, later, &ranks[i]))
            return false;
    return true;
}

/* Leaves the ranks in `sorted` too. */
static bool find_ranks(const px_files *files, uint32_t *ranks, uint32_t *sorted) {
    for (size_t later = 0; number_all(files, later, ranks); later++) {
        memcpy(sorted, ranks, files->count * sizeof *sorted);
        if (px_sort_ids(sorted, files->count) == files->count)
            return true;
    }
    return false;
}

static bool warn_of_gaps(const uint32_t *sorted, size_t count, px_messages *warnings) {
    if (sorted[count - 1] == count - 1)
        return true;
    px_buffer list = {0};
    px_buffer_ids(&list, sorted, count, 8);
    bool sound = !list.failed &&
                 px_warn(warnings, PX_W_processes_left_out,
                         "by their names the files are ranks %s of one job, so other ranks are missing from "
                         "the totals. If they are separate runs, name one, or use 'proffx compare'",
                         px_buffer_text(&list));
    px_buffer_clear(&list);
    return sound;
}

static proffx_status rank_several(const px_files *files, uint32_t *ranks, uint32_t *sorted,
                                  px_messages *warnings, proffx_error *error) {
    if (!find_ranks(files, ranks, sorted))
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "%.300s and %.300s are not numbered as the ranks of one job are, such as perf.0.txt and "
            "perf.1.txt; rename them so, name one, or compare them with 'proffx diff'",
            files->sources[0].name, files->sources[files->count - 1].name);
    return warn_of_gaps(sorted, files->count, warnings) ? PROFFX_OK : px_no_memory(error);
}

proffx_status px_rank_files(const px_files *files, uint32_t *ranks, px_messages *warnings,
                            proffx_error *error) {
    ranks[0] = 0;
    if (files->count == 1)
        return PROFFX_OK;
    uint32_t *sorted = px_array(files->count, sizeof *sorted);
    proffx_status status = sorted ? rank_several(files, ranks, sorted, warnings, error) : px_no_memory(error);
    free(sorted);
    return status;
}
