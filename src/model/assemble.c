/* From builders to sorted columns. Rows are never compared: each group learns where its rows begin, and a
 * row's place within its group follows from the group's bit set of threads. */
#include "model/assemble.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "model/folds.h"
#include "model/ids.h"
#include "model/places.h"

#include <string.h>

#define CUT_SHORT "the file is cut short or was edited. %s"

typedef struct assembly {
    px_builder *builders;
    size_t builder_count;
    const px_promises *promises;
    px_rows *rows;
    uint32_t **region_of, **span_of; /* per builder */
    /* Each builder's groups: (sorted region, process) to (builder, group). Builders of one file may each hold
     * a part of a group. */
    px_keyed *refs;
    px_rank_rows *spans;
    size_t ref_count, span_count;
    px_keyed *announced; /* of all builders: (sorted region, process) to a line */
    size_t announced_count, announced_met;
    bool high_threads;
} assembly;

static px_region final_region(const px_builder *builder, size_t index) {
    const px_draft_region *draft = &builder->regions[index];
    return (px_region){
        .name = builder->names.items[draft->name].text, .spawn = draft->spawn, .number = draft->number};
}

static bool merge_regions(assembly *work) {
    px_rows *rows = work->rows;
    size_t total = 0, used = 0;
    for (size_t b = 0; b < work->builder_count; b++)
        total += work->builders[b].region_count;
    rows->regions = px_array(total, sizeof *rows->regions);
    if (!rows->regions)
        return false;
    for (size_t b = 0; b < work->builder_count; b++) {
        for (size_t i = 0; i < work->builders[b].region_count; i++) {
            px_region region = final_region(&work->builders[b], i);
            uint32_t name = px_strings_add_text(&rows->names, region.name);
            if (name == PX_NONE)
                return false;
            region.name = rows->names.items[name].text;
            region.appearance = work->promises->job_totals ? name : 0;
            rows->regions[used++] = region;
        }
    }
    rows->region_count = px_sort_distinct(rows->regions, used, sizeof *rows->regions, px_compare_regions);
    return true;
}

static bool sort_groups(assembly *work) {
    size_t total = 0;
    for (size_t b = 0; b < work->builder_count; b++)
        total += work->builders[b].group_count;
    work->refs = px_array(total, sizeof *work->refs);
    if (!work->refs)
        return false;
    px_prefault(work->refs, total * sizeof *work->refs);
    for (uint32_t b = 0; b < work->builder_count; b++) {
        px_builder *builder = &work->builders[b];
        px_arrivals_clear(&builder->group_index);
        uint32_t *region_of = work->region_of[b] = px_array(builder->region_count, sizeof *region_of);
        work->span_of[b] = px_array(builder->group_count, sizeof **work->span_of);
        if (!region_of || !work->span_of[b])
            return false;
        for (size_t i = 0; i < builder->region_count; i++) {
            px_region like = final_region(builder, i);
            region_of[i] = (uint32_t)(px_rows_find_region(work->rows, &like) - work->rows->regions);
        }
        for (uint32_t i = 0; i < builder->group_count; i++) {
            const px_group *group = &builder->groups[i];
            work->refs[work->ref_count++] =
                (px_keyed){px_pair(region_of[group->region], group->process), px_pair(b, i)};
        }
    }
    return px_sort_keyed(work->refs, total) && (work->spans = px_array(total, sizeof *work->spans)) != NULL;
}

static bool sort_announced(assembly *work) {
    size_t total = 0;
    for (size_t b = 0; b < work->builder_count; b++)
        total += work->builders[b].announced_count;
    work->announced = px_array(total, sizeof *work->announced);
    for (size_t b = 0; work->announced && b < work->builder_count; b++) {
        for (size_t i = 0; i < work->builders[b].announced_count; i++) {
            px_keyed own = work->builders[b].announced[i];
            work->announced[work->announced_count++] =
                (px_keyed){px_pair(work->region_of[b][own.key >> 32], (uint32_t)own.key), own.value};
        }
    }
    return work->announced && px_sort_keyed(work->announced, total);
}

