#include "model/builder.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

void px_builder_init(px_builder *builder, const char *file, const px_header *header, px_filter filter) {
    *builder = (px_builder){.file = file, .header = header, .filter = filter};
    px_folder_init(&builder->folder, header, &filter);
    builder->kept = px_list_columns(header, builder->folder.lone ? 0 : filter.columns);
}

void px_builder_clear(px_builder *builder) {
    px_strings_clear(&builder->names);
    px_strings_clear(&builder->nodes);
    px_map_clear(&builder->numbering);
    px_map_clear(&builder->region_index);
    px_arrivals_clear(&builder->group_index);
    px_map_clear(&builder->high_threads);
    free(builder->regions);
    free(builder->totals);
    free(builder->groups);
    free(builder->announced);
    free(builder->balances);
    free(builder->debtors);
    px_folder_clear(&builder->folder);
    free(builder->lanes);
    free(builder->places);
    *builder = (px_builder){0};
}

/* The filter only saves memory, as the query selects again. With many patterns it would cost more than it
 * saves. */
static bool is_wanted(const px_filter *filter, const char *name, int64_t number) {
    enum { MOST_PATTERNS = 64 };
    if (filter->patterns && filter->patterns->count > MOST_PATTERNS)
        return true;
    for (size_t i = 0; filter->patterns && i < filter->patterns->count; i++)
        if (px_region_matches(filter->patterns->items[i].text, name, number, true))
            return true;
    return !filter->patterns || filter->patterns->count == 0;
}

static proffx_status look_up_region(px_builder *builder, const char *name, size_t length, int64_t number,
                                    uint32_t spawn, uint32_t *region, proffx_error *error) {
    if (number < INT32_MIN || number > INT32_MAX)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, builder->file, 0,
                          "the region number %lld is past the limit of 32 bits", (long long)number);
    uint32_t name_id = px_strings_add(&builder->names, name, length);
    uint32_t numbering = px_map_number(&builder->numbering, px_pair((uint32_t)number, spawn));
    if (name_id == PX_NONE || numbering == PX_NONE ||
        !PX_RESERVE(builder->regions, builder->region_capacity, builder->region_count + 1))
        return px_no_memory(error);
    *region = px_map_number(&builder->region_index, px_pair(name_id, numbering));
    if (*region == PX_NONE)
        return px_no_memory(error);
    if (*region < builder->region_count)
        return PROFFX_OK;
    size_t width = 2 * (size_t)builder->header->column_count;
    if (!PX_RESERVE(builder->totals, builder->total_capacity, (builder->region_count + 1) * width))
        return px_no_memory(error);
    memset(builder->totals + builder->region_count * width, 0, width * sizeof *builder->totals);
    bool kept = is_wanted(&builder->filter, builder->names.items[name_id].text, number);
    builder->regions[builder->region_count++] =
        (px_draft_region){name_id, spawn, number, kept, *region, PX_NONE};
    if (builder->region_count > PX_MAX_REGIONS)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, builder->file, 0, "more regions than the limit of %d",
                          PX_MAX_REGIONS);
    return PROFFX_OK;
}

static bool is_region(const px_builder *builder, const px_draft_region *region, const char *name,
                      size_t length, int64_t number, uint32_t spawn) {
    const px_string *own = &builder->names.items[region->name];
    return region->number == number && region->spawn == spawn && own->length == length &&
           memcmp(own->text, name, length) == 0;
}

proffx_status px_builder_region(px_builder *builder, const char *name, size_t length, int64_t number,
                                uint32_t spawn, uint32_t *region, proffx_error *error) {
    *region = builder->region_count ? builder->regions[builder->last_region].next : PX_NONE;
    if (*region == PX_NONE || !is_region(builder, &builder->regions[*region], name, length, number, spawn))
        PX_TRY(look_up_region(builder, name, length, number, spawn, region, error));
    builder->last_region = builder->regions[builder->last_region].next = *region;
    return PROFFX_OK;
}

