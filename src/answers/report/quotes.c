#include "answers/report/quotes.h"

#include "base/number.h"
#include "hotspots/describe.h"
#include "hotspots/sample_caveats.h"
#include "profile/listings/open.h"
#include "profile/listings/sources.h"
#include "profile/profile.h"
#include "query/ask/query.h"
#include "table/loops.h"

#include <math.h>
#include <string.h>

enum { MOST_QUOTES = 3 };

/* One region's. */
typedef struct quoting {
    px_quotes *quotes;
    const px_advising *about;
    proffx_table *advice, *techniques;
    size_t count; /* of the quotes so far */
} quoting;

static proffx_status choose_by_sources(px_quotes *quotes, const px_strings *sources, proffx_error *error) {
    PX_TRY(px_glossary_load(&quotes->build.glossary, error));
    PX_TRY(px_add_other_sources(&quotes->build, sources, error));
    if (!quotes->build.compiled.count)
        return px_fail_at(error, PROFFX_ERROR_INPUT, sources->items[0].text, 0,
                          "no source file of Fortran, C or C++ here");
    quotes->chosen = px_choose_by_sources(&quotes->build, quotes->chosen);
    return PROFFX_OK;
}

proffx_status px_quotes_open(px_quotes *quotes, const proffx_profile *profile, const proffx_query *query,
                             unsigned variant, proffx_error *error) {
    if (!query->listings.count)
        return query->sources.count ? choose_by_sources(quotes, &query->sources, error) : PROFFX_OK;
    quotes->loops = px_table_of(&PX_REGION_LOOPS.schema, variant);
    if (!quotes->loops)
        return px_no_memory(error);
    PX_TRY(px_build_open(&quotes->build, &query->listings, &query->sources, error));
    proffx_status status = px_join_hot_loops(&quotes->hot, &quotes->build, profile, error);
    if (status != PROFFX_OK && status != PROFFX_ERROR_LACKING)
        return status;
    const px_samples *samples = px_profile_samples(profile);
    if (samples && samples->sampler != PX_BY_FIPP)
        quotes->no_lines = px_remedies_of[samples->sampler].no_costs[PROFFX_BY_LINE];
    return quotes->hot.count ? PROFFX_OK : px_add_other_sources(&quotes->build, &query->sources, error);
}

static void add_row(const quoting *state, proffx_table *table) {
    px_add_region_row(table, state->about->summary->job, state->about->region);
}

/* Advice is printed as it is, so the users' names in it are made printable here. */
static void set_printable(proffx_table *advice, px_buffer *text) {
    px_buffer printable = {.failed = text->failed};
    px_buffer_printable(&printable, px_buffer_text(text));
    px_set_buffer(advice, PX_ADVICE.text, &printable);
    px_buffer_clear(text);
}

/* Takes the text. `obstacle` may be NULL. */
static void quote(quoting *state, px_buffer *text, const px_meaning *obstacle) {
    add_row(state, state->advice);
    px_set_text(state->advice, PX_ADVICE.rule, PX_QUOTE_RULE);
    set_printable(state->advice, text);
    px_set_text(state->advice, PX_ADVICE.cause, obstacle ? obstacle->cause : NULL);
    state->count++;
}

/* Adds the techniques for the loop just quoted. */
static void answer(const quoting *state, px_loop_site site) {
    const px_meaning *obstacle = px_obstacle_of(&state->quotes->build, site.unit, site.loop);
    px_audience audience = state->about->audience;
    audience.sites = &site, audience.count = 1;
    for (size_t i = 0; obstacle && obstacle->techniques[i]; i++) {
        const px_technique *technique = px_answer_to(&audience, state->about->book, obstacle, i);
        if (!technique)
            continue;
        add_row(state, state->techniques);
        px_set_text(state->techniques, PX_ANSWERS.cause, obstacle->cause);
        px_set_count(state->techniques, PX_ANSWERS.row, proffx_table_row_count(state->advice) - 1);
        px_set_technique(state->techniques, &audience, technique, obstacle->registers);
    }
}

