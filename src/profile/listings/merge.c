#include "profile/listings/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "profile/listings/verdicts.h"

#include <string.h>

size_t px_common_ending(const char *a, const char *b) {
    size_t i = strlen(a), j = strlen(b), names = 0;
    for (; i && j && a[i - 1] == b[j - 1]; i--, j--)
        names += a[i - 1] == '/';
    return names + ((!i || a[i - 1] == '/') && (!j || b[j - 1] == '/') && a[i] != '/');
}

static uint64_t stir(uint64_t state, uint32_t a, uint32_t b) {
    return px_mix(state + px_pair(a, b) + 1);
}

/* Only messages without a code have a column. */
static uint32_t worded_meaning(const px_remark *remark) {
    return remark->column ? remark->meaning : 0;
}

static int compare_remarks(const void *a, const void *b) {
    const px_remark *x = a, *y = b;
    int order = PX_ORDER(px_pair(x->line + x->skip, x->code), px_pair(y->line + y->skip, y->code));
    order = order ? order : PX_ORDER(px_pair(x->number, x->piece), px_pair(y->number, y->piece));
    return order ? order : PX_ORDER(worded_meaning(x), worded_meaning(y));
}

/* Without the wording, so that a build in Japanese repeats one in English. */
static uint64_t stir_remarks(uint64_t state, px_unit *unit) {
    px_sort(unit->remarks, unit->remark_count, sizeof *unit->remarks, compare_remarks);
    for (const px_remark *each = unit->remarks; each != unit->remarks + unit->remark_count; each++)
        if (each == unit->remarks || compare_remarks(each - 1, each) != 0)
            state = stir(stir(state, each->line + each->skip, each->code), each->number,
                         each->program ^ worded_meaning(each));
    return state;
}

static uint64_t fingerprint(px_unit *unit) {
    uint64_t state = stir(unit->listed, unit->file, unit->folder);
    for (size_t i = 0; i < unit->text.length; i++)
        state = state * 31 + (unsigned char)unit->text.bytes[i];
    for (size_t i = 0; i < unit->row_count; i++)
        state = stir(state, unit->rows[i].simd, unit->rows[i].unrolled);
    for (size_t i = 0; i < unit->loop_count; i++) {
        const px_loop *loop = &unit->loops[i];
        state = stir(stir(stir(state, loop->line, loop->described), loop->trips, loop->spills), loop->simd,
                     loop->pipelined);
    }
    return unit->remark_count ? stir_remarks(state, unit) : state;
}

static void drop_repeats(px_compiled *compiled) {
    px_map seen = {0};
    for (size_t i = 0; i < compiled->count && !compiled->failed; i++) {
        size_t known = seen.count;
        compiled->failed = px_map_number(&seen, fingerprint(&compiled->units[i])) == PX_NONE;
        if (seen.count == known)
            px_unit_clear(&compiled->units[i]);
    }
    px_map_clear(&seen);
}

static bool names_one_file(const px_build *build, const px_unit *a, const px_unit *b) {
    const char *x = px_build_text(build, a->file), *y = px_build_text(build, b->file);
    x += strspn(x, "./");
    y += strspn(y, "./");
    size_t fewer = PX_MIN(px_common_ending(x, x), px_common_ending(y, y));
    return px_common_ending(x, y) == fewer;
}

/* The units of one base name. */
typedef struct namesakes {
    const px_keyed *items;
    size_t count;
    bool by_folder; /* partners must have been built in one folder */
} namesakes;

static bool may_pair(const px_build *build, namesakes group, const px_unit *a, const px_unit *b) {
    return names_one_file(build, a, b) && !a->has_log && !b->has_log &&
           (!group.by_folder || (a->folder != PX_NONE && a->folder == b->folder));
}

/* The only one of that kind that may be of the same file. `*count` stops at 2. */
static px_unit *find_partner(const px_build *build, namesakes group, const px_unit *unit, bool listed,
                             size_t *count) {
    px_unit *found = NULL;
    *count = 0;
    for (size_t i = 0; i < group.count && *count < 2; i++) {
        px_unit *other = &build->compiled.units[group.items[i].value];
        if (other->file != PX_NONE && other->listed == listed && may_pair(build, group, unit, other)) {
            found = other;
            ++*count;
        }
    }
    return *count == 1 ? found : NULL;
}