proffx_status px_builder_announce(px_builder *builder, uint32_t region, uint32_t process, uint64_t line,
                                  proffx_error *error) {
    if (!PX_RESERVE(builder->announced, builder->announced_capacity, builder->announced_count + 1))
        return px_no_memory(error);
    builder->announced[builder->announced_count++] = (px_keyed){px_pair(region, process), line};
    return PROFFX_OK;
}

/* Of a group that has one. */
static inline uint64_t *balance_of(const px_builder *builder, uint32_t group) {
    return px_builder_balance(builder, builder->groups[group].balance - 1u);
}

static bool adds_up(const px_builder *builder, uint32_t group) {
    const uint64_t *balance = balance_of(builder, group);
    uint64_t bits = 0;
    for (int i = 0; i < builder->header->column_count; i++)
        bits |= balance[i];
    return bits == 0;
}

/* Returns 1 + its place, or 0 when out of memory. */
static size_t add_balance(px_builder *builder) {
    size_t width = (size_t)builder->header->column_count, count = builder->balance_count + 1;
    if (count >> 30 || !PX_RESERVE(builder->balances, builder->balance_capacity, count * width) ||
        !PX_RESERVE(builder->debtors, builder->debtor_capacity, count))
        return 0;
    memset(px_builder_balance(builder, count - 1), 0, width * sizeof *builder->balances);
    return builder->balance_count = count;
}

/* `before` may be PX_NONE. False when out of memory. */
static bool give_balance(px_builder *builder, uint32_t group, uint32_t before) {
    bool passes = before != PX_NONE && adds_up(builder, before);
    size_t balance = passes ? builder->groups[before].balance : add_balance(builder);
    if (!balance)
        return false;
    if (passes)
        builder->groups[before].balance = 0;
    builder->groups[group].balance = (unsigned)balance;
    builder->debtors[balance - 1] = group;
    return true;
}

static proffx_status open_group(px_builder *builder, uint32_t group, proffx_error *error) {
    const px_group *own = &builder->groups[group];
    uint32_t none = PX_NONE,
             *open = own->process == PX_WHOLE_JOB ? &none : &builder->regions[own->region].open;
    if (!own->balance && !give_balance(builder, group, *open))
        return px_no_memory(error);
    *open = group;
    return PROFFX_OK;
}

proffx_status px_builder_group(px_builder *builder, uint32_t region, uint32_t process, uint64_t line,
                               uint32_t *group, proffx_error *error) {
    size_t count = builder->group_count;
    if (!PX_RESERVE(builder->groups, builder->group_capacity, PX_MAX(count + 1, builder->folder.expected)))
        return px_no_memory(error);
    *group = px_arrivals_number(&builder->group_index, region, process);
    if (*group == PX_NONE || (*group == count && !px_folder_add_group(&builder->folder, *group)))
        return px_no_memory(error);
    if (*group == count)
        builder->groups[builder->group_count++] =
            (px_group){.region = region, .process = process, .line = (uint32_t)line};
    return open_group(builder, *group, error);
}

static const char *region_name(const px_builder *builder, const px_group *group) {
    return builder->names.items[builder->regions[group->region].name].text;
}

static inline void add_to_totals(px_builder *builder, const px_group *group, const px_values *values) {
    size_t width = (size_t)builder->header->column_count;
    double *totals = builder->totals + (2 * (size_t)group->region + (group->process == PX_WHOLE_JOB)) * width;
    for (size_t i = 0; i < width; i++)
        totals[i] += (double)values->counts[i];
    for (uint32_t missing = values->missing; missing; missing &= missing - 1)
        if ((size_t)__builtin_ctz(missing) < width)
            totals[__builtin_ctz(missing)] = NAN;
}

