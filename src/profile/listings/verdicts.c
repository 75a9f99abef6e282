#include "profile/listings/verdicts.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* An unknown code may be about a loop unless it is a diagnostic, whose letter is i. */
static px_named named_by(const px_build *build, const px_remark *remark) {
    const px_meaning *meaning = px_meaning_of(build, remark);
    const char *code = px_build_text(build, remark->code);
    return meaning                                         ? meaning->names
           : *code != '-' && code[strlen(code) - 1] == 'i' ? PX_NAMES_STATEMENT
                                                           : PX_NAMES_BODY;
}

static bool calls_a_macro(const char *text) {
    for (const char *open = strchr(text, '('); open; open = strchr(open + 1, '('))
        if (open > text && open[-1] >= 'A' && open[-1] <= 'Z')
            return true;
    return false;
}

/* Loops also come from array statements, macros, directives and the end of a do-while. */
static bool may_hide_a_loop(const px_unit *unit, const char *text) {
    if (!unit->fortran)
        return calls_a_macro(text) || strstr(text, "#pragma") || strstr(text, "while") ||
               strstr(text, "goto");
    text += strspn(text, " \t");
    return *text == '!' ? text[1] == '$' : strpbrk(text, "=(&") != NULL;
}

static bool fits(const px_unit *unit, uint32_t line) {
    const px_source_row *row = px_unit_row(unit, line);
    return row && (px_unit_loop(unit, line) || may_hide_a_loop(unit, px_row_text(unit, row)));
}

uint32_t px_find_misfit(const px_build *build, const px_unit *messages, const px_unit *unit) {
    for (size_t i = 0; i < messages->remark_count; i++) {
        const px_remark *remark = &messages->remarks[i];
        const px_meaning *meaning = px_meaning_of(build, remark);
        if (meaning && meaning->topic != PX_TOPIC_OTHER && meaning->names == PX_NAMES_LOOP &&
            !fits(unit, remark->line))
            return remark->line;
    }
    return PX_NONE;
}

/* The old loops stay searchable while the new ones gather behind them. */
static void add_loops(px_build *build, px_unit *unit, px_named named) {
    size_t known = unit->loop_count;
    for (size_t i = 0; i < unit->remark_count; i++) {
        uint32_t line = unit->remarks[i].line;
        const px_unit before = {.loops = unit->loops, .loop_count = known};
        if (named_by(build, &unit->remarks[i]) == named &&
            !(named == PX_NAMES_LOOP ? px_unit_loop : px_unit_loop_around)(&before, line))
            PX_APPEND(&build->compiled, unit, loop, px_loop_at(line));
    }
    px_unit_order_loops(unit);
}

static int compare_by_loop(const void *a, const void *b) {
    const px_remark *x = a, *y = b;
    int order = PX_ORDER(px_pair(x->loop, x->line), px_pair(y->loop, y->line));
    return order ? order : PX_ORDER(px_pair(x->code, x->text), px_pair(y->code, y->text));
}

static void tie_remarks(px_unit *unit) {
    for (size_t i = 0; i < unit->remark_count; i++) {
        const px_loop *loop = px_unit_loop_around(unit, unit->remarks[i].line);
        unit->remarks[i].loop = loop ? loop->line : PX_NONE;
    }
    px_sort(unit->remarks, unit->remark_count, sizeof *unit->remarks, compare_by_loop);
}

static px_done done_by(const px_meaning *meaning) {
    if (meaning->outcome == PX_APPLIED)
        return meaning->partial ? PX_DONE_PARTLY : PX_DONE_YES;
    return meaning->outcome == PX_NOT_APPLIED ? PX_DONE_NO : PX_DONE_UNSAID;
}

static uint32_t unrolling_by(const px_meaning *meaning, uint32_t number) {
    if (meaning->number == PX_COUNTS_UNROLLING)
        return number == PX_NONE ? PX_UNROLLED_SOMEHOW : number;
    return meaning->full ? PX_UNROLLED_FULLY : PX_UNROLLED_UNSAID;
}

static void apply(px_loop *loop, const px_meaning *meaning, uint32_t number) {
    loop->loose_end |= meaning->reshapes;
    loop->unrolled = PX_MAX(loop->unrolled, unrolling_by(meaning, number));
    if (meaning->topic == PX_TOPIC_SIMD)
        loop->simd |= done_by(meaning);
    if (meaning->topic == PX_TOPIC_PIPELINE)
        loop->pipelined |= meaning->number == PX_COUNTS_TRIPS ? PX_DONE_YES : done_by(meaning);
    if (meaning->number == PX_COUNTS_TRIPS)
        loop->trips = px_greater_known(loop->trips, number);
}

static void apply_remarks(const px_build *build, px_unit *unit) {
    for (uint32_t i = 0; i < unit->remark_count && unit->remarks[i].loop != PX_NONE; i++) {
        px_loop *loop = px_unit_loop(unit, unit->remarks[i].loop);
        const px_meaning *meaning = px_meaning_of(build, &unit->remarks[i]);
        loop->first_remark = PX_MIN(loop->first_remark, i);
        if (meaning && meaning->names != PX_NAMES_STATEMENT)
            apply(loop, meaning, unit->remarks[i].number);
    }
}

/* A block lists all that was done, so what it leaves out was not; without one, the compiler is silent. */
static void apply_marks(const px_unit *unit, px_loop *loop) {
    const px_source_row *row = px_unit_row(unit, loop->line);
    if (row) {
        loop->simd |= loop->scalar_mark ? PX_DONE_UNSAID : row->simd;
        loop->unrolled = PX_MAX(loop->unrolled, row->unrolled);
    }
    loop->simd = loop->simd || !loop->described ? loop->simd : PX_DONE_NO;
    loop->pipelined = loop->pipelined || !loop->described ? loop->pipelined : PX_DONE_NO;
}

void px_settle_verdicts(px_build *build, px_unit *unit) {
    add_loops(build, unit, PX_NAMES_LOOP);
    add_loops(build, unit, PX_NAMES_BODY);
    tie_remarks(unit);
    apply_remarks(build, unit);
    for (size_t i = 0; i < unit->loop_count; i++)
        apply_marks(unit, &unit->loops[i]);
}