static void say_verdict(px_buffer *text, const px_loop *loop) {
    static const char *const simd[] = {"", "SIMD", "not SIMD", "partly SIMD"};
    static const char *const pipelined[] = {"", "pipelined", "not pipelined", "partly pipelined"};
    px_buffer_printf(
        text, "%s%s%s%s", loop->simd || loop->pipelined ? " is " : " has no verdict from the compiler",
        simd[loop->simd], loop->simd && loop->pipelined ? " and " : "", pipelined[loop->pipelined]);
    if (loop->trips != PX_NONE)
        px_buffer_printf(text, " from %u trips", loop->trips);
    px_buffer_put(text, ".");
}

/* `hot` may be NULL. */
static void quote_loop(quoting *state, const px_unit *unit, const px_loop *loop, const px_hot_loop *hot) {
    const px_build *build = &state->quotes->build;
    px_buffer text = {0};
    px_buffer_printf(&text, "The loop at %s:%u", px_build_text(build, unit->file), loop->line);
    if (hot)
        px_buffer_printf(&text, ", with %s %% of the samples,", px_fixed(hot->percent, 1).text);
    say_verdict(&text, loop);
    px_say_reasons(&text, build, unit, loop);
    if (!unit->remark_count && (loop->simd != PX_DONE_YES || loop->pipelined != PX_DONE_YES))
        px_buffer_put(&text, unit->cut ? " The listing is cut short, so its messages may be lost."
                             : unit->compiler == PX_GCC
                                 ? " For the reason, build with -fopt-info-vec-optimized-missed."
                             : unit->clang ? " For the reason, add the remarks of '-Rpass-analysis=.*'."
                                           : " For the reason, add the messages of -Koptmsg=2.");
    if (hot && (hot->match == PX_MATCH_LINES || hot->guests)) {
        px_buffer_put(&text, " ");
        px_say_match(&text, build, hot);
    }
    quote(state, &text, px_obstacle_of(build, unit, loop));
    answer(state, (px_loop_site){unit, loop});
}

static void quote_unjoined(quoting *state, const px_hot_loop *hot) {
    px_buffer text = {0};
    px_buffer_printf(&text, "%s %u of %s has %s %% of the samples. ", hot->file ? "Line" : "The loop at line",
                     hot->line, hot->file ? hot->file : hot->procedure, px_fixed(hot->percent, 1).text);
    px_say_match(&text, &state->quotes->build, hot);
    quote(state, &text, NULL);
}

static bool has_obstacle(const quoting *state, const px_unit *unit, const px_loop *loop) {
    return px_obstacle_of(&state->quotes->build, unit, loop) != NULL;
}

/* The costliest loop, whatever its verdict, and the next ones that have an obstacle. */
static void quote_hot_loops(quoting *state) {
    const px_hot_loops *all = &state->quotes->hot;
    for (const px_hot_loop *hot = all->items; hot < all->items + all->count; hot++) {
        add_row(state, state->quotes->loops);
        px_set_hot_loop(state->quotes->loops, &state->quotes->build, hot);
        if (hot == all->items && !hot->loop && hot->line != PX_NONE)
            quote_unjoined(state, hot);
        else if (hot->loop && state->count < MOST_QUOTES &&
                 (hot == all->items || has_obstacle(state, hot->unit, hot->loop)))
            quote_loop(state, hot->unit, hot->loop, hot);
    }
}

static void list_loop(quoting *state, const px_unit *unit, const px_loop *loop) {
    add_row(state, state->quotes->loops);
    px_set_loop(state->quotes->loops, &state->quotes->build, unit, loop);
    if (state->count < MOST_QUOTES && has_obstacle(state, unit, loop))
        quote_loop(state, unit, loop, NULL);
}

static bool has_source_text(const px_build *build) {
    for (size_t i = 0; i < build->compiled.count; i++)
        if (build->compiled.units[i].row_count)
            return true;
    return false;
}

