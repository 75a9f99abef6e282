#include "model/compiled.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* How far out a search for an outer loop goes, which keeps the time linear. */
enum { MOST_STEPS = 256 };

uint32_t px_compiled_name(px_compiled *compiled, const char *text, size_t length) {
    uint32_t name = px_strings_add(&compiled->names, text, length);
    compiled->failed |= name == PX_NONE;
    return name;
}

const char *px_compiled_text(const px_compiled *compiled, uint32_t name) {
    return name == PX_NONE ? "" : compiled->names.items[name].text;
}

uint32_t px_compiled_add(px_compiled *compiled, uint32_t file, uint32_t listing) {
    compiled->failed |= !PX_RESERVE(compiled->units, compiled->capacity, compiled->count + 1);
    if (compiled->failed)
        return PX_NONE;
    compiled->units[compiled->count] =
        (px_unit){.file = file, .folder = PX_NONE, .listing = listing, .stale = PX_NONE, .command = PX_NONE};
    return (uint32_t)compiled->count++;
}

void px_compiled_clear(px_compiled *compiled) {
    for (size_t i = 0; i < compiled->count; i++)
        px_unit_clear(&compiled->units[i]);
    free(compiled->units);
    px_strings_clear(&compiled->names);
    px_messages_clear(&compiled->unoptimised);
    px_messages_clear(&compiled->warnings);
    free(compiled->commands);
    px_map_clear(&compiled->command_of);
    *compiled = (px_compiled){0};
}

static bool has_suffix(const char *path, const char *const *suffixes) {
    const char *suffix = strrchr(path, '.');
    while (suffix && *suffixes && !px_text_equal_nocase(suffix + 1, *suffixes))
        suffixes++;
    return suffix && *suffixes;
}

bool px_is_fortran_name(const char *path) {
    return has_suffix(path, (const char *const[]){"f", "for", "f77", "f90", "f95", "f03", "f08", NULL});
}

bool px_is_source_name(const char *path) {
    return px_is_fortran_name(path) ||
           has_suffix(path, (const char *const[]){"c", "cc", "cpp", "cxx", "c++", NULL});
}

bool px_is_header_name(const char *path) {
    return has_suffix(path, (const char *const[]){"h", "hh", "hpp", "hxx", NULL});
}

px_loop px_loop_at(uint32_t line) {
    return (px_loop){.line = line,
                     .end = PX_NONE,
                     .procedure = PX_NONE,
                     .parent = PX_NONE,
                     .first_remark = PX_NONE,
                     .trips = PX_NONE,
                     .spills = PX_NONE,
                     .fills = PX_NONE,
                     .host = PX_NONE,
                     .program = PX_NONE};
}

void px_unit_add_row(px_compiled *compiled, px_unit *unit, px_source_row row, const char *text) {
    row.offset = unit->text.length;
    px_buffer_add(&unit->text, text, strlen(text) + 1);
    compiled->failed |= unit->text.failed;
    if (!unit->text.failed)
        PX_APPEND(compiled, unit, row, row);
}

/* A copy, since the tail that realloc cuts off is too small for the next unit to use. */
static void *trimmed(void *items, size_t count, size_t size, size_t *capacity) {
    void *copy = count && count < *capacity ? px_array(count, size) : NULL;
    if (count && !copy)
        return items;
    if (count)
        memcpy(copy, items, count * size);
    free(items);
    *capacity = count;
    return copy;
}

void px_unit_trim(px_unit *unit) {
    unit->remarks = trimmed(unit->remarks, unit->remark_count, sizeof *unit->remarks, &unit->remark_capacity);
    unit->loops = trimmed(unit->loops, unit->loop_count, sizeof *unit->loops, &unit->loop_capacity);
}

static void merge_loop(px_loop *into, const px_loop *other) {
    into->loose_end |= other->loose_end || (into->end != PX_NONE && other->end != PX_NONE);
    into->end = px_greater_known(into->end, other->end);
    into->trips = px_greater_known(into->trips, other->trips);
    into->spills = px_greater_known(into->spills, other->spills);
    into->fills = px_greater_known(into->fills, other->fills);
    into->unrolled = PX_MAX(into->unrolled, other->unrolled);
    into->simd |= other->simd;
    into->pipelined |= other->pipelined;
    into->described |= other->described;
    into->scalar_mark |= other->scalar_mark;
    into->dissolved |= other->dissolved;
    into->collapsed |= other->collapsed;
    into->settings |= other->settings;
}

/* How many items have a key of at most `line`. `keys` is the first item's. */
static size_t count_up_to(const void *keys, size_t count, size_t size, uint32_t line) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)keys + middle * size) <= line)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static uint32_t climb_to(const px_unit *unit, uint32_t index, uint32_t line) {
    for (size_t steps = 0; index != PX_NONE && steps < MOST_STEPS; steps++) {
        const px_loop *loop = &unit->loops[index];
        if (loop->line == line || (loop->end != PX_NONE && loop->end >= line))
            return index;
        index = loop->parent;
    }
    return PX_NONE;
}

void px_unit_order_loops(px_unit *unit) {
    size_t kept = 0;
    px_sort(unit->loops, unit->loop_count, sizeof *unit->loops, px_compare_u32);
    for (size_t i = 0; i < unit->loop_count; i++) {
        if (kept && unit->loops[kept - 1].line == unit->loops[i].line)
            merge_loop(&unit->loops[kept - 1], &unit->loops[i]);
        else
            unit->loops[kept++] = unit->loops[i];
    }
    unit->loop_count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        unit->loops[i].parent = climb_to(unit, i - 1, unit->loops[i].line);
        unit->loops[i].procedure = px_unit_procedure_around(unit, unit->loops[i].line);
    }
}

const px_source_row *px_unit_row(const px_unit *unit, uint32_t line) {
    size_t count = count_up_to(unit->rows, unit->row_count, sizeof *unit->rows, line);
    return count && unit->rows[count - 1].line == line ? &unit->rows[count - 1] : NULL;
}

px_loop *px_unit_loop_around(const px_unit *unit, uint32_t line) {
    size_t count = count_up_to(unit->loops, unit->loop_count, sizeof *unit->loops, line);
    uint32_t index = climb_to(unit, (uint32_t)count - 1, line);
    return index == PX_NONE ? NULL : &unit->loops[index];
}

px_loop *px_unit_loop(const px_unit *unit, uint32_t line) {
    px_loop *loop = px_unit_loop_around(unit, line);
    return loop && loop->line == line ? loop : NULL;
}

/* A host's own statements come before those of what it contains, so the last one to start is the one. */
uint32_t px_unit_procedure_around(const px_unit *unit, uint32_t line) {
    if (!unit->procedure_count || px_is_cut_by(unit, line - 1))
        return PX_NONE;
    size_t count = count_up_to(&unit->procedures->first, unit->procedure_count, sizeof(px_procedure), line);
    return count && unit->procedures[count - 1].last >= line ? (uint32_t)count - 1 : PX_NONE;
}

void px_unit_clear(px_unit *unit) {
    px_buffer_clear(&unit->text);
    free(unit->rows);
    free(unit->procedures);
    free(unit->loops);
    free(unit->remarks);
    free(unit->markers);
    free(unit->calls);
    free(unit->fusions);
    px_buffer_clear(&unit->options);
    *unit = (px_unit){.file = PX_NONE};
}
