#include "diagnosis/techniques.h"

#include "hotspots/describe.h"
#include "hotspots/region.h"

#include <math.h>
#include <string.h>

enum { MOST_TECHNIQUES = 32 };

typedef struct ranking {
    const px_advising *about;
    px_found found;
    proffx_table *part;
    px_facts facts; /* the region's, with the rule's stake and what the listings say */
    const px_technique *listed[MOST_TECHNIQUES];
    size_t count;
} ranking;

static void state_listed_facts(const px_audience *audience, px_facts *facts) {
    double unpipelined = NAN, trips = NAN;
    for (const px_loop_site *site = audience->sites; site < audience->sites + audience->count; site++) {
        if (px_is_innermost(*site))
            unpipelined = fmax(unpipelined, 0) + (site->loop->pipelined != PX_DONE_YES);
        if (site->loop->trips != PX_NONE)
            trips = fmax(trips, site->loop->trips);
    }
    px_facts_count(facts, "unpipelined_loops", unpipelined);
    px_facts_count(facts, "pipeline_trips", trips);
}

/* One that a missing run could show to be in use is not offered. */
static bool is_of_use(const ranking *state, const px_technique *technique) {
    px_known use = px_rule_verdict(&technique->use, &state->facts);
    for (size_t i = 0; i < state->count; i++)
        if (state->listed[i] == technique)
            return false;
    return state->count < MOST_TECHNIQUES && use.value != 0 && !use.wanted &&
           px_is_worth_trying(&state->about->audience, technique);
}

/* Takes the evidence. `registers` is as in px_meaning. */
static void add(ranking *state, const px_technique *technique, px_buffer *evidence, const char *registers) {
    state->listed[state->count++] = technique;
    px_add_region_row(state->part, state->about->summary->job, state->about->region);
    px_set_text(state->part, PX_TECHNIQUES.cause, state->found.rule->cause->name);
    px_set_technique(state->part, &state->about->audience, technique, registers);
    px_set_buffer(state->part, PX_TECHNIQUES.evidence, evidence);
    if (technique->most_saving.program.count)
        px_set_real(state->part, PX_TECHNIQUES.most_saving,
                    px_evaluate(&technique->most_saving, &state->facts).value);
}

static void add_answers(ranking *state, px_loop_site site) {
    const px_build *build = state->about->audience.build;
    const px_meaning *obstacle = px_obstacle_of(build, site.unit, site.loop);
    if (!obstacle || obstacle->topic != state->found.rule->cause->obstacles)
        return;
    for (size_t i = 0; obstacle->techniques[i]; i++) {
        const px_technique *technique = px_find_technique(state->about->book, obstacle->techniques[i]);
        px_buffer evidence = {0};
        if (!technique || !is_of_use(state, technique))
            continue;
        px_buffer_put(&evidence, "The compiler on ");
        px_buffer_printable(&evidence, px_build_text(build, site.unit->file));
        px_buffer_printf(&evidence, ":%u. %s", site.loop->line, obstacle->text ? obstacle->text : "");
        add(state, technique, &evidence, obstacle->registers);
    }
}

static bool holds(const ranking *state, const px_clue *clue) {
    return clue && px_suits_family(clue->family, state->about->summary->family) &&
           px_rule_holds(&clue->signs, &state->facts);
}

static void add_backed(ranking *state, const px_trials *trials) {
    for (const px_trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        px_buffer evidence = {0};
        if (!holds(state, trial->clue) || !is_of_use(state, trial->technique))
            continue;
        px_rule_text(&trial->clue->signs, &state->facts, &evidence);
        add(state, trial->technique, &evidence, NULL);
    }
}

static void add_unbacked(ranking *state, const px_trials *trials, unsigned risk) {
    for (const px_trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        if (!trial->clue && trial->technique->risk == risk && is_of_use(state, trial->technique))
            add(state, trial->technique, &(px_buffer){0}, NULL);
}

void px_add_techniques(const px_advising *about, px_found found, proffx_table *part) {
    if (found.rule->verdict == PX_AT_LIMIT || found.undecided)
        return;
    ranking state = {.about = about, .found = found, .part = part, .facts = about->causes->facts};
    px_facts_set(&state.facts, "stake", found.stake);
    state_listed_facts(&about->audience, &state.facts);
    for (size_t i = 0; i < about->audience.count; i++)
        add_answers(&state, about->audience.sites[i]);
    add_backed(&state, &found.rule->trials);
    add_backed(&state, &found.rule->cause->trials);
    for (unsigned risk = 0; px_risk_names[risk]; risk++) {
        add_unbacked(&state, &found.rule->trials, risk);
        add_unbacked(&state, &found.rule->cause->trials, risk);
    }
}
