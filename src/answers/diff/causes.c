#include "answers/diff/causes.h"

#include "base/memory.h"
#include "diagnosis/mixture.h"
#include "table/parts_diff.h"

#include <math.h>
#include <string.h>

/* LOST and UNTRACED are of a cause that only the base, or only the new job, could be examined for. A
 * MOVED one's symptom stays, but is now another cause's. */
typedef enum fate { RESOLVED, REMAINS, NEW, MOVED, LOST, UNTRACED, FATES } fate;

static const struct {
    const char *change, *words;
} fates[FATES] = {[RESOLVED] = {"resolved", "Resolved"},
                  [REMAINS] = {"remains", "Remains"},
                  [NEW] = {"new", "New"},
                  [MOVED] = {NULL, "Now put down to other causes"},
                  [LOST] = {NULL, "The new job cannot show what became of"},
                  [UNTRACED] = {NULL, "Found now, and the base cannot show whether it is new"}};

typedef struct comparison {
    const px_diff *diff;
    size_t region;
    px_causes causes[PX_SIDES];
    bool doubtful[PX_SIDES]; /* that side's silence on a cause proves nothing */
    double slowdown;         /* the time of a new call over that of an old one */
    bool changed;            /* the work or the time did */
} comparison;

static proffx_status examine(comparison *state, size_t side, proffx_error *error) {
    const px_summary *summary = &state->diff->sides[side];
    size_t row = px_matched_row(&state->diff->matching, state->region, side);
    px_diagnosis diagnosis;
    PX_TRY(px_diagnose(summary, row, &diagnosis, NULL, error));
    PX_TRY(px_explain_region(&state->diff->playbook, summary, &diagnosis, &state->causes[side], error));
    state->doubtful[side] = diagnosis.accounting.basis == PX_IN_DOUBT || px_is_unsteady(summary, row);
    return PROFFX_OK;
}

/* Balance is not known from a few samples, nor where the ranks that left no file may be the uneven ones. */
static px_presence presence_of(const comparison *state, size_t side, size_t cause) {
    px_presence presence = state->causes[side].presence[cause];
    const px_summary *summary = &state->diff->sides[side];
    bool blind = state->doubtful[side] || (!state->diff->playbook.causes[cause].of_loops &&
                                           (px_lacks_ranks(summary) || px_has_few_samples(summary)));
    return blind && presence != PX_PRESENT ? PX_UNEXAMINED : presence;
}

static bool is_remnant(const comparison *state, double own, double other) {
    return !(own >= other * state->diff->changes.remnant / 100);
}

/* True if the cause has next to no share on that side. */
static bool is_free_of(const comparison *state, size_t side, size_t cause) {
    const px_causes *own = &state->causes[side], *other = &state->causes[PX_SIDES - 1 - side];
    if (own->presence[cause] != PX_FAINT)
        return own->presence[cause] == PX_REFUTED;
    return own->at_stake[cause] < state->diff->playbook.least_stake &&
           is_remnant(state, own->at_stake[cause], other->at_stake[cause]);
}

/* A wait that another cause has taken over is not gone. */
static bool is_taken_over(const comparison *state, size_t cause) {
    return !is_remnant(state, state->causes[PX_NEW].gross[cause], state->causes[PX_BASE].gross[cause]);
}

/* In a job that has become so slow, the same seconds would no longer stand out. */
static bool is_dwarfed(const comparison *state, size_t cause) {
    double stake = state->causes[PX_BASE].at_stake[cause];
    return state->slowdown > 1 && stake / state->slowdown < state->diff->playbook.least_stake;
}

/* Where nothing else changed, a cause that comes or goes has only crossed a threshold by chance, and is left
 * out: FATES. */
