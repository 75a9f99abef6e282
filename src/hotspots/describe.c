#include "hotspots/describe.h"

#include "profile/listings/options.h"
#include "table/loops.h"
#include "table/rows.h"

#include <math.h>
#include <string.h>

/* Keeps the search for repeats short, however many messages a loop has. */
enum { MOST_TOLD = 64 };

uint32_t px_remarks_end(const px_unit *unit, const px_loop *loop) {
    uint32_t end = loop->first_remark;
    while (end < unit->remark_count && unit->remarks[end].loop == loop->line)
        end++;
    return end;
}

static bool is_refusal(const px_meaning *meaning) {
    return meaning->outcome == PX_NOT_APPLIED && meaning->names != PX_NAMES_STATEMENT &&
           (meaning->topic == PX_TOPIC_SIMD || meaning->topic == PX_TOPIC_PIPELINE);
}

/* Of GCC's and LLVM's reasons, the one that stands first in its file. */
static bool says_more(const px_meaning *meaning, const px_meaning *other) {
    return meaning->topic != other->topic ? meaning->topic < other->topic
                                          : meaning->compiler != PX_FUJITSU && meaning < other;
}

const px_meaning *px_obstacle_of(const px_build *build, const px_unit *unit, const px_loop *loop) {
    const px_meaning *found = NULL;
    for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++) {
        const px_meaning *meaning = px_meaning_of(build, &unit->remarks[i]);
        if (meaning && is_refusal(meaning) && meaning->cause && (!found || says_more(meaning, found)))
            found = meaning;
    }
    return found;
}

/* Distinct texts, which are few. */
typedef struct told {
    const char *texts[MOST_TOLD];
    size_t count;
} told;

static bool is_new(told *known, const char *text) {
    for (size_t i = 0; i < known->count; i++)
        if (known->texts[i] == text)
            return false;
    if (known->count == MOST_TOLD)
        return false;
    known->texts[known->count++] = text;
    return true;
}

/* One weak reason is enough. */
static void say_reason(px_buffer *text, const px_build *build, const px_remark *remark, bool weak,
                       told *known) {
    const px_meaning *meaning = px_meaning_of(build, remark);
    const char *code = px_build_text(build, remark->code), *words = px_build_text(build, remark->text);
    const char *key = meaning && meaning->text ? meaning->text : meaning || *code == '-' ? words : code;
    if ((meaning && !is_refusal(meaning) && !meaning->told) || (meaning && meaning->weak) != weak ||
        (weak && known->count) || !is_new(known, key))
        return;
    px_buffer_put(text, text->length ? " " : "");
    if (meaning && meaning->text)
        px_buffer_put(text, meaning->text);
    else
        px_buffer_printf(text, "%s: \"%s\"", code, words);
    if (meaning && meaning->cause && remark->statement != PX_NONE && remark->statement > remark->line)
        px_buffer_printf(text, " See line %u.", remark->statement);
}

/* Fills without spills reload values that were put aside before the loop. */
static uint32_t pressure_of(const px_loop *loop) {
    return px_greater_known(loop->spills, loop->fills);
}

static void say_pressure(px_buffer *text, const px_loop *loop) {
    if (pressure_of(loop) == PX_NONE || !pressure_of(loop))
        return;
    px_buffer_printf(text, "%sIt is short of registers:", text->length ? " " : "");
    if (loop->spills != PX_NONE && loop->spills)
        px_buffer_printf(text, " %u spill%s to memory%s", loop->spills, loop->spills == 1 ? "" : "s",
                         loop->fills != PX_NONE && loop->fills ? "," : ".");
    if (loop->fills != PX_NONE && loop->fills)
        px_buffer_printf(text, " %u reload%s from memory.", loop->fills, loop->fills == 1 ? "" : "s");
}

static void say_host(px_buffer *text, const px_loop *loop) {
    if (loop->host != PX_NONE)
        px_buffer_printf(text, "%sIt was %s into the loop at line %u, and shares its verdict.",
                         text->length ? " " : "", loop->collapsed ? "collapsed" : "fused", loop->host);
    else if (loop->dissolved && !loop->simd && !loop->pipelined)
        px_buffer_printf(text, "%sIt was fused, collapsed, split or replaced, and has no verdict of its own.",
                         text->length ? " " : "");
}

/* For a row without source text whose messages all name a #pragma. */
static bool has_inferred_line(const px_unit *unit, const px_loop *loop) {
    uint32_t end = px_remarks_end(unit, loop), i = loop->first_remark;
    while (i < end && unit->remarks[i].skip)
        i++;
    return !unit->row_count && i == end && end > loop->first_remark;
}

