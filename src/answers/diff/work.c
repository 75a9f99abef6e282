#include "answers/diff/work.h"

#include "base/memory.h"
#include "base/number.h"
#include "summary/own_counts.h"
#include "table/parts_diff.h"

#include <math.h>
#include <string.h>

/* A sentence with more is not read; the part has them all. */
enum { MOST_TOLD = 5 };

typedef struct move {
    const px_sign *sign;
    double values[PX_SIDES];
} move;

typedef struct comparison {
    const px_diff *diff;
    size_t region;
    unsigned unlike;
    bool by_thread;
    move told[MOST_TOLD];
    size_t told_count, compared_counts;
} comparison;

static double figure(const comparison *state, size_t side, const char *name) {
    size_t row = px_matched_row(&state->diff->matching, state->region, side);
    return px_cell(px_steady_figures(&state->diff->sides[side], row), name, row);
}

static bool is_per_call(const comparison *state, const px_sign *sign) {
    return !sign->unit && state->unlike & PX_UNLIKE_CALLS;
}

static double value_of(const comparison *state, size_t side, const px_sign *sign) {
    if (sign->unit ? sign->timed && state->unlike & PX_UNLIKE_UNSTEADY
                   : px_lacks_ranks(&state->diff->sides[side]))
        return NAN;
    px_pairing pair = px_diff_pairing(state->diff, state->region);
    double value = sign->unit ? figure(state, side, sign->metric)
                              : px_paired_total(&pair, (int)side, sign->metric, sign->rate);
    return value < 0 ? NAN : value / (is_per_call(state, sign) ? figure(state, side, "calls") : 1);
}

/* A count may come from nothing or go to nothing, while a part of nothing is noise. */
static bool matters(const comparison *state, const px_sign *sign) {
    size_t slight = 0;
    for (size_t side = PX_BASE; sign->guard && side < PX_SIDES; side++)
        slight += figure(state, side, sign->guard) < sign->least;
    return slight < (sign->unit ? 1 : PX_SIDES);
}

static bool has_moved(const comparison *state, const move *item) {
    double low = fmin(item->values[PX_BASE], item->values[PX_NEW]),
           high = fmax(item->values[PX_BASE], item->values[PX_NEW]);
    return item->sign->unit ? high - low >= item->sign->points
                            : high > low * (1 + state->diff->changes.least_growth / 100);
}

/* What the counts are of, by whether the calls differ and whether the jobs pair by thread. */
typedef struct basis {
    const char *unit, *opening, *owner;
} basis;

static const basis *basis_of(const comparison *state) {
    static const basis bases[2][2] = {
        {{"", "In the new job, ", ""}, {"per thread", "In each thread, ", " of a thread"}},
        {{"per call", "In each call, ", " of a call"},
         {"per call and thread", "In each call and thread, ", " of a thread in a call"}}};
    return &bases[(state->unlike & PX_UNLIKE_CALLS) != 0][state->by_thread];
}

static void put_move(const comparison *state, const move *item, proffx_table *part) {
    px_add_matched_row(&state->diff->matching, state->region, part);
    px_set_text(part, PX_MOVED.name, item->sign->metric);
    px_set_real(part, PX_MOVED.base, item->values[PX_BASE]);
    px_set_real(part, PX_MOVED.new, item->values[PX_NEW]);
    px_set_text(part, PX_MOVED.unit, item->sign->unit ? item->sign->unit : basis_of(state)->unit);
}

static void compare_sign(comparison *state, const px_sign *sign, proffx_table *part) {
    move item = {sign, {value_of(state, PX_BASE, sign), value_of(state, PX_NEW, sign)}};
    if (!isfinite(item.values[PX_BASE] + item.values[PX_NEW]) || !matters(state, sign))
        return;
    state->compared_counts += !sign->unit;
    if (!has_moved(state, &item))
        return;
    put_move(state, &item, part);
    if (!sign->timed && state->told_count < MOST_TOLD)
        state->told[state->told_count++] = item;
}

