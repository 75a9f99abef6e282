#include "profile/listings/hosts.h"

#include "formats/listing/words.h"

/* The next number that is no part of a name or of a byte written as \xNN; PX_NONE at the end. */
static uint32_t next_number(const char **at) {
    while (**at && !px_is_digit(**at))
        *at += px_past(*at, "\\x") && px_word_length(*at + 2) >= 2 ? 4 : PX_MAX(px_word_length(*at), 1);
    return px_take_number(at);
}

/* Without source text, a line is told from other numbers by having messages, or by coming later. */
static bool may_be_partner(const px_unit *unit, uint32_t line, uint32_t other) {
    return other != line && (px_unit_loop(unit, other) || (!unit->row_count && other > line));
}

static void read_fusion(px_build *build, px_unit *unit, const px_remark *remark) {
    const char *at = px_build_text(build, remark->text);
    size_t known = unit->fusion_count;
    for (uint32_t other; (other = next_number(&at)) != PX_NONE;)
        if (may_be_partner(unit, remark->line, other))
            PX_APPEND(&build->compiled, unit, fusion, ((px_fusion){remark->line, other}));
    if (unit->fusion_count == known)
        PX_APPEND(&build->compiled, unit, fusion, ((px_fusion){remark->line, PX_NONE}));
}

void px_find_fusions(px_build *build, px_unit *unit) {
    for (size_t i = 0; i < unit->remark_count; i++) {
        const px_meaning *meaning = px_meaning_of(build, &unit->remarks[i]);
        if (meaning && meaning->fuses)
            read_fusion(build, unit, &unit->remarks[i]);
    }
    for (size_t i = 0; !unit->row_count && i < unit->fusion_count; i++)
        if (unit->fusions[i].other != PX_NONE)
            PX_APPEND(&build->compiled, unit, loop, px_loop_at(unit->fusions[i].other));
    px_unit_order_loops(unit);
}

static bool is_silent(const px_loop *loop) {
    return !loop->simd && !loop->pipelined;
}

/* Where the compiler names no partner: the loop just above a silent one, or just below its host. */
static px_loop *neighbour_of(const px_unit *unit, px_loop *loop) {
    px_loop *other = loop + 1;
    if (loop->end == PX_NONE)
        return NULL;
    if (is_silent(loop))
        other = loop > unit->loops ? loop - 1 : loop;
    while (is_silent(loop) && other->parent != loop->parent && other->parent != PX_NONE)
        other = &unit->loops[other->parent];
    while (other > loop && other < unit->loops + unit->loop_count && other->line <= loop->end)
        other++;
    return other != loop && other < unit->loops + unit->loop_count && other->parent == loop->parent &&
                   other->procedure == loop->procedure &&
                   (is_silent(other) != is_silent(loop) || other->host != PX_NONE)
               ? other
               : NULL;
}

/* The host is the one that the compiler goes on to speak of, or else the first. */
static void fuse(const px_unit *unit, px_fusion fusion) {
    px_loop *a = px_unit_loop(unit, fusion.line);
    px_loop *b = a && fusion.other == PX_NONE ? neighbour_of(unit, a) : px_unit_loop(unit, fusion.other);
    if (!a || !b || a == b || (!is_silent(a) && !is_silent(b)))
        return;
    px_loop *guest = is_silent(a) && (!is_silent(b) || a > b) ? a : b, *host = guest == a ? b : a;
    if (guest->host == PX_NONE || !is_silent(host))
        guest->host = host->line;
    guest->dissolved = guest->loose_end = host->loose_end = true;
}

static void collapse(const px_unit *unit, px_loop *loop) {
    px_loop *host = loop;
    while (host->collapsed && is_silent(host) && host->parent != PX_NONE)
        host = &unit->loops[host->parent];
    if (host != loop && !is_silent(host) && (host->collapsed || (host->simd & PX_DONE_YES)))
        loop->host = host->line, host->loose_end = true;
}

/* A host that has one itself lies above its guest, and so is settled by now. */
static void find_last_host(const px_unit *unit, px_loop *loop) {
    const px_loop *host = px_unit_loop(unit, loop->host);
    if (host && host->host != PX_NONE)
        loop->host = host->host;
}

void px_find_hosts(px_unit *unit) {
    px_sort(unit->fusions, unit->fusion_count, sizeof *unit->fusions, px_compare_u32);
    for (size_t i = 0; i < unit->fusion_count; i++)
        fuse(unit, unit->fusions[i]);
    for (size_t i = 0; i < unit->loop_count; i++) {
        collapse(unit, &unit->loops[i]);
        find_last_host(unit, &unit->loops[i]);
    }
}