proffx_status px_builder_total(px_builder *builder, uint32_t group, const px_values *values,
                               proffx_error *error) {
    px_group *target = &builder->groups[group];
    if (target->has_total)
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, builder->file, values->line,
            "duplicate totals for region '%.200s' (first on line %u); were two files joined? Use "
            "the profiler's own file",
            region_name(builder, target), target->line);
    size_t width = (size_t)builder->header->column_count;
    uint64_t *restrict balance = balance_of(builder, group);
    for (size_t i = 0; i < width; i++)
        balance[i] += values->counts[i];
    add_to_totals(builder, target, values);
    px_folder_total(&builder->folder, group, values->counts);
    target->has_total = true;
    target->line = (uint32_t)values->line;
    target->unchecked |= values->missing;
    builder->process_totals += target->process != PX_WHOLE_JOB;
    return PROFFX_OK;
}

/* Returns the counts, or-ed. */
static inline uint64_t take_part(px_builder *builder, uint32_t group, const px_values *values) {
    size_t width = (size_t)builder->header->column_count;
    uint64_t *restrict balance = balance_of(builder, group), bits = 0;
    for (size_t i = 0; i < width; i++) {
        balance[i] -= values->counts[i];
        bits |= values->counts[i];
    }
    builder->groups[group].parts++;
    builder->groups[group].unchecked |= values->missing;
    return bits;
}

void px_builder_part(px_builder *builder, uint32_t group, const px_values *values) {
    take_part(builder, group, values);
}

static int used_lanes(const px_builder *builder) {
    return builder->kept.count + PX_MISSING_LANE + builder->any_missing;
}

static bool move_lanes(px_builder *builder, size_t rows) {
    px_builder old = *builder;
    /* An odd number of cache lines, so that the lanes do not compete for one set of the cache. */
    size_t capacity = (rows / 8 + 1) * 8 | 8;
    uint64_t *lanes =
        px_sparse_array(capacity, (1 + (size_t)builder->kept.count + PX_EXTRA_LANES) * sizeof *lanes);
    if (!lanes)
        return false;
    builder->lanes = lanes;
    builder->row_capacity = capacity;
    for (int i = 0; old.lanes && i < used_lanes(builder); i++)
        memcpy(px_builder_lane(builder, i), px_builder_lane(&old, i), old.row_count * sizeof *lanes);
    free(old.lanes);
    return true;
}

static bool make_room(px_builder *builder, size_t rows) {
    return (builder->lanes && rows <= builder->row_capacity) ||
           (rows <= builder->expected_rows && move_lanes(builder, builder->expected_rows)) ||
           move_lanes(builder, PX_MAX(rows, 2 * builder->row_capacity));
}

/* Readies the next rows: few at first, so that a small file or a narrow filter touches little. */
static proffx_status ready_rows(px_builder *builder, proffx_error *error) {
    size_t count = builder->row_count, step = PX_MIN(count + 64, 4096);
    if (count >= PX_MAX_ROWS)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, builder->file, 0, "more rows than the limit of %d",
                          PX_MAX_ROWS);
    if (!make_room(builder, count + 1))
        return px_no_memory(error);
    builder->rows_ready = PX_MIN(count + step, builder->row_capacity);
    for (int i = 0; i < used_lanes(builder); i++)
        px_prefault(px_builder_lane(builder, i) + count, (builder->rows_ready - count) * sizeof(uint64_t));
    return PROFFX_OK;
}

static uint64_t *missing_lane(px_builder *builder) {
    uint64_t *lane = px_builder_lane(builder, builder->kept.count + PX_MISSING_LANE);
    if (!builder->any_missing)
        memset(lane, 0, builder->row_count * sizeof *lane);
    builder->any_missing = true;
    return lane;
}

bool px_builder_take_rows(px_builder *to, px_builder *from) {
    if (!make_room(to, to->row_count + from->row_count))
        return false;
    if (from->row_count && (to->any_missing || from->any_missing)) {
        missing_lane(to);
        missing_lane(from);
    }
    for (int i = 0; from->row_count && i < used_lanes(to); i++) {
        uint64_t *end = px_builder_lane(to, i) + to->row_count;
        px_prefault(end, from->row_count * sizeof *end);
        memcpy(end, px_builder_lane(from, i), from->row_count * sizeof *end);
    }
    to->rows_ready = to->row_count += from->row_count;
    free(from->lanes);
    from->lanes = NULL;
    from->row_count = from->row_capacity = from->rows_ready = 0;
    return true;
}