static bool add_up_totals(const assembly *work) {
    size_t width = (size_t)work->builders->header->column_count;
    double *totals = work->rows->totals = px_zeroed(work->rows->region_count, width * sizeof *totals);
    for (size_t b = 0; totals && b < work->builder_count; b++)
        for (size_t region = 0; region < work->builders[b].region_count; region++)
            for (size_t i = 0; i < width; i++)
                totals[work->region_of[b][region] * width + i] +=
                    work->builders[b].totals[(2 * region + work->promises->job_totals) * width + i];
    return totals != NULL;
}

static proffx_status refuse(const assembly *work, const px_group *group, const char *cause,
                            proffx_error *error) {
    char who[32] = "the application";
    if (group->process != PX_WHOLE_JOB)
        snprintf(who, sizeof who, "process %u", group->process);
    return px_fail_at(error, PROFFX_ERROR_INPUT, work->builders->file, group->line,
                      "region '%.200s' of %s %s, and the file ends at line %llu: " CUT_SHORT,
                      work->rows->regions[group->region].name, who, cause,
                      (unsigned long long)work->promises->last_line, work->promises->advice);
}

/* `balance` may be NULL for zeros. */
static proffx_status verify(const assembly *work, const px_group *group, const uint64_t *balance,
                            proffx_error *error) {
    const px_header *header = work->builders->header;
    bool whole_job = group->process == PX_WHOLE_JOB;
    if (group->parts == 0 && !group->has_total)
        return refuse(work, group, "has a time but no counts", error);
    if (group->parts == 0)
        return refuse(work, group, whole_job ? "has totals but no process" : "has totals but no thread",
                      error);
    if (!group->has_total)
        return (whole_job ? work->promises->job_totals : work->promises->process_totals)
                   ? refuse(work, group, "has rows but no totals", error)
                   : PROFFX_OK;
    /* The call count comes last: a count that differs says more. */
    for (int step = 1; balance && step <= header->column_count; step++) {
        int i = step % header->column_count;
        if (balance[i] == 0 || group->unchecked >> i & 1)
            continue;
        if (i == PX_CALLS_COLUMN && work->promises->lenient_calls)
            return px_warn(&work->rows->warnings, PX_W_calls_mismatch,
                           "%s: the call counts do not add up to their totals", work->builders->file)
                       ? PROFFX_OK
                       : px_no_memory(error);
        char cause[200];
        bool lacking = balance[i] <= INT64_MAX;
        snprintf(cause, sizeof cause, "has a total for %s that is %llu %s than the sum of its %u %s",
                 header->headings[i].name, (unsigned long long)(lacking ? balance[i] : 0 - balance[i]),
                 lacking ? "more" : "less", group->parts, whole_job ? "parts" : "threads");
        if (!work->promises->keep_mismatch || balance[PX_CALLS_COLUMN] != 0 ||
            group->unchecked >> PX_CALLS_COLUMN & 1)
            return refuse(work, group, cause, error);
        if (work->rows->mismatch.code == PROFFX_OK) {
            (void)refuse(work, group, cause, &work->rows->mismatch);
            work->rows->mismatch_region = group->region;
            work->rows->mismatch_process = group->process;
        }
        break;
    }
    return PROFFX_OK;
}

/* `key` is that of the next group. Whatever was announced below it has none. */
static proffx_status meet_announced(assembly *work, uint64_t key, proffx_error *error) {
    for (; work->announced_met < work->announced_count; work->announced_met++) {
        px_keyed next = work->announced[work->announced_met];
        px_group absent = {(uint32_t)(next.key >> 32), (uint32_t)next.key, .line = (uint32_t)next.value};
        if (next.key != key)
            return next.key > key ? PROFFX_OK : verify(work, &absent, NULL, error);
    }
    return PROFFX_OK;
}

/* `sum` is NULL at first, and then `room`. */
static uint64_t *add_balance(const px_builder *builder, const px_group *part, const uint64_t *sum,
                             uint64_t *room) {
    const uint64_t *own = px_builder_balance(builder, part->balance - 1u);
    if (!sum)
        memset(room, 0, PX_MAX_COLUMNS * sizeof *room);
    for (int i = 0; i < builder->header->column_count; i++)
        room[i] += own[i];
    return room;
}

