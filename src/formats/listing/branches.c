#include "formats/listing/branches.h"

#include "formats/listing/conditions.h"
#include "formats/listing/outline.h"

typedef struct outline {
    px_compiled *compiled;
    const px_procedure *titles;
    size_t title_count;
    px_unit *unit;
    px_unit found; /* the loops of all settings */
    uint8_t *kept;
} outline;

static void outline_rows(const outline *state, px_unit *unit) {
    if (unit->fortran)
        px_outline_fortran(state->compiled, unit, state->titles, state->title_count);
    else
        px_outline_c(state->compiled, unit);
}

static bool repeats_a_setting(const outline *state, unsigned setting) {
    unsigned alike = (1U << setting) - 1;
    for (size_t row = 0; row < state->unit->row_count; row++)
        alike &= state->kept[row] >> setting & 1 ? state->kept[row] : ~(unsigned)state->kept[row];
    return alike != 0;
}

static bool is_new(const outline *state, uint32_t line, unsigned setting) {
    return !(state->kept[px_unit_row(state->unit, line) - state->unit->rows] & ((1U << setting) - 1));
}

static void collect(outline *state, px_unit *view, unsigned setting) {
    for (size_t i = 0; i < view->loop_count; i++) {
        view->loops[i].settings = 1U << setting;
        PX_APPEND(state->compiled, &state->found, loop, view->loops[i]);
    }
    for (size_t i = 0; i < view->procedure_count; i++)
        PX_APPEND(state->compiled, state->unit, procedure, view->procedures[i]);
    for (size_t i = 0; i < view->marker_count; i++)
        if (is_new(state, view->markers[i].line, setting))
            PX_APPEND(state->compiled, state->unit, marker, view->markers[i]);
    for (size_t i = 0; i < view->call_count; i++)
        if (is_new(state, view->calls[i].line, setting))
            PX_APPEND(state->compiled, state->unit, call, view->calls[i]);
}

/* The view borrows the unit's text. */
static void outline_setting(outline *state, unsigned setting) {
    const px_unit *unit = state->unit;
    px_unit view = {.file = unit->file, .fortran = unit->fortran, .cut = unit->cut, .text = unit->text};
    for (size_t row = 0; row < unit->row_count; row++)
        if (state->kept[row] >> setting & 1)
            PX_APPEND(state->compiled, &view, row, unit->rows[row]);
    outline_rows(state, &view);
    px_unit_order_loops(&view);
    collect(state, &view, setting);
    view.text = (px_buffer){0};
    px_unit_clear(&view);
}

static void unite_loops(outline *state) {
    const px_loop *loops = state->found.loops;
    px_sort(state->found.loops, state->found.loop_count, sizeof *loops, px_compare_u32);
    for (size_t i = 0; i < state->found.loop_count;) {
        px_loop loop = loops[i];
        uint32_t least = loop.end;
        for (; i < state->found.loop_count && loops[i].line == loop.line; i++) {
            least = PX_MIN(least, loops[i].end);
            loop.end = px_greater_known(loop.end, loops[i].end);
            loop.settings |= loops[i].settings;
            loop.loose_end = loops[i].end == PX_NONE ? loop.loose_end : loops[i].loose_end;
        }
        loop.end = least == loop.end ? least : PX_NONE;
        PX_APPEND(state->compiled, state->unit, loop, loop);
    }
}

static int compare_procedures(const void *a, const void *b) {
    const px_procedure *x = a, *y = b;
    int order = PX_ORDER(x->first, y->first);
    return order ? order : PX_ORDER(px_pair(y->last, y->name), px_pair(x->last, x->name));
}

static void unite_procedures(px_unit *unit) {
    px_procedure *all = unit->procedures;
    size_t kept = 0;
    px_sort(all, unit->procedure_count, sizeof *all, compare_procedures);
    for (size_t i = 0; i < unit->procedure_count; i++)
        if (kept && all[kept - 1].name == all[i].name && all[i].first <= all[kept - 1].last)
            all[kept - 1].last = px_greater_known(all[kept - 1].last, all[i].last);
        else
            all[kept++] = all[i];
    unit->procedure_count = kept;
}

static void outline_settings(outline *state) {
    px_unit *unit = state->unit;
    state->kept = calloc(unit->row_count, sizeof *state->kept);
    state->compiled->failed |= !state->kept;
    for (unsigned setting = 0; state->kept && setting < PX_SETTINGS && !state->compiled->failed; setting++) {
        px_keep_rows(state->compiled, unit, setting, state->kept);
        if (!repeats_a_setting(state, setting))
            outline_setting(state, setting);
    }
    unite_loops(state);
    unite_procedures(unit);
    px_sort(unit->markers, unit->marker_count, sizeof *unit->markers, px_compare_u32);
    px_sort(unit->calls, unit->call_count, sizeof *unit->calls, px_compare_u32);
}

void px_outline(px_compiled *compiled, px_unit *unit, const px_procedure *titles, size_t count) {
    outline state = {compiled, titles, count, unit, .kept = NULL};
    if (px_has_conditions(unit))
        outline_settings(&state);
    else
        outline_rows(&state, unit);
    px_unit_order_loops(unit);
    px_unit_clear(&state.found);
    free(state.kept);
}
