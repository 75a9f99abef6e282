#include "formats/listing/block.h"

#include "base/memory.h"
#include "formats/listing/words.h"

static uint32_t number_after(const char *text, const char *label) {
    const char *at = px_past(strstr(text, label), label);
    return at ? px_take_number(&at) : PX_NONE;
}

static void add_spills(px_loop *loop, uint32_t spills) {
    if (spills != PX_NONE)
        loop->spills = loop->spills == PX_NONE ? spills : PX_MIN(loop->spills + spills, INT32_MAX);
}

static bool reshapes(const char *text) {
    return px_past(text, "INTERCHANGED") || px_past(text, "FUSED") || px_past(text, "FISSION") ||
           px_past(text, "COLLAPSED");
}

void px_loop_block_read(px_loop *loop, const char *text) {
    text = px_past_blanks(text);
    loop->described |= px_past(text, "Loop-information") != NULL;
    loop->loose_end |= reshapes(text);
    if (px_past(text, "SIMD(")) {
        loop->scalar_mark = !strstr(text, "VL");
        loop->simd |= loop->scalar_mark ? PX_DONE_NO : PX_DONE_YES;
    } else if (px_past(text, "SOFTWARE PIPELINING")) {
        loop->pipelined = PX_DONE_YES;
        loop->trips = px_greater_known(loop->trips, number_after(text, "ITR:"));
    } else if (px_past(text, "FULL UNROLLING")) {
        loop->unrolled = PX_UNROLLED_FULLY;
    } else {
        add_spills(loop, number_after(text, ": SPILL"));
    }
}