/* Adds up the parts of the group that starts at refs[*next], and steps past them. */
static proffx_status join_group(assembly *work, size_t *next, px_group *whole, proffx_error *error) {
    uint64_t key = work->refs[*next].key, room[PX_MAX_COLUMNS], *balance = NULL;
    *whole = (px_group){.region = (uint32_t)(key >> 32), .process = (uint32_t)key};
    for (; *next < work->ref_count && work->refs[*next].key == key; ++*next) {
        size_t owner = work->refs[*next].value >> 32, index = (uint32_t)work->refs[*next].value;
        const px_builder *builder = &work->builders[owner];
        const px_group *part = &builder->groups[index];
        if (part->has_total || !whole->line)
            whole->line = part->line;
        if ((whole->has_total && part->has_total) || (whole->low_threads & part->low_threads))
            return refuse(work, whole, "has duplicate rows", error);
        whole->parts += part->parts;
        whole->unchecked |= part->unchecked;
        whole->low_threads |= part->low_threads;
        whole->has_total |= part->has_total;
        whole->has_high_threads |= part->has_high_threads;
        if (part->balance)
            balance = add_balance(builder, part, balance, room);
        work->span_of[owner][index] = whole->process == PX_WHOLE_JOB ? PX_NONE : (uint32_t)work->span_count;
    }
    return verify(work, whole, balance, error);
}

/* A sum of counts that all lie below 2^58 cannot pass 64 bits. */
static bool is_unfit(const assembly *work) {
    for (const px_builder *each = work->builders; each < work->builders + work->builder_count; each++)
        if (each->unfit || each->count_bits > UINT64_MAX / PX_MOST_FOLDED_THREADS)
            return true;
    return false;
}

/* Files list their ranks in any order, so each group in turn would miss the cache. */
static void prefetch_group(const assembly *work, size_t ref) {
    if (ref < work->ref_count)
        __builtin_prefetch(
            &work->builders[work->refs[ref].value >> 32].groups[(uint32_t)work->refs[ref].value]);
}

static proffx_status lay_out_groups(assembly *work, proffx_error *error) {
    px_rows *rows = work->rows;
    for (size_t next = 0; next < work->ref_count;) {
        const px_builder *builder = &work->builders[work->refs[next].value >> 32];
        bool kept = builder->regions[builder->groups[(uint32_t)work->refs[next].value].region].kept;
        px_rank_rows *span = &work->spans[work->span_count];
        const px_group *group = &span->group;
        prefetch_group(work, next + 24);
        PX_TRY(meet_announced(work, work->refs[next].key, error));
        PX_TRY(join_group(work, &next, &span->group, error));
        if (group->process == PX_WHOLE_JOB)
            continue;
        px_region *region = &rows->regions[group->region];
        if (region->count == 0)
            region->first = (uint32_t)rows->count;
        span->first = (uint32_t)rows->count;
        span->placed = 0;
        work->span_count++;
        work->high_threads |= group->has_high_threads;
        rows->most_threads = PX_MAX(rows->most_threads, group->parts);
        region->count += kept ? group->parts : 0;
        rows->count += kept ? group->parts : 0;
        if (rows->count > PX_MAX_ROWS)
            return px_fail_at(error, PROFFX_ERROR_LIMIT, builder->file, 0, "more rows than the limit of %d",
                              PX_MAX_ROWS);
    }
    return meet_announced(work, UINT64_MAX, error);
}

static proffx_status list_ids(const assembly *work, proffx_error *error) {
    const px_place *idle;
    if (!px_list_thread_ids(work->rows, work->spans, work->span_count, work->builders, work->builder_count) ||
        !px_list_process_ids(work->rows, work->spans, work->span_count, &idle))
        return px_no_memory(error);
    if (idle && work->promises->placed)
        return px_fail_at(error, PROFFX_ERROR_INPUT, work->builders->file, work->promises->last_line,
                          "process %u has a placement but no counts: " CUT_SHORT, idle->process,
                          work->promises->advice);
    return PROFFX_OK;
}

