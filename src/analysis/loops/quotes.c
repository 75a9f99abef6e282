#include "analysis/loops/quotes.h"

#include "analysis/loops/describe.h"
#include "analysis/loops/region.h"
#include "base/number.h"
#include "profile/listings/open.h"
#include "query/query.h"
#include "table/loops.h"

#include <math.h>
#include <string.h>

enum { MOST_QUOTES = 3 };

/* One region's. */
typedef struct quoting {
    px_quotes *quotes;
    const px_advising *about;
    proffx_table *advice, *techniques;
    const char *causes[MOST_QUOTES]; /* of the quotes so far */
    size_t count;
} quoting;

proffx_status px_quotes_open(px_quotes *quotes, const proffx_profile *profile, const proffx_query *query,
                             unsigned variant, proffx_error *error) {
    if (!query->listings.count)
        return query->sources.count
                   ? px_fail(error, PROFFX_ERROR_ARGUMENT, "--source is of use only with --listing")
                   : PROFFX_OK;
    quotes->loops = px_table_of(&PX_REGION_LOOPS.schema, variant);
    if (!quotes->loops)
        return px_no_memory(error);
    PX_TRY(px_build_open(&quotes->build, &query->listings, &query->sources, error));
    proffx_status status = px_join_hot_loops(&quotes->hot, &quotes->build, profile, error);
    return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
}

static void add_row(const quoting *state, proffx_table *table) {
    px_add_region_row(table, state->about->summary->job, state->about->region);
}

static bool is_answered(const quoting *state, const char *cause) {
    for (size_t i = 0; i < state->count; i++)
        if (state->causes[i] == cause)
            return true;
    return false;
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
    px_set_text(state->advice, PX_ADVICE.rule, "compiler");
    set_printable(state->advice, text);
    px_set_text(state->advice, PX_ADVICE.cause, obstacle ? obstacle->cause : NULL);
    for (size_t i = 0; obstacle && obstacle->techniques[i] && !is_answered(state, obstacle->cause); i++) {
        add_row(state, state->techniques);
        px_set_answer(state->techniques, state->about->book, state->about->summary->family, obstacle, i);
    }
    state->causes[state->count++] = obstacle ? obstacle->cause : NULL;
}

static void say_verdict(px_buffer *text, const px_loop *loop) {
    static const char *const simd[] = {"", "SIMD", "not SIMD", "partly SIMD"};
    static const char *const pipelined[] = {"", "pipelined", "not pipelined", "partly pipelined"};
    px_buffer_printf(
        text, "%s%s%s%s", loop->simd || loop->pipelined ? " is " : " has no verdict from the compiler",
        simd[loop->simd], loop->simd && loop->pipelined ? " and " : "", pipelined[loop->pipelined]);
    if (loop->trips != PX_NONE)
        px_buffer_printf(text, " from %u trips", loop->trips);
    if (loop->spills != PX_NONE && loop->spills)
        px_buffer_printf(text, ", with %u spill%s", loop->spills, loop->spills == 1 ? "" : "s");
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
        px_buffer_put(&text, " For the reason, add the messages of -Koptmsg=2.");
    if (hot && hot->match == PX_MATCH_LINES) {
        px_buffer_put(&text, " ");
        px_say_match(&text, build, hot);
    }
    quote(state, &text, px_obstacle_of(build, unit, loop));
}

static void quote_unjoined(quoting *state, const px_hot_loop *hot) {
    px_buffer text = {0};
    px_buffer_printf(&text, "The loop at line %u of %s has %s %% of the samples. ", hot->line, hot->procedure,
                     px_fixed(hot->percent, 1).text);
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

typedef void loop_fn(quoting *state, const px_unit *unit, const px_loop *loop);

static size_t each_loop(quoting *state, px_region_code code, loop_fn *take) {
    size_t count = 0;
    const px_loop *loops = code.unit->loops;
    for (size_t i = 0; px_next_stretch(&code);)
        for (; i < code.unit->loop_count && loops[i].line < code.stop; i++)
            if (loops[i].line > code.start && (loops[i].end == PX_NONE || loops[i].end <= code.stop))
                take(state, code.unit, &loops[i]), count++;
    return count;
}

static void list_loop(quoting *state, const px_unit *unit, const px_loop *loop) {
    add_row(state, state->quotes->loops);
    px_set_loop(state->quotes->loops, &state->quotes->build, unit, loop);
    if (state->count < MOST_QUOTES && has_obstacle(state, unit, loop))
        quote_loop(state, unit, loop, NULL);
}

static void quote_if_innermost(quoting *state, const px_unit *unit, const px_loop *loop) {
    size_t index = (size_t)(loop - unit->loops);
    if (state->count < MOST_QUOTES && (index + 1 == unit->loop_count || loop[1].parent != index))
        quote_loop(state, unit, loop, NULL);
}

static void say_why_not(px_buffer *text, const px_build *build, px_region_code code) {
    px_buffer_put(text, "Its loops are not known: ");
    if (!code.unit)
        px_buffer_put(text, "no listing or source has a fapp_start with this name written out");
    else if (code.rival)
        px_buffer_printf(text, "both %s (in %s) and %s (in %s) start it",
                         px_build_text(build, code.unit->file), px_build_text(build, code.unit->listing),
                         px_build_text(build, code.rival->file), px_build_text(build, code.rival->listing));
    else if (code.unit->stale != PX_NONE)
        px_buffer_put(text, px_build_text(build, code.unit->stale));
    else if (px_next_stretch(&code))
        px_buffer_printf(text, "none stands between lines %u and %u of %s, and calls are not followed",
                         code.start, code.stop, px_build_text(build, code.unit->file));
    else
        px_buffer_printf(text, "its fapp_stop does not follow its fapp_start in the same procedure of %s",
                         px_build_text(build, code.unit->file));
    px_buffer_put(text, ". A fipp report would show them, with 'proffx loops'.");
}

static void quote_region(quoting *state) {
    const proffx_table *job = state->about->summary->job;
    double number = px_get_number(job, PX_REGION.region_number, state->about->region);
    px_region_code code =
        px_find_region_code(&state->quotes->build, px_get_text(job, PX_REGION.region, state->about->region),
                            number >= 0 && number < PX_NONE ? (uint32_t)number : PX_NONE);
    px_buffer text = {0};
    if (!code.unit || code.rival || code.unit->stale != PX_NONE || !each_loop(state, code, list_loop)) {
        say_why_not(&text, &state->quotes->build, code);
        quote(state, &text, NULL);
    } else if (!state->count) {
        each_loop(state, code, quote_if_innermost);
    }
}

void px_quote_compiler(px_quotes *quotes, const px_advising *about, proffx_table *advice,
                       proffx_table *techniques) {
    quoting state = {quotes, about, advice, techniques, .count = 0};
    if (quotes->loops)
        (quotes->hot.count ? quote_hot_loops : quote_region)(&state);
}

void px_quotes_attach(px_quotes *quotes, proffx_table *report) {
    if (!quotes->loops)
        return;
    px_table_warn_all(report, &quotes->build.warnings);
    px_table_add_part(report, quotes->loops);
    quotes->loops = NULL;
}

void px_quotes_clear(px_quotes *quotes) {
    proffx_table_free(quotes->loops);
    px_hot_loops_clear(&quotes->hot);
    px_build_clear(&quotes->build);
}