void px_say_reasons(px_buffer *text, const px_build *build, const px_unit *unit, const px_loop *loop) {
    told known = {.count = 0};
    if (loop->simd != PX_DONE_YES && px_is_unoptimised(unit))
        px_buffer_printf(text, "%sThe file is compiled with -O0.", text->length ? " " : "");
    if (loop->simd == PX_DONE_PARTLY && unit->compiler != PX_FUJITSU)
        px_buffer_printf(text, "%sThe compiler made several copies, of which some are SIMD.",
                         text->length ? " " : "");
    for (int weak = 0; weak <= 1 && !known.count; weak++)
        for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++)
            say_reason(text, build, &unit->remarks[i], weak, &known);
    say_pressure(text, loop);
    say_host(text, loop);
    if (has_inferred_line(unit, loop))
        px_buffer_printf(
            text, "%sThe remarks name a #pragma above it, so it may start lower; --source settles that.",
            text->length ? " " : "");
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void set_codes(proffx_table *table, const px_build *build, const px_unit *unit, const px_loop *loop) {
    told codes = {.count = 0};
    px_buffer text = {0};
    for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++)
        is_new(&codes, px_build_text(build, unit->remarks[i].code));
    px_sort(codes.texts, codes.count, sizeof *codes.texts, compare_texts);
    for (size_t i = 0; i < codes.count; i++)
        px_buffer_printf(&text, "%s%s", i ? " " : "", codes.texts[i]);
    px_set_buffer(table, PX_LOOPS.codes, &text);
}

static void set_verdict(proffx_table *table, const px_loop *loop) {
    static const char *const words[] = {NULL, "yes", "no", "partly"};
    px_set_text(table, PX_LOOPS.simd, words[loop->simd]);
    px_set_text(table, PX_LOOPS.pipelined, words[loop->pipelined]);
    px_set_id(table, PX_LOOPS.least_trips, loop->trips);
    if (loop->unrolled == PX_UNROLLED_FULLY || loop->unrolled == PX_UNROLLED_SOMEHOW)
        px_set_text(table, PX_LOOPS.unrolled, loop->unrolled == PX_UNROLLED_FULLY ? "full" : "yes");
    else if (loop->unrolled)
        px_set_format(table, PX_LOOPS.unrolled, "%u", loop->unrolled);
    px_set_id(table, PX_LOOPS.spills, pressure_of(loop));
}

void px_set_loop(proffx_table *table, const px_build *build, const px_unit *unit, const px_loop *loop) {
    const px_meaning *obstacle = px_obstacle_of(build, unit, loop);
    px_buffer reason = {0};
    px_set_text(table, PX_LOOPS.file, px_build_text(build, unit->file));
    px_set_id(table, PX_LOOPS.line, loop->line);
    px_set_id(table, PX_LOOPS.end_line, loop->end);
    if (loop->procedure != PX_NONE)
        px_set_text(table, PX_LOOPS.procedure, px_build_text(build, unit->procedures[loop->procedure].name));
    else if (loop->program != PX_NONE)
        px_set_text(table, PX_LOOPS.procedure, px_build_text(build, loop->program));
    set_verdict(table, loop);
    px_set_text(table, PX_LOOPS.obstacle, obstacle ? obstacle->cause : NULL);
    set_codes(table, build, unit, loop);
    px_say_reasons(&reason, build, unit, loop);
    px_set_buffer(table, PX_LOOPS.reason, &reason);
}

void px_set_hot_loop(proffx_table *table, const px_build *build, const px_hot_loop *hot) {
    static const char *const matches[] = {"none", "procedure", "lines", "ambiguous", "stale", "inlined"};
    px_buffer note = {0};
    if (hot->loop)
        px_set_loop(table, build, hot->unit, hot->loop);
    else
        px_set_text(table, PX_LOOPS.file, hot->file);
    if (!hot->loop || hot->loop->procedure == PX_NONE)
        px_set_text(table, PX_LOOPS.procedure, hot->procedure);
    px_set_id(table, PX_LOOPS.line, hot->line);
    px_set_id(table, PX_LOOPS.end_line, hot->end);
    px_set_real(table, PX_LOOPS.cost, round(hot->cost));
    px_set_real(table, PX_LOOPS.percent, hot->percent);
    px_set_text(table, PX_LOOPS.match, matches[hot->match]);
    px_say_match(&note, build, hot);
    px_set_buffer(table, PX_LOOPS.note, &note);
}