static inline void keep_row(px_builder *builder, uint32_t group, uint32_t thread, const px_values *values) {
    size_t stride = builder->row_capacity, kept = (size_t)builder->kept.count;
    uint64_t *cell = px_builder_lane(builder, 0) + builder->row_count;
    for (size_t i = 0; i < kept; i++, cell += stride)
        *cell = values->counts[builder->kept.items[i]];
    *cell = px_pair(group, thread);
    if (values->missing || builder->any_missing)
        missing_lane(builder)[builder->row_count] = values->missing;
    builder->row_count++;
}

/* Returns whether the row is also to be kept. */
static inline bool fold_row(px_builder *builder, uint32_t group, uint32_t thread, const px_values *values) {
    builder->unfit |= values->missing || thread >= PX_MOST_FOLDED_THREADS;
    px_folder_row(&builder->folder, group, values->counts);
    return builder->kept.count && !builder->unfit;
}

proffx_status px_builder_row(px_builder *builder, uint32_t group, uint32_t thread, const px_values *values,
                             proffx_error *error) {
    px_group *target = &builder->groups[group];
    if (thread >= 64) {
        target->has_high_threads = true;
        if (px_map_number(&builder->high_threads, thread) == PX_NONE)
            return px_no_memory(error);
    } else if (target->low_threads >> thread & 1) {
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, builder->file, values->line,
            "duplicate row for thread %u of process %u in region '%.200s'; were two files joined? "
            "Use the profiler's own file",
            thread, target->process, region_name(builder, target));
    } else {
        target->low_threads |= (uint64_t)1 << thread;
    }
    builder->thread_rows++;
    if (px_folder_folds(&builder->folder) ? fold_row(builder, group, thread, values)
                                          : builder->regions[target->region].kept) {
        if (builder->row_count == builder->rows_ready)
            PX_TRY(ready_rows(builder, error));
        keep_row(builder, group, thread, values);
    }
    /* Last, since its wide loads would stall on values that the reader has only just stored. */
    builder->count_bits |= take_part(builder, group, values);
    return PROFFX_OK;
}

proffx_status px_builder_bare_row(px_builder *builder, uint32_t group, uint32_t thread,
                                  const px_values *values, proffx_error *error) {
    add_to_totals(builder, &builder->groups[group], values);
    return px_builder_row(builder, group, thread, values, error);
}

proffx_status px_builder_promote(px_builder *builder, proffx_error *error) {
    size_t width = (size_t)builder->header->column_count;
    for (uint32_t i = 0, count = (uint32_t)builder->group_count; i < count; i++) {
        px_group group = builder->groups[i];
        px_values values = {.missing = group.unchecked, .line = group.line};
        uint32_t target;
        memcpy(values.counts, balance_of(builder, i), width * sizeof *values.counts);
        px_builder_part(builder, i, &values);
        PX_TRY(px_builder_group(builder, group.region, 0, group.line, &target, error));
        PX_TRY(px_builder_row(builder, target, 0, &values, error));
    }
    return PROFFX_OK;
}

proffx_status px_builder_place(px_builder *builder, px_place thread, const char *node, uint32_t cmg,
                               uint64_t line, proffx_error *error) {
    uint32_t node_id =
        node && builder->place_count ? builder->places[builder->place_count - 1].node : PX_NONE;
    if (node && (node_id == PX_NONE || strcmp(node, builder->nodes.items[node_id].text) != 0))
        node_id = px_strings_add_text(&builder->nodes, node);
    if ((node && node_id == PX_NONE) ||
        !PX_RESERVE(builder->places, builder->place_capacity, builder->place_count + 1))
        return px_no_memory(error);
    thread.site = cmg;
    builder->places[builder->place_count++] = (px_draft_place){thread, node_id, (uint32_t)line};
    return PROFFX_OK;
}
