#include "hotspots/join.h"

#include "base/frames.h"
#include "base/text.h"
#include "hotspots/hot_lines.h"
#include "hotspots/symbol.h"
#include "profile/listings/directives.h"
#include "profile/profile.h"
#include "table/parts.h"

#include <math.h>

static uint32_t line_in(const proffx_table *top, px_number_column column, size_t row) {
    double line = px_get_number(top, column, row);
    return isnan(line) ? PX_NONE : (uint32_t)line;
}

static bool is_written(const char *kind) {
    return px_text_equal_nocase(kind, "DO") || px_text_equal_nocase(kind, "FOR") ||
           px_text_equal_nocase(kind, "WHILE");
}

/* A loop outside the lines of its own procedure was inlined into it. */
static void find_procedure(px_hot_loop *hot, const proffx_table *procedures) {
    for (size_t row = 0; row < proffx_table_row_count(procedures) && hot->first == PX_NONE; row++) {
        uint32_t first = line_in(procedures, PX_TOP.start_line, row),
                 last = line_in(procedures, PX_TOP.end_line, row);
        if (last == PX_NONE || strcmp(px_get_text(procedures, PX_TOP.name, row), hot->procedure) != 0)
            continue;
        hot->match = first <= hot->line && hot->line <= last ? PX_MATCH_NONE : PX_MATCH_INLINED;
        if (hot->match == PX_MATCH_NONE)
            hot->first = first, hot->last = last;
    }
}

static px_hot_loop read_hot_loop(const proffx_table *top, size_t row) {
    return (px_hot_loop){.procedure = px_get_text(top, PX_TOP.name, row),
                         .line = line_in(top, PX_TOP.start_line, row),
                         .end = line_in(top, PX_TOP.end_line, row),
                         .first = PX_NONE,
                         .last = PX_NONE,
                         .cost = px_get_number(top, PX_TOP.cost, row),
                         .percent = px_get_number(top, PX_TOP.percent, row),
                         .written = is_written(px_get_text(top, PX_TOP.kind, row))};
}

static proffx_status read_hot_loops(px_hot_loops *hot, const proffx_profile *profile, proffx_error *error) {
    proffx_table *procedures;
    PX_TRY(proffx_top(profile, NULL, PROFFX_BY_LOOP, 0, 0, &hot->top, error));
    hot->items = px_array(proffx_table_row_count(hot->top), sizeof *hot->items);
    if (!hot->items)
        return px_no_memory(error);
    proffx_status status = proffx_top(profile, NULL, PROFFX_BY_PROCEDURE, 0, 0, &procedures, error);
    for (size_t row = 0; row < proffx_table_row_count(hot->top); row++) {
        hot->items[hot->count] = read_hot_loop(hot->top, row);
        find_procedure(&hot->items[hot->count], procedures);
        hot->count += strcmp(hot->items[hot->count].procedure, PX_NOT_ITEMISED) != 0;
    }
    proffx_table_free(procedures);
    return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
}

static const px_loop *loop_with_its_lines(const px_unit *unit, const px_hot_loop *hot) {
    const px_loop *loop = px_unit_loop(unit, px_line_of_loop(unit, hot->line));
    return loop && (loop->end == hot->end || loop->end == PX_NONE || hot->end == PX_NONE || loop->loose_end)
               ? loop
               : NULL;
}

static bool spans_its_procedure(const px_procedure *procedure, const px_hot_loop *hot) {
    return hot->first == PX_NONE || (procedure->first <= hot->first && hot->last <= procedure->last);
}

static void offer(px_hot_loop *hot, px_unit *unit, const px_loop *loop, px_match match) {
    if (hot->loop || hot->match == PX_MATCH_AMBIGUOUS)
        hot->match = PX_MATCH_AMBIGUOUS, hot->rival = unit, hot->loop = NULL;
    else
        hot->match = match, hot->unit = unit, hot->loop = loop;
}

