#include "profile/listings/verdicts.h"

#include "base/memory.h"
#include "base/text.h"
#include "profile/listings/directives.h"
#include "profile/listings/hosts.h"
#include "profile/listings/nests.h"

#include <string.h>

/* An unknown code may be about a loop unless it is a diagnostic, whose letter is i. GCC has one code for all
 * its passes. */
static px_named named_by(const px_build *build, const px_remark *remark) {
    const px_meaning *meaning = px_meaning_of(build, remark);
    if (meaning)
        return meaning->names;
    const char *code = px_build_text(build, remark->code), *text = px_build_text(build, remark->text);
    bool other = px_text_starts(code, "-fopt-info")
                     ? !px_text_contains(text, "loop") && !px_text_contains(text, "vector")
                     : *code != '-' && code[strlen(code) - 1] == 'i';
    return other ? PX_NAMES_STATEMENT : PX_NAMES_BODY;
}

static bool fits(const px_unit *unit, uint32_t line) {
    return px_is_cut_by(unit, line) || px_unit_loop(unit, line) || px_may_hide_a_loop(unit, line);
}

/* GCC names a loop by its exit, which may lie in an inlined procedure. So only most of its verdicts must fit.
 */
uint32_t px_find_misfit(const px_build *build, const px_unit *messages, const px_unit *unit) {
    size_t verdicts = 0, misfits = 0;
    uint32_t first = PX_NONE;
    for (size_t i = 0; i < messages->remark_count; i++) {
        const px_remark *remark = &messages->remarks[i];
        const px_meaning *meaning = px_meaning_of(build, remark);
        if (!meaning || meaning->topic == PX_TOPIC_OTHER)
            continue;
        if (meaning->names == PX_NAMES_LOOP && !fits(unit, remark->line))
            return remark->line;
        verdicts++;
        if (meaning->compiler == PX_GCC && !px_unit_loop_around(unit, remark->line) &&
            !fits(unit, remark->line))
            first = misfits++ ? first : remark->line;
    }
    return 2 * misfits > verdicts ? first : PX_NONE;
}

static void take_marks(px_loop *loop, const px_source_row *row) {
    if (!row)
        return;
    loop->simd |= loop->scalar_mark ? PX_DONE_UNSAID : row->simd;
    loop->unrolled = PX_MAX(loop->unrolled, row->unrolled);
}

/* What is said of a directive is said of the loop below it. Without source text that is the next line. */
static void leave_directives(px_unit *unit) {
    for (size_t i = 0; i < unit->remark_count; i++) {
        px_remark *remark = &unit->remarks[i];
        remark->line = unit->row_count ? px_line_of_loop(unit, remark->line) : remark->line + remark->skip;
    }
    for (size_t i = 0; i < unit->loop_count; i++) {
        px_loop *loop = &unit->loops[i];
        uint32_t line = px_line_of_loop(unit, loop->line);
        if (line != loop->line)
            take_marks(loop, px_unit_row(unit, loop->line));
        loop->line = line;
    }
    px_unit_order_loops(unit);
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
    order = order ? order : PX_ORDER(px_pair(x->code, x->meaning), px_pair(y->code, y->meaning));
    return order ? order : PX_ORDER(px_pair(x->statement, x->text), px_pair(y->statement, y->text));
}

static bool is_spoken_of(const px_unit *unit, const px_loop *loop) {
    const px_source_row *row = px_unit_row(unit, loop->line);
    return loop->described || loop->first_remark != PX_NONE || (row && (row->simd || row->unrolled));
}

/* Loops in the branches of an #if can share a body. It is of the one that was compiled. */
static const px_loop *loop_of(const px_unit *unit, uint32_t line) {
    const px_loop *inner = px_unit_loop_around(unit, line);
    for (const px_loop *loop = inner;
         loop && loop->settings && loop->parent != PX_NONE && !is_spoken_of(unit, inner);) {
        loop = &unit->loops[loop->parent];
        if (loop->settings && !(loop->settings & inner->settings) && is_spoken_of(unit, loop))
            return loop;
    }
    return inner;
}