static void say_why_not(px_buffer *text, const px_build *build, px_region_code code) {
    px_buffer_put(text, "Its loops are not known: ");
    if (!has_source_text(build))
        px_buffer_put(
            text, "messages do not show where it starts; add --source with the folder that has its markers");
    else if (!code.unit)
        px_buffer_put(text, "no listing or source that was given has a marker with this name written out");
    else if (code.rival)
        px_buffer_printf(text, "both %s (in %s) and %s (in %s) start it",
                         px_build_text(build, code.unit->file), px_build_text(build, code.unit->listing),
                         px_build_text(build, code.rival->file), px_build_text(build, code.rival->listing));
    else if (code.unit->stale != PX_NONE)
        px_buffer_put(text, px_build_text(build, code.unit->stale));
    else if (px_next_stretch(&code))
        px_buffer_printf(text,
                         "the compiler's output has none between lines %u and %u of %s, nor in a procedure "
                         "called there whose name is unique",
                         code.start, code.stop, px_build_text(build, code.unit->file));
    else
        px_buffer_printf(text,
                         "its closing marker does not follow the opening one in the same procedure of %s",
                         px_build_text(build, code.unit->file));
    px_buffer_put(text, ". Samples of fipp or perf would show them, with 'proffx loops'.");
}

static void quote_region(quoting *state) {
    const px_loop_sites *sites = &state->quotes->sites;
    px_buffer text = {0};
    for (size_t i = 0; i < sites->count; i++)
        list_loop(state, sites->items[i].unit, sites->items[i].loop);
    for (size_t i = 0, count = state->count ? 0 : sites->count; i < count; i++)
        if (state->count < MOST_QUOTES && px_is_innermost(sites->items[i]))
            quote_loop(state, sites->items[i].unit, sites->items[i].loop, NULL);
    if (sites->count)
        return;
    if (state->quotes->no_lines)
        px_buffer_printf(&text, "Its loops are not known: %s.", state->quotes->no_lines);
    else
        say_why_not(&text, &state->quotes->build, state->quotes->code);
    quote(state, &text, NULL);
}

static void find_marked_loops(px_quotes *quotes, const proffx_table *job, size_t region) {
    double number = px_get_number(job, PX_REGION.region_number, region);
    quotes->code = px_find_region_code(&quotes->build, px_get_text(job, PX_REGION.region, region),
                                       number >= 0 && number < PX_NONE ? (uint32_t)number : PX_NONE);
    if (quotes->code.unit && !quotes->code.rival && quotes->code.unit->stale == PX_NONE)
        px_find_region_loops(&quotes->build, quotes->code, &quotes->sites);
}

static void find_loops(px_quotes *quotes, const px_advising *about) {
    quotes->sites.count = 0;
    for (size_t i = 0; i < quotes->hot.count; i++)
        if (quotes->hot.items[i].loop)
            px_loop_sites_add(&quotes->sites,
                              (px_loop_site){quotes->hot.items[i].unit, quotes->hot.items[i].loop});
    if (quotes->loops && !quotes->hot.count)
        find_marked_loops(quotes, about->summary->job, about->region);
}

void px_quotes_begin(px_quotes *quotes, px_advising *about, proffx_table *advice) {
    const px_messages *unoptimised = &quotes->build.compiled.unoptimised;
    px_buffer text = {0};
    find_loops(quotes, about);
    about->audience.sites = quotes->sites.items;
    about->audience.count = quotes->sites.count;
    if (!unoptimised->count)
        return;
    px_buffer_put(&text, unoptimised->items[0].text);
    quote(&(quoting){quotes, about, advice, NULL, 0}, &text, NULL);
}

void px_quote_compiler(px_quotes *quotes, const px_advising *about, proffx_table *advice,
                       proffx_table *techniques) {
    quoting state = {quotes, about, advice, techniques, .count = 0};
    if (quotes->loops)
        (quotes->hot.count ? quote_hot_loops : quote_region)(&state);
}

proffx_status px_quotes_attach(px_quotes *quotes, proffx_table *report, proffx_error *error) {
    if (!quotes->loops)
        return PROFFX_OK;
    px_table_warn_all(report, &quotes->build.compiled.unoptimised);
    px_table_warn_all(report, &quotes->build.warnings);
    px_table_add_part(report, quotes->loops);
    quotes->loops = NULL;
    return quotes->sites.failed ? px_no_memory(error) : PROFFX_OK;
}

void px_quotes_clear(px_quotes *quotes) {
    proffx_table_free(quotes->loops);
    free(quotes->sites.items);
    px_hot_loops_clear(&quotes->hot);
    px_build_clear(&quotes->build);
}
