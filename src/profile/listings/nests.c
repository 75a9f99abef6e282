#include "profile/listings/nests.h"

/* The remarks on one loop. */
typedef struct group {
    px_remark *first, *end;
    const px_remark *verdict; /* the first on SIMD, or NULL */
    bool simd;
} group;

static bool is_verdict(const px_meaning *meaning) {
    return meaning && meaning->topic == PX_TOPIC_SIMD && meaning->outcome != PX_NOTED;
}

static group group_at(const px_build *build, const px_unit *unit, px_remark *first) {
    group found = {first, first, NULL, false};
    for (; found.end != unit->remarks + unit->remark_count && found.end->loop == first->loop; found.end++) {
        const px_meaning *meaning = px_meaning_of(build, found.end);
        found.verdict = !found.verdict && is_verdict(meaning) ? found.end : found.verdict;
        found.simd |= is_verdict(meaning) && meaning->outcome == PX_APPLIED;
    }
    return found;
}

/* An inner loop that was unrolled away has no verdict, and leaves the outer one the innermost. */
static const px_remark *next_verdict(const px_build *build, const px_unit *unit, const px_remark *from) {
    while (from != unit->remarks + unit->remark_count && !is_verdict(px_meaning_of(build, from)))
        from++;
    return from != unit->remarks + unit->remark_count && from->loop != PX_NONE ? from : NULL;
}

/* Without source text, a loop is known to hold the next if its reason lies there. One that starts just below
 * and a little further right may be inside it. */
static uint32_t meaning_beside(const px_build *build, const px_unit *unit, const px_remark *own,
                               const px_remark *next) {
    enum { NEAR_LINES = 2, NEAR_COLUMNS = 16 };
    uint32_t end = px_unit_loop(unit, own->loop)->end, reach = end == PX_NONE ? own->statement : end;
    if (reach != PX_NONE && next->loop <= reach)
        return build->glossary.outer;
    const px_meaning *meaning = px_meaning_of(build, own);
    bool near = next->loop - own->loop <= NEAR_LINES && next->column > own->column &&
                next->column - own->column <= NEAR_COLUMNS;
    return end == PX_NONE && own->statement == own->line && near && meaning->yields && meaning->cause
               ? build->glossary.perhaps_outer
               : own->meaning;
}

void px_discount_outer_loops(const px_build *build, px_unit *unit) {
    size_t kept = 0;
    for (px_remark *at = unit->remarks; at != unit->remarks + unit->remark_count;) {
        group own = group_at(build, unit, at);
        bool refused = unit->compiler == PX_GCC && own.verdict && at->loop != PX_NONE;
        const px_remark *next = refused ? next_verdict(build, unit, own.end) : NULL;
        for (; at != own.end; at++) {
            const px_meaning *meaning = px_meaning_of(build, at);
            if (own.simd && meaning && meaning->yields)
                continue;
            if (next && is_verdict(meaning) && meaning->outcome == PX_NOT_APPLIED)
                at->meaning = meaning_beside(build, unit, at, next);
            unit->remarks[kept++] = *at;
        }
    }
    unit->remark_count = kept;
}