static bool fell(const move *item) {
    return item->values[PX_NEW] < item->values[PX_BASE];
}

static void say_amount(const move *item, px_buffer *story) {
    double base = item->values[PX_BASE], changed = item->values[PX_NEW],
           factor = fell(item) ? base / changed : changed / base;
    if (item->sign->unit)
        px_buffer_printf(story, "from %s to %s %%", px_fixed(base, 0).text, px_fixed(changed, 0).text);
    else if (isinf(factor))
        px_buffer_put(story, fell(item) ? "to none" : "from none");
    else if (fell(item) && fabs(changed / base - 0.5) < 0.025)
        px_buffer_put(story, "by half");
    else if (factor >= 2)
        px_buffer_printf(story, "%s-fold", px_fixed(factor, factor < 10).text);
    else
        px_buffer_printf(story, "by %s %%", px_fixed(100 * fabs(changed / base - 1), 0).text);
}

/* "instructions fell 3.8-fold and flop by half", for all that went the way of the first. */
static void say_direction(const comparison *state, const move *first, px_buffer *story) {
    const move *end = state->told + state->told_count, *last = first;
    for (const move *item = first; item < end; item++)
        last = fell(item) == fell(first) ? item : last;
    for (const move *item = first; item < end; item++) {
        if (fell(item) != fell(first))
            continue;
        px_buffer_put(story, item == first ? "" : item == last ? " and " : ", ");
        px_buffer_printf(story, "%s %s", item->sign->words,
                         item != first ? ""
                         : fell(item)  ? "fell "
                                       : "rose ");
        say_amount(item, story);
    }
}

static void say_moves(const comparison *state, px_buffer *story) {
    const move *other = state->told, *end = state->told + state->told_count;
    px_buffer_put(story, basis_of(state)->opening);
    say_direction(state, state->told, story);
    while (other < end && fell(other) == fell(state->told))
        other++;
    if (other < end) {
        px_buffer_put(story, "; ");
        say_direction(state, other, story);
    }
    px_buffer_put(story, ".");
}

static bool is_a_sign(const comparison *state, const char *name) {
    for (size_t i = 0; i < state->diff->changes.sign_count; i++)
        if (strcmp(state->diff->changes.signs[i].metric, name) == 0)
            return true;
    return false;
}

/* Whoever chose the events wants to see each, moved or not. */
static void put_own_counts(const comparison *state, proffx_table *part) {
    const px_diff *diff = state->diff;
    const proffx_table *own = diff->sides[PX_BASE].own_counts;
    for (size_t i = proffx_table_key_count(own); i < proffx_table_column_count(own); i++) {
        move item = {.sign = &(px_sign){.metric = own->columns[i].name, .unit = own->columns[i].unit}};
        for (size_t side = PX_BASE; side < PX_SIDES; side++)
            item.values[side] = px_own_count(
                &diff->sides[side], proffx_table_find_column(diff->sides[side].own_counts, item.sign->metric),
                px_matched_row(&diff->matching, state->region, side));
        if (isfinite(item.values[PX_BASE] + item.values[PX_NEW]) && !is_a_sign(state, item.sign->metric))
            put_move(state, &item, part);
    }
}

bool px_compare_work(const px_diff *diff, size_t region, const px_timing *timing, proffx_table *part,
                     px_buffer *story) {
    px_pairing pair = px_diff_pairing(diff, region);
    comparison state = {
        .diff = diff, .region = region, .unlike = timing->unlike, .by_thread = px_pairs_by_thread(&pair)};
    for (size_t i = 0; i < diff->changes.sign_count; i++)
        compare_sign(&state, &diff->changes.signs[i], part);
    put_own_counts(&state, part);
    if (state.told_count)
        say_moves(&state, story);
    else if (state.compared_counts)
        px_buffer_printf(story, "The work%s is about the same, as far as both jobs count it.",
                         basis_of(&state)->owner);
    return state.told_count > 0;
}