/* Returns the unit's procedure of that name, or NULL. Of overloads, it is one that has the lines. */
static const px_procedure *try_by_name(const px_build *build, px_unit *unit, px_hot_loop *hot,
                                       px_qualified symbol) {
    const px_loop *loop = loop_with_its_lines(unit, hot);
    const px_procedure *named = NULL;
    for (size_t i = 0; i < unit->procedure_count; i++) {
        const px_procedure *each = &unit->procedures[i];
        if (!px_qualified_names(symbol, &build->compiled, unit, each))
            continue;
        named = !named || spans_its_procedure(each, hot) ? each : named;
        if (loop && loop->procedure == i && spans_its_procedure(each, hot))
            offer(hot, unit, loop, PX_MATCH_PROCEDURE);
    }
    if (loop && loop->procedure == PX_NONE && loop->program != PX_NONE && unit->stale == PX_NONE &&
        px_qualified_is_within(hot->procedure, px_build_text(build, loop->program)))
        offer(hot, unit, loop, PX_MATCH_PROCEDURE);
    return named;
}

static void try_by_lines(px_unit *unit, px_hot_loop *hot, px_qualified symbol) {
    const px_loop *loop = loop_with_its_lines(unit, hot);
    if (loop && loop->procedure == PX_NONE &&
        (loop->program == PX_NONE || unit->stale != PX_NONE || px_qualified_is_of_main(symbol)))
        offer(hot, unit, loop, PX_MATCH_LINES);
}

static void blame(px_build *build, px_unit *unit, const px_hot_loop *hot) {
    px_buffer text = {0};
    px_buffer_printf(
        &text,
        "%s seems to be of another version of %s than the profile: its lines do not fit the loop that "
        "fipp has at line %u of %s. Nothing is joined to it; build and measure again",
        px_build_text(build, unit->listing), px_build_text(build, unit->file), hot->line, hot->procedure);
    px_make_stale(build, unit, &text);
}

static void find_loop(px_build *build, px_hot_loop *hot) {
    px_qualified symbol = px_qualified_of(hot->procedure);
    px_unit *units = build->compiled.units;
    size_t namesakes = 0;
    for (size_t i = 0; i < build->compiled.count; i++) {
        const px_procedure *named = try_by_name(build, &units[i], hot, symbol);
        namesakes += named != NULL;
        if (named && (hot->match == PX_MATCH_NONE || hot->unit == &units[i]))
            hot->named = named, hot->unit = &units[i];
    }
    hot->sole = namesakes == 1;
    for (size_t i = 0, count = namesakes || hot->match ? 0 : build->compiled.count; i < count; i++)
        try_by_lines(&units[i], hot, symbol);
}

/* An edit moves all below it, so a procedure that ends where fipp saw it end, or a later one's loop that is
 * where fipp saw it, vouches for the lines above. */
static bool is_vouched_for(const px_hot_loops *all, const px_hot_loop *hot) {
    for (const px_hot_loop *other = all->items; other < all->items + all->count; other++)
        if (other->unit == hot->unit && other->named && !other->rival &&
            ((other->loop && other->line > hot->named->last) ||
             (other->last != PX_NONE && other->named->last == other->last &&
              spans_its_procedure(other->named, other) && other->last >= hot->named->last)))
            return true;
    return false;
}

/* With NULL for `loop`: any of the unit's. */
static bool is_joined(const px_hot_loops *all, const px_unit *unit, const px_loop *loop) {
    for (const px_hot_loop *hot = all->items; hot < all->items + all->count; hot++)
        if (hot->loop && hot->unit == unit && (!loop || hot->loop == loop))
            return true;
    return false;
}

/* Its procedure has a loop of its start or of its length, which no other hot loop accounts for. */
static bool seems_edited(const px_hot_loops *all, const px_hot_loop *hot) {
    const px_unit *unit = hot->unit;
    for (size_t i = 0; i < unit->loop_count; i++) {
        const px_loop *loop = &unit->loops[i];
        if (loop->procedure == (size_t)(hot->named - unit->procedures) &&
            (loop->line == hot->line || loop->end - loop->line == hot->end - hot->line) &&
            !is_joined(all, unit, loop))
            return true;
    }
    return false;
}

static bool speaks_of_another_version(const px_hot_loops *all, const px_hot_loop *hot) {
    if (is_vouched_for(all, hot))
        return false;
    return !spans_its_procedure(hot->named, hot) ||
           (!px_may_bring_code(hot->unit, hot->line) &&
            (seems_edited(all, hot) || !is_joined(all, hot->unit, NULL)));
}

