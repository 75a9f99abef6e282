#include "analysis/loops/region.h"

#include <string.h>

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

px_region_code px_find_region_code(const px_build *build, const char *name, uint32_t number) {
    const px_compiled *compiled = &build->compiled;
    px_region_code code = {.name = px_strings_find(&compiled->names, name, strlen(name)), .number = number};
    for (size_t i = 0; code.name != PX_NONE && i < compiled->count; i++)
        if (starts_it(&code, &compiled->units[i]))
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