/* Brings all rows into the first builder, with their spans in place of their groups. */
static bool join_rows(assembly *work) {
    for (size_t b = 0; b < work->builder_count; b++) {
        px_builder *builder = &work->builders[b];
        for (size_t i = 0, count = builder->row_count; i < count; i++) {
            uint64_t *key = px_builder_keys(builder) + i;
            *key = px_pair(work->span_of[b][*key >> 32], (uint32_t)*key);
        }
        /* Taking nothing from an empty builder gives the first its lanes, even if it has no rows. */
        if (!px_builder_take_rows(work->builders, b ? builder : &(px_builder){0}))
            return false;
    }
    return true;
}

static uint32_t *new_ids(size_t count) {
    uint32_t *ids = px_array(count, sizeof *ids);
    if (ids)
        px_prefault(ids, count * sizeof *ids);
    return ids;
}

static bool allocate_ids(assembly *work) {
    px_rows *rows = work->rows;
    bool any_missing = work->builders->any_missing, folding = px_folder_folds(&work->builders->folder);
    rows->process = new_ids(rows->count);
    rows->thread = new_ids(rows->count);
    rows->missing = any_missing ? new_ids(rows->count) : NULL;
    rows->fold = folding ? new_ids(rows->count) : NULL;
    return rows->process && rows->thread && (rows->fold || !folding) && (rows->missing || !any_missing);
}

/* Groups with a thread past 63 have no bit set to go by, so their thread ids are sorted first. */
static proffx_status order_high_threads(assembly *work, proffx_error *error) {
    const uint64_t *keys = px_builder_keys(work->builders);
    for (size_t i = 0; i < work->rows->count; i++) {
        px_rank_rows *target = &work->spans[keys[i] >> 32];
        if (target->group.has_high_threads)
            work->rows->thread[target->first + target->placed++] = (uint32_t)keys[i];
    }
    for (const px_rank_rows *each = work->spans; each < work->spans + work->span_count; each++)
        if (px_sort_ids(work->rows->thread + each->first, each->placed) != each->placed)
            return refuse(work, &each->group, "has duplicate rows", error);
    return PROFFX_OK;
}

static void fill_ids(const assembly *work) {
    uint32_t fold = 0;
    px_rows *rows = work->rows;
    for (const px_rank_rows *each = work->spans; each < work->spans + work->span_count; each++) {
        const px_group group = each->group;
        uint64_t threads = group.low_threads;
        size_t end = rows->regions[group.region].count ? each->first + group.parts : 0;
        for (size_t i = each->first; i < end; i++)
            rows->process[i] = group.process;
        for (size_t i = each->first; rows->fold && i < end; i++)
            rows->fold[i] = fold;
        fold += end != 0;
        for (size_t i = each->first; i < end && !group.has_high_threads; i++, threads &= threads - 1)
            rows->thread[i] = (uint32_t)__builtin_ctzll(threads);
    }
}

static proffx_status place_rows(assembly *work, proffx_error *error) {
    px_rows *rows = work->rows;
    if (rows->place_count == 0)
        return PROFFX_OK;
    rows->site = new_ids(rows->count);
    if (!rows->site)
        return px_no_memory(error);
    const px_place *place = NULL;
    for (const px_rank_rows *each = work->spans; each < work->spans + work->span_count; each++) {
        const px_region *region = &rows->regions[each->group.region];
        for (size_t i = each->first; region->count && i < each->first + each->group.parts; i++) {
            px_place like = {region->spawn, each->group.process, rows->thread[i], 0, 0};
            if (!place || ++place == rows->places + rows->place_count || px_place_compare(place, &like) != 0)
                place = px_rows_find_place(rows, like.spawn, like.process, like.thread);
            if (!place && work->promises->placed)
                return refuse(work, &each->group, work->promises->unplaced, error);
            rows->site[i] = place ? place->site : PX_NONE;
        }
    }
    return PROFFX_OK;
}

static proffx_status finish_lanes(assembly *work, unsigned jobs, proffx_error *error) {
    if (!join_rows(work) || !allocate_ids(work))
        return px_no_memory(error);
    if (work->high_threads)
        PX_TRY(order_high_threads(work, error));
    fill_ids(work);
    PX_TRY(px_sort_lanes(work->builders, work->spans, jobs, work->rows, error));
    return place_rows(work, error);
}

/* The runs of a job mostly have the same ranks and threads in the same places, which are then held only once.
 */
