/* Times alone prove nothing, since a disturbance changes them too, and neither do dates, since runs get
 * repeated. So each kind of evidence proposes a split of the runs, which stands if another kind agrees. Only
 * counts that contradict each other need no second witness. */
#include "profile/kinship.h"

#include "base/memory.h"
#include "base/number.h"
#include "profile/witnesses.h"

#include <math.h>
#include <string.h>

/* Factors between the nearest runs of two groups. One run alone is often disturbed by more than a group. */
#define TIME_STEP 1.1
#define LONE_TIME_STEP 1.25
#define COUNT_STEP 1.05
/* Of the longest region's time. Shorter regions are too noisy to testify. */
#define LEAST_WEIGHT 0.01
/* A pause is this many times the usual distance between runs; between the only two, this many seconds. */
enum { PAUSE_FACTOR = 5, LONE_PAUSE_SECONDS = 900 };

typedef struct split {
    bool side[PX_MAX_RUNS];
} split;

typedef struct inquiry {
    px_witnesses all;
    double dates[PX_MAX_RUNS];
    bool paused;
    split by_date;
    /* Of the region at hand. */
    const px_region *region;
    double seconds[PX_MAX_RUNS], calls[PX_MAX_RUNS], instructions[PX_MAX_RUNS];
} inquiry;

typedef struct evidence {
    double time, calls, instructions; /* the steps between the groups; 0 where they are too small */
    bool paused, contradicted;
    px_contradiction counts;
} evidence;

static int compare_reals(const void *a, const void *b) {
    return PX_ORDER(*(const double *)a, *(const double *)b);
}

/* Splits at the widest gap between neighbours, and returns it: 0 if there is none, or a value is missing.
 * `*usual` receives the median of the other gaps, or NaN. */
static double split_at_gap(const double *values, size_t count, split *out, double *usual) {
    double gaps[PX_MAX_RUNS], widest = 0, below = 0;
    for (size_t i = 0; i < count; i++)
        if (isnan(gaps[i] = values[i]))
            return 0;
    px_sort(gaps, count, sizeof *gaps, compare_reals);
    for (size_t i = 0; i + 1 < count; i++) {
        below = gaps[i + 1] - gaps[i] > widest ? gaps[i] : below;
        gaps[i] = gaps[i + 1] - gaps[i];
        widest = fmax(widest, gaps[i]);
    }
    for (size_t i = 0; i < count; i++)
        out->side[i] = values[i] <= below;
    px_sort(gaps, count - 1, sizeof *gaps, compare_reals);
    *usual = count > 2 ? gaps[(count - 3) / 2] : NAN;
    return widest;
}

static void begin(inquiry *state, const proffx_profile *profile, px_rows *const *rows) {
    double usual = NAN;
    px_witnesses_init(&state->all, profile, rows);
    px_witness_dates(&state->all, state->dates);
    double gap =
        state->all.count > 1 ? split_at_gap(state->dates, state->all.count, &state->by_date, &usual) : 0;
    state->paused = gap > (isnan(usual) ? LONE_PAUSE_SECONDS : PAUSE_FACTOR * fmax(usual, 1));
}

static const px_rows *first_rows(const inquiry *state) {
    return state->all.rows[state->all.runs[0]];
}

static double turn_to(inquiry *state, size_t region) {
    double longest = 0;
    state->region = &first_rows(state)->regions[region];
    px_witness_seconds(&state->all, state->region, state->seconds);
    px_witness_calls(&state->all, state->region, state->calls);
    px_witness_instructions(&state->all, state->region, state->instructions);
    for (size_t run = 0; run < state->all.count; run++)
        longest = fmax(longest, state->seconds[run]);
    return longest;
}

static double least_seconds(inquiry *state) {
    double longest = 0;
    for (size_t region = 0; region < first_rows(state)->region_count; region++)
        longest = fmax(longest, turn_to(state, region));
    return LEAST_WEIGHT * longest;
}

/* The factor between the nearest values of the two groups, if it passes `least`; else 0. */
static double step_between(const inquiry *state, const split *groups, const double *values, double least) {
    double low[2] = {NAN, NAN}, high[2] = {NAN, NAN};
    for (size_t run = 0; run < state->all.count; run++) {
        low[groups->side[run]] = fmin(low[groups->side[run]], values[run]);
        high[groups->side[run]] = fmax(high[groups->side[run]], values[run]);
    }
    double step = fmax(low[0] / high[1], low[1] / high[0]);
    return step > least && isfinite(step) ? step : 0;
}

static size_t count_agreeing(const inquiry *state, const split *a, const split *b) {
    size_t count = 0;
    for (size_t run = 0; run < state->all.count; run++)
        count += a->side[run] == b->side[run];
    return count;
}

static bool has_lone_run(const inquiry *state, const split *groups) {
    size_t size = count_agreeing(state, groups, &(split){0});
    return size == 1 || size + 1 == state->all.count;
}

/* A job that died leaves its first runs beside the last ones of the job before. */
static bool is_one_cut(const inquiry *state, const split *groups) {
    size_t cuts = 0;
    for (size_t run = 1; run < state->all.count; run++)
        cuts += groups->side[run] != groups->side[run - 1];
    return cuts == 1 && !has_lone_run(state, groups);
}