static fate fate_of(const comparison *state, size_t cause) {
    px_presence base = presence_of(state, PX_BASE, cause), changed = presence_of(state, PX_NEW, cause);
    if (base == PX_UNEXAMINED || changed == PX_UNEXAMINED)
        return base == PX_UNEXAMINED ? UNTRACED : LOST;
    if (!is_free_of(state, PX_BASE, cause) && !is_free_of(state, PX_NEW, cause))
        return REMAINS;
    if (!state->changed && state->diff->playbook.causes[cause].of_loops)
        return FATES;
    if (is_free_of(state, PX_BASE, cause))
        return NEW;
    return is_dwarfed(state, cause) ? LOST : is_taken_over(state, cause) ? MOVED : RESOLVED;
}

static void put_fate(const comparison *state, size_t index, fate outcome, proffx_table *part) {
    px_add_matched_row(&state->diff->matching, state->region, part);
    px_set_text(part, PX_FATES.cause, state->diff->playbook.causes[index].name);
    px_set_text(part, PX_FATES.change, fates[outcome].change);
    px_set_real(part, PX_FATES.base_at_stake, state->causes[PX_BASE].at_stake[index]);
    px_set_real(part, PX_FATES.new_at_stake, state->causes[PX_NEW].at_stake[index]);
}

/* The base's causes in their order, then those that only the new job has. Returns how many. */
static size_t list_causes(const comparison *state, size_t *list) {
    size_t count = 0;
    for (size_t side = PX_BASE; side < PX_SIDES; side++) {
        for (size_t i = 0; i < state->causes[side].count; i++) {
            const px_cause *cause = state->causes[side].ranked[i].rule->cause;
            size_t index = (size_t)(cause - state->diff->playbook.causes);
            if (px_strings_find(&state->diff->changes.no_causes, cause->name, strlen(cause->name)) ==
                    PX_NONE &&
                (side == PX_BASE || state->causes[PX_BASE].presence[index] != PX_PRESENT))
                list[count++] = index;
        }
    }
    return count;
}

static void say_wanted(const px_summary *summary, uint32_t runs, px_buffer *story) {
    px_buffer_put(story, runs ? "; that needs its " : "");
    px_name_missing_files(summary, runs, story);
}

static void tell(const comparison *state, fate outcome, proffx_table *part, px_buffer *story) {
    size_t list[PX_MOST_CAUSES], count = list_causes(state, list), told = 0;
    size_t silent = outcome == LOST ? PX_NEW : PX_BASE;
    uint32_t wanted = 0;
    for (size_t i = 0; i < count; i++) {
        const px_cause *cause = &state->diff->playbook.causes[list[i]];
        if (fate_of(state, list[i]) != outcome)
            continue;
        if (told++ == 0)
            px_buffer_printf(story, "%s%s", story->length ? " " : "", fates[outcome].words);
        px_buffer_printf(story, "%s \"%s\"", told > 1 ? "," : outcome == LOST ? "" : ":", cause->words);
        if (fates[outcome].change)
            put_fate(state, list[i], outcome, part);
        else
            wanted |= state->causes[silent].wanted[list[i]];
    }
    say_wanted(&state->diff->sides[silent], wanted, story);
    px_buffer_put(story, told ? "." : "");
}

static double slowdown_of(const px_diff *diff, size_t region, const px_timing *timing) {
    double more_calls = px_matched_cell(&diff->matching, region, PX_NEW, "calls") /
                        px_matched_cell(&diff->matching, region, PX_BASE, "calls");
    return timing->row.seconds[PX_NEW] / timing->row.seconds[PX_BASE] /
           (timing->unlike & PX_UNLIKE_CALLS ? more_calls : 1);
}

proffx_status px_compare_causes(const px_diff *diff, size_t region, const px_timing *timing,
                                bool work_changed, proffx_table *part, px_buffer *story,
                                proffx_error *error) {
    px_change time = timing->row.change;
    comparison state = {.diff = diff,
                        .region = region,
                        .slowdown = slowdown_of(diff, region, timing),
                        .changed = work_changed || time == PX_FASTER || time == PX_SLOWER};
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        PX_TRY(examine(&state, side, error));
    for (fate outcome = RESOLVED; outcome < FATES; outcome++)
        tell(&state, outcome, part, story);
    return PROFFX_OK;
}