/* For a loop that its procedure's source does not show. */
static void judge_misfit(px_build *build, const px_hot_loops *all, px_hot_loop *hot) {
    if (hot->match != PX_MATCH_NONE || !hot->named || !hot->written ||
        (px_is_cut_by(hot->unit, hot->named->last) &&
         px_is_cut_by(hot->unit, px_greater_known(hot->line, hot->end))))
        return;
    hot->match = speaks_of_another_version(all, hot) ? PX_MATCH_STALE : PX_MATCH_INLINED;
    if (hot->match == PX_MATCH_STALE && hot->sole && hot->unit->stale == PX_NONE)
        blame(build, hot->unit, hot);
}

static bool same_procedure(const px_hot_loop *a, const px_hot_loop *b) {
    size_t length = px_procedure_length(a->procedure);
    return length == px_procedure_length(b->procedure) && strncmp(a->procedure, b->procedure, length) == 0;
}

static bool overlap(const px_hot_loop *a, const px_hot_loop *b) {
    return (a->first == PX_NONE ? a->line : a->first) <= (b->last == PX_NONE ? b->end : b->last) &&
           (b->first == PX_NONE ? b->line : b->first) <= (a->last == PX_NONE ? a->end : a->last);
}

static bool is_from_elsewhere(const px_build *build, const px_hot_loop *hot, const px_unit *unit) {
    const char *suffix =
        hot->unit && hot->unit != unit ? strrchr(px_build_text(build, hot->unit->file), '.') : NULL;
    return hot->match == PX_MATCH_INLINED || (suffix && (suffix[1] == 'h' || suffix[1] == 'i'));
}

/* Lines alone can fit by chance. A procedure lies in one file, so most of its hot loops must be there, and
 * two procedures of one file share no lines. */
static bool is_borne_out(const px_build *build, const px_hot_loops *all, const px_hot_loop *hot) {
    size_t there = 0, elsewhere = 0;
    for (const px_hot_loop *other = all->items; other < all->items + all->count; other++) {
        bool found = other->line != PX_NONE && loop_with_its_lines(hot->unit, other);
        if (same_procedure(hot, other) && !is_from_elsewhere(build, other, hot->unit))
            there += found, elsewhere += !found;
        else if (found && overlap(hot, other) && other->match != PX_MATCH_PROCEDURE)
            return false;
    }
    return there > elsewhere;
}

static void withdraw_doubtful(const px_build *build, const px_hot_loops *all, px_hot_loop *hot) {
    if ((hot->loop || (hot->named && hot->match == PX_MATCH_INLINED)) && hot->unit->stale != PX_NONE)
        hot->match = PX_MATCH_STALE, hot->loop = NULL;
    else if (hot->match == PX_MATCH_LINES && !is_borne_out(build, all, hot))
        hot->match = PX_MATCH_AMBIGUOUS, hot->loop = NULL;
}

static void move_to_host(px_hot_loop *hot) {
    const px_loop *host = hot->loop ? px_unit_loop(hot->unit, hot->loop->host) : NULL;
    if (!host)
        return;
    hot->guest = hot->loop->line, hot->guests = 1;
    hot->loop = host, hot->line = host->line, hot->end = host->end;
}

/* Returns whether one of the first `count` has taken its samples. */
static bool count_with_host(px_hot_loop *items, size_t count, const px_hot_loop *hot) {
    for (px_hot_loop *other = items; hot->loop && other < items + count; other++) {
        if (other->loop != hot->loop || !(hot->guests || other->guests) || !same_procedure(hot, other))
            continue;
        other->guest = other->guests ? other->guest : hot->guest;
        other->end = hot->guests ? other->end : hot->end;
        other->guests += hot->guests, other->cost += hot->cost, other->percent += hot->percent;
        return true;
    }
    return false;
}

/* Keeps the order of those that cost the same. */
static void restore_order(px_hot_loops *all) {
    for (size_t i = 1; i < all->count; i++) {
        px_hot_loop hot = all->items[i];
        size_t at = i;
        for (; at && all->items[at - 1].cost < hot.cost; at--)
            all->items[at] = all->items[at - 1];
        all->items[at] = hot;
    }
}

static void gather_at_hosts(px_hot_loops *all) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        move_to_host(&all->items[i]);
        if (!count_with_host(all->items, kept, &all->items[i]))
            all->items[kept++] = all->items[i];
    }
    all->count = kept;
    restore_order(all);
}