static proffx_status finish_folds(assembly *work, unsigned jobs, proffx_error *error) {
    px_rows *rows = work->rows;
    const px_rows *like = work->builders->filter.like;
    px_folding folding = {work->builders, work->builder_count, work->span_of, work->spans, rows};
    rows->folds.count = work->span_count;
    rows->folds.unfit = work->builders->folder.lone && !px_has_lone_threads(rows);
    if (rows->folds.unfit)
        return PROFFX_OK;
    PX_TRY(px_pack_folds(&folding, jobs, error));
    rows->borrows_ids = like && px_folds_alike(&folding, like);
    if (!rows->borrows_ids) {
        if (!allocate_ids(work))
            return px_no_memory(error);
        fill_ids(work);
        return place_rows(work, error);
    }
    rows->process = like->process;
    rows->thread = like->thread;
    rows->fold = like->fold;
    rows->borrows_sites = rows->place_count && rows->place_count == like->place_count &&
                          memcmp(rows->places, like->places, rows->place_count * sizeof *rows->places) == 0;
    rows->site = rows->borrows_sites ? like->site : NULL;
    return rows->borrows_sites ? PROFFX_OK : place_rows(work, error);
}

/* The spans now stand for them. */
static void drop_groups(assembly *work) {
    free(work->refs);
    free(work->announced);
    work->refs = work->announced = NULL;
    for (px_builder *each = work->builders; each < work->builders + work->builder_count; each++) {
        free(each->groups);
        each->groups = NULL;
    }
}

static proffx_status join_groups(assembly *work, proffx_error *error) {
    work->rows->folds.unfit = px_folder_folds(&work->builders->folder) && is_unfit(work);
    if (work->rows->folds.unfit)
        return PROFFX_OK;
    if (!sort_groups(work) || !sort_announced(work) || !add_up_totals(work))
        return px_no_memory(error);
    px_prefault(work->spans, work->ref_count * sizeof *work->spans);
    PX_TRY(lay_out_groups(work, error));
    drop_groups(work);
    return PROFFX_OK;
}

/* The two halves write different members of the rows. */
static proffx_status assemble_half(void *context, size_t half, proffx_error *error) {
    assembly *work = context;
    return half == 0 ? join_groups(work, error)
                     : px_assemble_places(work->builders, work->builder_count, work->rows, error);
}

static proffx_status assemble(assembly *work, unsigned jobs, proffx_error *error) {
    enum { PLACES_WORTH_A_THREAD = 10000 };
    const char *warning = work->promises->warning;
    bool folding = px_folder_folds(&work->builders->folder);
    if (!work->rows || !work->region_of || !work->span_of || !merge_regions(work) ||
        (warning && !px_warn(&work->rows->warnings, PX_W_no_threads, "%s", warning)))
        return px_no_memory(error);
    work->rows->numbered = work->promises->numbered;
    PX_TRY(px_parallel(work->builders->place_count < PLACES_WORTH_A_THREAD ? 1 : jobs, 2, assemble_half, work,
                       error));
    if (work->rows->folds.unfit)
        return PROFFX_OK;
    PX_TRY(list_ids(work, error));
    return folding ? finish_folds(work, jobs, error) : finish_lanes(work, jobs, error);
}

proffx_status px_assemble(px_builder *builders, size_t count, const px_promises *promises, unsigned jobs,
                          px_rows **rows, proffx_error *error) {
    assembly work = {.builders = builders, .builder_count = count, .promises = promises};
    work.rows = calloc(1, sizeof *work.rows);
    work.region_of = px_zeroed(count, sizeof(uint32_t *));
    work.span_of = px_zeroed(count, sizeof(uint32_t *));
    proffx_status status = assemble(&work, jobs, error);
    for (size_t b = 0; work.region_of && work.span_of && b < count; b++) {
        free(work.region_of[b]);
        free(work.span_of[b]);
    }
    free(work.region_of);
    free(work.span_of);
    free(work.refs);
    free(work.spans);
    free(work.announced);
    if (status != PROFFX_OK) {
        px_rows_free(work.rows);
        work.rows = NULL;
    }
    *rows = work.rows;
    return status;
}
