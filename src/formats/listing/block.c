#include "formats/listing/block.h"

#include "base/memory.h"
#include "formats/listing/words.h"

static uint32_t number_after(const char *text, const char *label) {
    const char *at = px_past(strstr(text, label), label);
    return at ? px_take_number(&at) : PX_NONE;
}

static void add_count(uint32_t *total, uint32_t count) {
    if (count != PX_NONE)
        *total = *total == PX_NONE ? count : PX_MIN(*total + count, INT32_MAX);
}

static void read_shape(px_loop *loop, const char *text) {
    loop->collapsed |= px_past(text, "COLLAPSED") != NULL;
    loop->dissolved |= loop->collapsed || px_past(text, "FUSED") || px_past(text, "SPLIT") ||
                       px_past(text, "PATTERN MATCHING");
    loop->loose_end |= loop->dissolved || px_past(text, "INTERCHANGED") || px_past(text, "FISSION");
}

static void read_verdict(px_loop *loop, const char *text) {
    if (px_past(text, "SIMD(")) {
        loop->scalar_mark = !strstr(text, "VL");
        loop->simd |= loop->scalar_mark ? PX_DONE_NO : PX_DONE_YES;
    } else if (px_past(text, "SOFTWARE PIPELINING")) {
        loop->pipelined = PX_DONE_YES;
        loop->trips = px_greater_known(loop->trips, number_after(text, "ITR:"));
    } else if (px_past(text, "FULL UNROLLING")) {
        loop->unrolled = PX_UNROLLED_FULLY;
    } else if (strstr(text, ": SPILL")) {
        add_count(&loop->spills, number_after(text, ": SPILL"));
        add_count(&loop->fills, number_after(text, " FILL"));
    }
}

/* FUSED(lines:3,7) */
static void read_fusions(px_compiled *compiled, px_unit *unit, const char *at) {
    uint32_t first = px_take_number(&at), other;
    while (first != PX_NONE && *at++ == ',' && (other = px_take_number(&at)) != PX_NONE)
        PX_APPEND(compiled, unit, fusion, ((px_fusion){first, other}));
}

void px_loop_block_read(px_compiled *compiled, px_unit *unit, px_loop *loop, const char *text) {
    text = px_past_blanks(text);
    loop->described |= px_past(text, "Loop-information") != NULL;
    unit->clang |= px_past(text, "SIMD(") && strstr(text, "Interleave");
    read_shape(loop, text);
    read_verdict(loop, text);
    const char *fused = px_past(text, "FUSED(lines:");
    if (fused)
        read_fusions(compiled, unit, fused);
}