proffx_status px_join_hot_loops(px_hot_loops *hot, px_build *build, const proffx_profile *profile,
                                proffx_error *error) {
    if (px_profile_samples(profile) && px_profile_samples(profile)->sampler != PX_BY_FIPP)
        return px_join_hot_lines(hot, build, profile, error);
    PX_TRY(read_hot_loops(hot, profile, error));
    for (size_t i = 0; i < hot->count; i++)
        if (hot->items[i].match == PX_MATCH_NONE && hot->items[i].line != PX_NONE)
            find_loop(build, &hot->items[i]);
    for (size_t i = 0; i < hot->count; i++)
        judge_misfit(build, hot, &hot->items[i]);
    for (size_t i = 0; i < hot->count; i++)
        withdraw_doubtful(build, hot, &hot->items[i]);
    gather_at_hosts(hot);
    return build->compiled.failed ? px_no_memory(error) : PROFFX_OK;
}

static void say_unit(px_buffer *text, const px_build *build, const px_unit *unit) {
    px_buffer_printf(text, "%s (in %s)", px_build_text(build, unit->file),
                     px_build_text(build, unit->listing));
}

static void say_ambiguity(px_buffer *text, const px_build *build, const px_hot_loop *hot) {
    px_buffer_put(text, hot->rival ? "Not joined: both " : "Not joined: ");
    say_unit(text, build, hot->unit);
    if (hot->rival) {
        px_buffer_put(text, " and ");
        say_unit(text, build, hot->rival);
    }
    px_buffer_put(text,
                  hot->rival
                      ? " have such a loop. Name only the listing of this procedure."
                      : " has a loop at this line, but the other hot loops suggest another file or version. "
                        "Give its listing or its source.");
}

static void say_absence(px_buffer *text, const px_build *build, const px_hot_loop *hot) {
    const px_unit *unit = hot->unit && hot->unit->cut ? hot->unit : NULL;
    for (size_t i = 0; !hot->unit && !unit && i < build->compiled.count; i++)
        unit = px_is_cut_by(&build->compiled.units[i], hot->line) ? &build->compiled.units[i] : NULL;
    px_buffer_put(text, "Not joined: no listing or message has this loop.");
    if (unit)
        px_buffer_printf(text, " It may be in the part of %s that is cut off.",
                         px_build_text(build, unit->listing));
}

static void say_guests(px_buffer *text, const px_hot_loop *hot) {
    px_buffer_printf(text, "Its samples include those of the loop at line %u", hot->guest);
    if (hot->guests > 1)
        px_buffer_printf(text, " and of %u more", hot->guests - 1);
    px_buffer_printf(text, ", which the compiler merged into it.%s", hot->match == PX_MATCH_LINES ? " " : "");
}

void px_say_match(px_buffer *text, const px_build *build, const px_hot_loop *hot) {
    if (hot->guests)
        say_guests(text, hot);
    if (hot->file && hot->match != PX_MATCH_STALE)
        px_say_match_of_lines(text, build, hot);
    else if (hot->match == PX_MATCH_AMBIGUOUS)
        say_ambiguity(text, build, hot);
    else if (hot->match == PX_MATCH_STALE && hot->unit->stale != PX_NONE)
        px_buffer_printf(text, "Not joined: %s does not fit this version of %s (see the warning).",
                         px_build_text(build, hot->unit->listing), px_build_text(build, hot->unit->file));
    else if (hot->match == PX_MATCH_STALE)
        px_buffer_put(
            text, "Not joined: the listings of this procedure have other lines, as if of another version.");
    else if (hot->match == PX_MATCH_INLINED && hot->named)
        px_buffer_put(text,
                      "Not joined: its procedure has no loop with these lines, so it seems to come from a "
                      "header, an INCLUDE, a macro or an inlined procedure.");
    else if (hot->match == PX_MATCH_INLINED)
        px_buffer_put(text, "Not joined: it lies outside its procedure's lines, as an inlined loop does.");
    else if (hot->match == PX_MATCH_LINES)
        px_buffer_put(text, "Joined by its lines alone, since no procedure is named there; the file's "
                            "listing or source would confirm it.");
    else if (hot->match == PX_MATCH_NONE)
        say_absence(text, build, hot);
}

void px_hot_loops_clear(px_hot_loops *hot) {
    proffx_table_free(hot->top);
    free(hot->items);
}
