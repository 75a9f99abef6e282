/* A call tree, indented. */
#include "render/views/views.h"

#include "base/memory.h"
#include "render/tree.h"

#include <string.h>

enum { DEEPEST_INDENT = 40 };

static void put_call(px_buffer *text, const px_tree *calls, size_t row, int width) {
    px_buffer_printf(text, "%7s  %*llu  %*llu  ", px_tree_percent(calls, row).text, width,
                     (unsigned long long)calls->inclusive[row], width, (unsigned long long)calls->self[row]);
    px_buffer_repeat(text, "  ", PX_MIN(calls->depth[row], DEEPEST_INDENT));
    if (calls->depth[row] > DEEPEST_INDENT)
        px_buffer_printf(text, "<%llu> ", (unsigned long long)calls->depth[row]);
    px_buffer_printable(text, px_tree_name(calls, row));
}

void px_view_calls(px_doc *doc, const proffx_table *table) {
    px_tree calls = px_tree_of(table);
    px_buffer text = {0};
    int width = (int)PX_MAX(strlen(px_fixed((double)calls.total, 0).text), strlen("inclusive"));
    px_buffer_printf(&text, "percent  %*s  %*s  name", width, "inclusive", width, "self");
    px_doc_line(doc, (px_line){.stressed = true}, &text);
    for (size_t row = 0; row < calls.rows && px_out_drain(doc->out); row++) {
        put_call(&text, &calls, row, width);
        px_doc_line(doc, (px_line){0}, &text);
    }
}