static void keep_apart(px_build *build, px_unit *messages, const char *reason) {
    px_buffer text = {0};
    px_buffer_printf(&text, "the messages on %s in %s %s", px_build_text(build, messages->file),
                     px_build_text(build, messages->listing), reason);
    px_make_stale(build, messages, &text);
}

static void hand_over(px_build *build, namesakes group, px_unit *messages) {
    size_t listings, logs;
    px_unit *listed = find_partner(build, group, messages, true, &listings);
    if (!listings)
        return;
    if (!listed || !find_partner(build, group, listed, false, &logs)) {
        keep_apart(build, messages,
                   "are kept apart, since several listings or builds have a file of that name; "
                   "name the files of one");
    } else if (px_find_misfit(build, messages, listed) != PX_NONE) {
        keep_apart(build, messages, "are of another version of the source than its listing; build it again");
    } else {
        for (size_t i = 0; i < messages->remark_count; i++)
            PX_APPEND(&build->compiled, listed, remark, messages->remarks[i]);
        listed->has_log = true;
        listed->clang |= messages->clang;
        px_unit_clear(messages);
    }
}

static void hand_all_over(px_build *build, namesakes group) {
    for (size_t i = 0; i < group.count; i++) {
        px_unit *unit = &build->compiled.units[group.items[i].value];
        if (!unit->listed && unit->file != PX_NONE && unit->stale == PX_NONE)
            hand_over(build, group, unit);
    }
}

static void add_folder(px_build *build, px_unit *unit) {
    const char *file = px_build_text(build, unit->file);
    px_buffer path = {0};
    if (unit->folder == PX_NONE || *file == '/')
        return;
    px_buffer_printf(&path, "%s/%s", px_build_text(build, unit->folder),
                     file + (strncmp(file, "./", 2) ? 0 : 2));
    uint32_t name = px_compiled_name(&build->compiled, px_buffer_text(&path), path.length);
    build->compiled.failed |= path.failed;
    unit->file = name == PX_NONE ? unit->file : name;
    px_buffer_clear(&path);
}

/* Files of one name from several folders go by their whole paths. */
static void tell_apart(px_build *build, namesakes group) {
    px_map folder_of = {0};
    bool clash = false;
    for (size_t i = 0; i < group.count; i++) {
        const px_unit *unit = &build->compiled.units[group.items[i].value];
        uint32_t known = px_map_get(&folder_of, unit->file);
        clash |= known != PX_NONE && unit->folder != PX_NONE && known != unit->folder;
        build->compiled.failed |= unit->folder != PX_NONE && unit->file != PX_NONE &&
                                  !px_map_put(&folder_of, unit->file, unit->folder);
    }
    for (size_t i = 0; clash && i < group.count; i++)
        if (build->compiled.units[group.items[i].value].file != PX_NONE)
            add_folder(build, &build->compiled.units[group.items[i].value]);
    px_map_clear(&folder_of);
}

/* The remarks of both are sorted. */
static bool is_part_of(const px_unit *part, const px_unit *whole) {
    size_t at = 0;
    for (size_t i = 0; i < part->remark_count; i++) {
        while (at < whole->remark_count && compare_remarks(&whole->remarks[at], &part->remarks[i]) < 0)
            at++;
        if (at == whole->remark_count || compare_remarks(&whole->remarks[at], &part->remarks[i]) != 0)
            return false;
    }
    return true;
}

/* Whether the records have each printed remark, so that both are of one build. */
static bool covers(px_build *build, const px_unit *records, const px_unit *printed) {
    px_map known = {0};
    bool all = true;
    for (const px_remark *each = records->remarks; each != records->remarks + records->remark_count; each++)
        build->compiled.failed |= !px_map_put(&known, px_pair(each->line, each->meaning), 0) ||
                                  !px_map_put(&known, px_pair(each->statement, each->meaning), 0);
    for (const px_remark *each = printed->remarks; each != printed->remarks + printed->remark_count; each++)
        all &= px_map_get(&known, px_pair(each->line, each->meaning)) != PX_NONE;
    px_map_clear(&known);
    return all;
}