static evidence weigh(const inquiry *state, const split *groups) {
    evidence found = {.time = step_between(state, groups, state->seconds,
                                           has_lone_run(state, groups) ? LONE_TIME_STEP : TIME_STEP),
                      .calls = step_between(state, groups, state->calls, COUNT_STEP),
                      .instructions = step_between(state, groups, state->instructions, COUNT_STEP),
                      .paused = state->paused &&
                                count_agreeing(state, groups, &state->by_date) % state->all.count == 0};
    for (size_t next = 0;
         !found.contradicted && px_next_contradiction(&state->all, state->region, &next, &found.counts);)
        found.contradicted = groups->side[found.counts.part_run] != groups->side[found.counts.whole_run];
    return found;
}

/* Threads that wait for a disturbed one spin through instructions, so those count only with a clean cut. */
static bool convinces(const inquiry *state, const split *groups, const evidence *found) {
    bool other_code = found->instructions > 0 && found->time > LONE_TIME_STEP && is_one_cut(state, groups);
    return other_code || found->paused + (found->time > 0) + (found->calls > 0) + found->contradicted >= 2;
}

typedef enum proposal { BY_DATE, BY_TIME, BY_CALLS, BY_COUNTS, PROPOSAL_COUNT } proposal;

static bool propose(const inquiry *state, proposal how, split *groups) {
    double usual;
    px_contradiction counts;
    *groups = how == BY_DATE ? state->by_date : (split){0};
    if (how == BY_DATE)
        return state->paused;
    if (how != BY_COUNTS)
        return split_at_gap(how == BY_TIME ? state->seconds : state->calls, state->all.count, groups,
                            &usual) > 0;
    if (!px_next_contradiction(&state->all, state->region, &(size_t){0}, &counts))
        return false;
    return groups->side[counts.part_run] = true;
}

static void name_group(const inquiry *state, const split *groups, bool side, px_buffer *text) {
    uint32_t numbers[PX_MAX_RUNS];
    size_t count = 0;
    for (size_t run = 0; run < state->all.count; run++)
        if (groups->side[run] == side)
            numbers[count++] = state->all.profile->runs[state->all.runs[run]].number;
    px_buffer_put(text, count > 1 ? "runs " : "run ");
    px_buffer_ids(text, numbers, count, 20);
}

static void say_step(px_buffer *text, const char *what, double step) {
    if (step > 0)
        px_buffer_printf(text, "; %s differ by a factor of %s", what, px_rounded(step, 3).text);
}

static void say_evidence(const inquiry *state, const evidence *found, px_buffer *text) {
    px_buffer_printf(text, ". The evidence is in region '%.100s'", state->region->name);
    say_step(text, "times", found->time);
    say_step(text, "calls", found->calls);
    say_step(text, "instructions", found->instructions);
    if (found->contradicted)
        px_buffer_printf(text, "; %s exceeds %s, of which it is a part", found->counts.part,
                         found->counts.whole);
    if (found->paused)
        px_buffer_put(text, "; the groups were measured at separate times");
}

static void conclude(const inquiry *state, const split *groups, const evidence *found, bool *older,
                     px_buffer *text) {
    size_t first = state->all.count - 1;
    for (size_t run = first; run--;)
        first = state->dates[run] < state->dates[first] ? run : first;
    for (size_t run = 0; run < state->all.count; run++)
        older[state->all.runs[run]] = groups->side[run] == groups->side[first];
    name_group(state, groups, groups->side[0], text);
    px_buffer_put(text, " and ");
    name_group(state, groups, !groups->side[0], text);
    px_buffer_put(text, " seem to be of different builds or experiments, so figures that combine them are "
                        "not valid");
    say_evidence(state, found, text);
    px_buffer_put(text, ". Measure again into an empty folder, or name the files of one group");
}

void px_find_unlike_runs(const proffx_profile *profile, px_rows *const *rows, bool *older, px_buffer *text) {
    inquiry state;
    begin(&state, profile, rows);
    if (state.all.count < 2)
        return;
    double least = least_seconds(&state);
    for (proposal how = 0; how < PROPOSAL_COUNT; how++) {
        for (size_t region = 0; region < first_rows(&state)->region_count; region++) {
            split groups;
            if (turn_to(&state, region) < least || !propose(&state, how, &groups))
                continue;
            evidence found = weigh(&state, &groups);
            if (how == BY_COUNTS || convinces(&state, &groups, &found)) {
                conclude(&state, &groups, &found, older, text);
                return;
            }
        }
    }
}

bool px_kinship_in_doubt(const proffx_profile *profile, px_rows *const *rows) {
    inquiry state;
    begin(&state, profile, rows);
    if (state.all.count < 2)
        return false;
    double least = least_seconds(&state);
    for (size_t region = 0; region < first_rows(&state)->region_count; region++) {
        if (turn_to(&state, region) < least)
            continue;
        for (proposal how = BY_TIME; how < PROPOSAL_COUNT; how++) {
            split groups;
            if (propose(&state, how, &groups) &&
                (how == BY_COUNTS || step_between(&state, &groups, state.seconds, TIME_STEP) > 0 ||
                 step_between(&state, &groups, state.calls, COUNT_STEP) > 0))
                return true;
        }
    }
    return false;
}
