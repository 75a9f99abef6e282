#include "hotspots/region.h"

#include <string.h>
#include <strings.h>

static bool is_of(const px_region_code *code, const px_marker *marker) {
    return marker->name == code->name &&
           (marker->number == code->number || marker->number == PX_NONE || code->number == PX_NONE);
}

static bool starts_it(const px_region_code *code, const px_unit *unit) {
    for (size_t i = 0; i < unit->marker_count; i++)
        if (unit->markers[i].start && is_of(code, &unit->markers[i]))
            return true;
    return false;
}

/* A source folder can hold copies and variants of what was compiled. Its units come last. */
static bool is_outranked(const px_unit *unit, const px_unit *found) {
    return unit->source_only && found && !found->source_only;
}

px_region_code px_find_region_code(const px_build *build, const char *name, uint32_t number) {
    const px_compiled *compiled = &build->compiled;
    px_region_code code = {.name = px_strings_find(&compiled->names, name, strlen(name)), .number = number};
    for (size_t i = 0; code.name != PX_NONE && i < compiled->count; i++)
        if (!is_outranked(&compiled->units[i], code.unit) && starts_it(&code, &compiled->units[i]))
            *(code.unit ? &code.rival : &code.unit) = &compiled->units[i];
    return code;
}

/* The last stop before the next start, since an early return has a stop of its own. 0 if there is none. */
static uint32_t find_stop(const px_region_code *code) {
    const px_unit *unit = code->unit;
    uint32_t procedure = px_unit_procedure_around(unit, code->start), stop = 0;
    for (const px_marker *marker = unit->markers + code->next; marker < unit->markers + unit->marker_count;
         marker++) {
        if (px_unit_procedure_around(unit, marker->line) != procedure ||
            (marker->start && is_of(code, marker)))
            break;
        stop = is_of(code, marker) ? marker->line : stop;
    }
    return procedure == PX_NONE ? 0 : stop;
}

bool px_next_stretch(px_region_code *code) {
    while (code->next < code->unit->marker_count) {
        const px_marker *marker = &code->unit->markers[code->next++];
        code->start = marker->line;
        if (marker->start && is_of(code, marker) && (code->stop = find_stop(code)))
            return true;
    }
    return false;
}

bool px_is_innermost(px_loop_site site) {
    size_t index = (size_t)(site.loop - site.unit->loops);
    return index + 1 == site.unit->loop_count || site.loop[1].parent != index;
}

void px_loop_sites_add(px_loop_sites *sites, px_loop_site site) {
    sites->failed |= !PX_RESERVE(sites->items, sites->capacity, sites->count + 1);
    if (!sites->failed)
        sites->items[sites->count++] = site;
}

enum { DEEPEST_CALL = 16 };

typedef struct walker {
    const px_compiled *compiled;
    px_loop_sites *sites;
    px_map seen; /* the names called so far, and the loops added */
} walker;

typedef struct stretch {
    const px_unit *unit;
    uint32_t first, last;
} stretch;

static bool is_first(walker *state, uint64_t key) {
    size_t known = state->seen.count;
    state->sites->failed |= px_map_number(&state->seen, key) == PX_NONE;
    return state->seen.count > known;
}

/* Fortran ignores case, and C calls it with an underscore. */
static bool answers_to(const walker *state, const px_unit *unit, const px_procedure *procedure,
                       uint32_t name) {
    if (!unit->fortran || procedure->name == name)
        return procedure->name == name;
    const char *own = px_compiled_text(state->compiled, procedure->name),
               *called = px_compiled_text(state->compiled, name);
    size_t length = strlen(own);
    return strncasecmp(own, called, length) == 0 && (!called[length] || strcmp(called + length, "_") == 0);
}

static size_t find_in(const walker *state, const px_unit *unit, uint32_t name, stretch *found) {
    size_t count = 0;
    for (size_t i = 0; i < unit->procedure_count; i++)
        if (answers_to(state, unit, &unit->procedures[i], name))
            *found = (stretch){unit, unit->procedures[i].first, unit->procedures[i].last}, count++;
    return count;
}

/* The caller's own file comes first. The unit is NULL unless one procedure has the name, or if it was sought
 * before. */
static stretch find_callee(walker *state, const px_unit *caller, uint32_t name) {
    stretch found = {0};
    size_t count = caller->source_only ? 0 : find_in(state, caller, name, &found);
    size_t units = !count && is_first(state, px_pair(INT32_MAX, name)) ? state->compiled->count : 0;
    for (size_t i = 0; i < units; i++)
        if (!is_outranked(&state->compiled->units[i], found.unit))
            count += find_in(state, &state->compiled->units[i], name, &found);
    return count == 1 ? found : (stretch){0};
}

static void add_loops(walker *state, stretch lines) {
    const px_unit *unit = lines.unit;
    for (size_t i = 0; !unit->source_only && unit->stale == PX_NONE && i < unit->loop_count; i++) {
        const px_loop *loop = &unit->loops[i];
        if (loop->line >= lines.first && (loop->end == PX_NONE ? loop->line : loop->end) <= lines.last &&
            is_first(state, px_pair((uint32_t)(unit - state->compiled->units), loop->line) | UINT64_C(1)
                                                                                                 << 63))
            px_loop_sites_add(state->sites, (px_loop_site){unit, loop});
    }
}

static void walk(walker *state, stretch lines, unsigned depth) {
    const px_unit *unit = lines.unit;
    if (!unit || depth > DEEPEST_CALL)
        return;
    add_loops(state, lines);
    for (size_t i = 0; i < unit->call_count && unit->calls[i].line <= lines.last; i++)
        if (unit->calls[i].line >= lines.first &&
            is_first(state, px_pair((uint32_t)(unit - state->compiled->units), unit->calls[i].name)))
            walk(state, find_callee(state, unit, unit->calls[i].name), depth + 1);
}

/* What shares a line with a marker may stand on either side of it. */
void px_find_region_loops(const px_build *build, px_region_code code, px_loop_sites *sites) {
    walker state = {&build->compiled, sites, {0}};
    while (px_next_stretch(&code))
        walk(&state, (stretch){code.unit, code.start + 1, code.stop - 1}, 0);
    px_map_clear(&state.seen);
}