/* A log may tell of one file twice, once only in part, as when a build was broken off. */
static void drop_parts(px_compiled *compiled, namesakes group) {
    for (size_t i = 1; i < group.count; i++) {
        px_unit *a = &compiled->units[group.items[i - 1].value], *b = &compiled->units[group.items[i].value];
        if (a->listed || b->listed || a->file != b->file || a->listing != b->listing ||
            a->folder != b->folder)
            continue;
        if (is_part_of(a, b) || is_part_of(b, a))
            px_unit_clear(is_part_of(a, b) ? a : b);
    }
}

static void absorb(px_build *build, px_unit *unit, px_unit *other) {
    for (size_t i = 0; i < other->remark_count; i++)
        PX_APPEND(&build->compiled, unit, remark, other->remarks[i]);
    px_unit_clear(other);
}

/* A header's loops are compiled with many files, each of which has records of its own. */
static void join_headers(px_build *build, namesakes group) {
    px_map first_of = {0};
    for (size_t i = 0; i < group.count; i++) {
        px_unit *unit = &build->compiled.units[group.items[i].value];
        if (unit->file == PX_NONE || unit->listed || (!unit->clang && unit->compiler != PX_GCC) ||
            px_is_source_name(px_build_text(build, unit->file)))
            continue;
        uint64_t key = px_mix(px_pair(unit->file, unit->folder)) + unit->compiler;
        uint32_t first = px_map_get(&first_of, key);
        if (first != PX_NONE)
            absorb(build, &build->compiled.units[first], unit);
        else
            build->compiled.failed |= !px_map_put(&first_of, key, (uint32_t)group.items[i].value);
    }
    px_map_clear(&first_of);
}

/* The records hold all that the same compilation printed. Many namesakes are not searched. */
static void prefer_records(px_build *build, namesakes group) {
    enum { MOST = 256 };
    for (size_t i = 0; i < group.count && group.count <= MOST; i++) {
        px_unit *printed = &build->compiled.units[group.items[i].value];
        for (size_t j = 0; j < group.count && printed->clang && !printed->recorded && !printed->listed; j++) {
            const px_unit *other = &build->compiled.units[group.items[j].value];
            if (other->recorded && names_one_file(build, printed, other) && covers(build, other, printed))
                px_unit_clear(printed);
        }
    }
}

static void pair_up(px_build *build, const px_keyed *items, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool listed = false;
        for (; end < count && items[end].key == items[first].key; end++)
            listed |= build->compiled.units[items[end].value].listed;
        drop_parts(&build->compiled, (namesakes){items + first, end - first, false});
        prefer_records(build, (namesakes){items + first, end - first, false});
        join_headers(build, (namesakes){items + first, end - first, false});
        for (int by_folder = 1; listed && by_folder >= 0; by_folder--)
            hand_all_over(build, (namesakes){items + first, end - first, by_folder});
        tell_apart(build, (namesakes){items + first, end - first, false});
    }
}

static void close_gaps(px_compiled *compiled) {
    size_t kept = 0;
    for (size_t i = 0; i < compiled->count; i++)
        if (compiled->units[i].file != PX_NONE)
            compiled->units[kept++] = compiled->units[i];
    compiled->count = kept;
}

proffx_status px_merge_units(px_build *build, proffx_error *error) {
    px_compiled *compiled = &build->compiled;
    drop_repeats(compiled);
    close_gaps(compiled);
    px_keyed *items = px_array(compiled->count, sizeof *items);
    for (size_t i = 0; items && i < compiled->count; i++) {
        const char *base = px_base_name(px_build_text(build, compiled->units[i].file));
        items[i] = (px_keyed){px_compiled_name(compiled, base, strlen(base)), i};
    }
    compiled->failed |= !items || !px_sort_keyed(items, compiled->count);
    if (items && !compiled->failed)
        pair_up(build, items, compiled->count);
    close_gaps(compiled);
    free(items);
    return compiled->failed ? px_no_memory(error) : PROFFX_OK;
}
