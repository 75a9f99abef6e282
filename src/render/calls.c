#include "render/output.h"

void px_calls_text(px_out *out, const proffx_table *table) {
    px_text_table(out, table);
}

void px_calls_folded(px_out *out, const proffx_table *table) {
    px_text_table(out, table);
}

void px_calls_svg(px_out *out, const proffx_table *table, bool standalone) {
    (void)standalone;
    px_text_table(out, table);
}