static void tie_remarks(px_unit *unit) {
    for (size_t i = 0; i < unit->remark_count; i++) {
        px_loop *loop = px_unit_loop(unit, unit->remarks[i].line);
        if (loop)
            loop->first_remark =
                (uint32_t)unit->remark_count; /* past any; it is lowered once they are sorted */
    }
    for (size_t i = 0; i < unit->remark_count; i++) {
        const px_loop *loop = loop_of(unit, unit->remarks[i].line);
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
    loop->collapsed |= meaning->collapses;
    loop->dissolved |= meaning->collapses || meaning->fuses || meaning->replaces;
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
        loop->program = PX_MIN(loop->program, unit->remarks[i].program);
        loop->loose_end |= unit->remarks[i].pieces > 0;
        if (meaning && meaning->names != PX_NAMES_STATEMENT)
            apply(loop, meaning, unit->remarks[i].number);
    }
}

/* Clang mode tells of every piece that it succeeds with, so it has failed with the others. */
static px_done done_to_other_pieces(const px_build *build, const px_unit *unit, const px_loop *loop,
                                    px_topic topic) {
    uint64_t done = 0, all = 0;
    for (size_t i = loop->first_remark; i < unit->remark_count && unit->remarks[i].loop == loop->line; i++) {
        const px_remark *remark = &unit->remarks[i];
        const px_meaning *meaning =
            remark->pieces && remark->pieces < 64 ? px_meaning_of(build, remark) : NULL;
        if (meaning && meaning->topic == topic && meaning->outcome == PX_APPLIED)
            done |= UINT64_C(1) << ((remark->piece - 1) % 64), all |= (UINT64_C(1) << remark->pieces) - 1;
    }
    return all & ~done ? PX_DONE_NO : PX_DONE_UNSAID;
}

static bool is_collapsed_inner(const px_unit *unit, const px_loop *loop) {
    size_t index = (size_t)(loop - unit->loops);
    return loop->collapsed && loop->parent != PX_NONE &&
           (index + 1 == unit->loop_count || loop[1].parent != index);
}

/* A block lists all that was done, so what it leaves out was not, unless the loop is no more. */
static void conclude(const px_build *build, const px_unit *unit, px_loop *loop) {
    bool gone = (loop->dissolved || loop->unrolled == PX_UNROLLED_FULLY) && !loop->simd && !loop->pipelined;
    loop->simd |= done_to_other_pieces(build, unit, loop, PX_TOPIC_SIMD);
    loop->pipelined |= done_to_other_pieces(build, unit, loop, PX_TOPIC_PIPELINE);
    take_marks(loop, px_unit_row(unit, loop->line));
    if (!loop->described || gone)
        return;
    loop->simd = loop->simd ? loop->simd : PX_DONE_NO;
    loop->pipelined = loop->pipelined || is_collapsed_inner(unit, loop) ? loop->pipelined : PX_DONE_NO;
}

static void follow_host(const px_unit *unit, px_loop *loop) {
    const px_loop *host = px_unit_loop(unit, loop->host);
    if (host)
        loop->simd = host->simd, loop->pipelined = host->pipelined, loop->trips = host->trips;
}

void px_settle_verdicts(px_build *build, px_unit *unit) {
    leave_directives(unit);
    add_loops(build, unit, PX_NAMES_LOOP);
    add_loops(build, unit, PX_NAMES_BODY);
    px_find_fusions(build, unit);
    tie_remarks(unit);
    px_discount_outer_loops(build, unit);
    apply_remarks(build, unit);
    px_find_hosts(unit);
    for (size_t i = 0; i < unit->loop_count; i++)
        conclude(build, unit, &unit->loops[i]);
    for (size_t i = 0; i < unit->loop_count; i++)
        follow_host(unit, &unit->loops[i]);
    px_unit_trim(unit);
}
