#include "hotspots/hot_lines.h"

#include "base/text.h"
#include "hotspots/symbol.h"
#include "profile/listings/directives.h"
#include "profile/profile.h"
#include "table/parts.h"

#include <string.h>

/* Where a loop's end is not known, it is taken to go on while sampled lines follow this closely. */
enum { WIDEST_STEP = 2 };
/* A line outside the compiled loops is listed from this share on. */
#define LEAST_PERCENT 1.0

static void read_lines(px_hot_loops *hot, const px_samples *samples) {
    for (size_t row = 0; row < proffx_table_row_count(hot->top); row++) {
        double line = px_get_number(hot->top, PX_TOP.line, row);
        if (!isnan(line))
            hot->items[hot->count++] =
                (px_hot_loop){.procedure = px_get_text(hot->top, PX_TOP.name, row),
                              .file = px_get_text(hot->top, PX_TOP.file, row),
                              .line = (uint32_t)line,
                              .end = PX_NONE,
                              .cost = px_get_number(hot->top, PX_TOP.cost, row) * px_cost_samples(samples, 1),
                              .percent = px_get_number(hot->top, PX_TOP.percent, row)};
    }
}

static int compare_code(const px_hot_loop *a, const px_hot_loop *b) {
    int order = strcmp(a->procedure, b->procedure);
    return order ? order : strcmp(a->file, b->file);
}

static int compare_places(const void *a, const void *b) {
    const px_hot_loop *x = a, *y = b;
    int order = compare_code(x, y);
    return order ? order : PX_ORDER(x->line, y->line);
}

static int compare_costs(const void *a, const void *b) {
    const px_hot_loop *x = a, *y = b;
    return x->cost != y->cost ? PX_ORDER(y->cost, x->cost) : compare_places(a, b);
}

/* Whether `at` is where a path starts, or starts to go down after "..", and the other is between folders. */
static bool is_top(const char *path, const char *at, const char *other, const char *other_at) {
    return (at == path && (other_at == other || other_at[-1] == '/')) ||
           (at > path && at[-1] == '.' && *at == '/');
}

/* Whether one path ends with the other. */
static bool paths_agree(const char *a, const char *b) {
    const char *x = a + strlen(a), *y = b + strlen(b);
    if (strcmp(px_base_name(a), px_base_name(b)) != 0)
        return false;
    while (x > a && y > b && x[-1] == y[-1])
        x--, y--;
    return is_top(a, x, b, y) || is_top(b, y, a, x);
}

static bool is_within(const px_build *build, const px_unit *unit, px_qualified symbol, uint32_t line) {
    uint32_t index = px_unit_procedure_around(unit, line);
    return index != PX_NONE && px_qualified_names(symbol, &build->compiled, unit, &unit->procedures[index]);
}

/* How much speaks for the unit being the sampled file; 0 if it cannot be. */
static int fit_of(const px_build *build, const px_unit *unit, const px_hot_loop *hot) {
    const char *file = px_build_text(build, unit->file);
    if (unit->source_only || !paths_agree(file, hot->file))
        return 0;
    return 1 + is_within(build, unit, px_qualified_of(hot->procedure), hot->line);
}

static void find_unit(px_build *build, px_hot_loop *hot) {
    int best = 0;
    for (size_t i = 0; i < build->compiled.count; i++) {
        int fit = fit_of(build, &build->compiled.units[i], hot);
        if (fit > best)
            best = fit, hot->unit = &build->compiled.units[i], hot->rival = NULL;
        else if (fit && fit == best)
            hot->rival = &build->compiled.units[i];
    }
}

/* `above` is the procedure's sampled line before this one, or NULL. */
static const px_loop *loop_without_end(const px_hot_loop *hot, const px_hot_loop *above) {
    for (uint32_t step = 0; step <= WIDEST_STEP && step < hot->line; step++) {
        const px_loop *loop = px_unit_loop(hot->unit, hot->line - step);
        if (loop || (above && above->line == hot->line - step)) {
            loop = loop ? loop : above->loop;
            return loop && loop->end == PX_NONE ? loop : NULL;
        }
    }
    return NULL;
}

static void find_loop(const px_build *build, px_hot_loop *hot, const px_hot_loop *above) {
    if (!hot->unit)
        return;
    if (hot->rival || hot->unit->stale != PX_NONE) {
        hot->match = hot->rival ? PX_MATCH_AMBIGUOUS : PX_MATCH_STALE;
        return;
    }
    hot->loop = px_unit_loop_around(hot->unit, px_line_of_loop(hot->unit, hot->line));
    if (!hot->loop && !hot->unit->row_count)
        hot->loop = loop_without_end(hot, above);
    if (hot->loop)
        hot->match = is_within(build, hot->unit, px_qualified_of(hot->procedure), hot->loop->line)
                         ? PX_MATCH_PROCEDURE
                         : PX_MATCH_LINES;
}

static void find_loops(px_build *build, px_hot_loops *all) {
    px_sort(all->items, all->count, sizeof *all->items, compare_places);
    for (px_hot_loop *hot = all->items; hot < all->items + all->count; hot++) {
        const px_hot_loop *above = hot > all->items && compare_code(hot - 1, hot) == 0 ? hot - 1 : NULL;
        if (!above || above->unit)
            find_unit(build, hot);
        find_loop(build, hot, above);
    }
}

/* A loop that the compiler merged into another shares that one's verdict, and so its row. */
static void stand_for_loop(px_hot_loop *hot) {
    const px_loop *host = px_unit_loop(hot->unit, hot->loop->host);
    hot->loop = host ? host : hot->loop;
    hot->line = hot->loop->line;
    hot->end = hot->loop->end;
}

/* Each loop is named after the procedure of its costliest line. Doubtful lines do not add to sure ones. */
static bool gather_loops(px_hot_loops *all) {
    px_map row_of = {0};
    size_t kept = 0;
    bool sound = true;
    px_sort(all->items, all->count, sizeof *all->items, compare_costs);
    for (size_t i = 0; sound && i < all->count; i++) {
        px_hot_loop hot = all->items[i];
        if (hot.loop)
            stand_for_loop(&hot);
        uint64_t key = (uintptr_t)hot.loop + (hot.match == PX_MATCH_LINES);
        uint32_t row = hot.loop ? px_map_get(&row_of, key) : PX_NONE;
        if (row != PX_NONE) {
            all->items[row].cost += hot.cost;
            all->items[row].percent += hot.percent;
        } else if (hot.loop || hot.percent >= LEAST_PERCENT || i == 0) {
            sound = px_map_put(&row_of, key, (uint32_t)kept);
            all->items[kept++] = hot;
        }
    }
    all->count = kept;
    px_map_clear(&row_of);
    px_sort(all->items, all->count, sizeof *all->items, compare_costs);
    return sound;
}

proffx_status px_join_hot_lines(px_hot_loops *hot, px_build *build, const proffx_profile *profile,
                                proffx_error *error) {
    PX_TRY(proffx_top(profile, NULL, PROFFX_BY_LINE, 0, 0, &hot->top, error));
    hot->items = px_array(proffx_table_row_count(hot->top), sizeof *hot->items);
    if (!hot->items)
        return px_no_memory(error);
    read_lines(hot, px_profile_samples(profile));
    find_loops(build, hot);
    return gather_loops(hot) ? PROFFX_OK : px_no_memory(error);
}

static const char *doubt_about(const px_hot_loop *hot) {
    if (!hot->unit)
        return "Not joined: no listing or message is about this file. If the line is inlined into a loop, "
               "that "
               "loop's share lacks it.";
    if (!hot->unit->row_count)
        return hot->loop
                   ? "Joined to the nearest loop above its sampled lines, since the compiler does not say "
                     "where loops end; --source settles that."
                   : "Not joined: the compiler names no loop just above this line; --source shows which "
                     "one holds it.";
    return hot->loop
               ? "Joined by its file and lines, but the samples are of another symbol: the loop is inlined "
                 "or outlined, or the source has changed."
               : "Not joined: this line is in no loop. If it is inlined into one, that loop's share lacks "
                 "it.";
}

void px_say_match_of_lines(px_buffer *text, const px_build *build, const px_hot_loop *hot) {
    if (hot->match == PX_MATCH_AMBIGUOUS)
        px_buffer_printf(text,
                         "Not joined: both %s (in %s) and %s (in %s) can be this file. Add --source, or "
                         "--full-source-path to perf script.",
                         px_build_text(build, hot->unit->file), px_build_text(build, hot->unit->listing),
                         px_build_text(build, hot->rival->file), px_build_text(build, hot->rival->listing));
    else if (hot->match != PX_MATCH_PROCEDURE)
        px_buffer_put(text, doubt_about(hot));
}
