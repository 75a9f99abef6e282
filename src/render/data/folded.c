/* A call tree as folded stacks, which flame graph tools read. */
#include "render/data/forms.h"

#include "base/memory.h"
#include "render/tree.h"

/* The format has no way to quote its separator. */
static void push_frame(px_buffer *stack, const char *name) {
    size_t start = stack->length;
    px_buffer_printable(stack, name);
    for (size_t i = start; i < stack->length; i++)
        if (stack->bytes[i] == ';')
            stack->bytes[i] = ':';
}

void px_folded_calls(px_out *out, const proffx_table *table) {
    px_tree calls = px_tree_of(table);
    size_t *ends = px_zeroed(calls.deepest + 1, sizeof *ends);
    px_buffer stack = {0};
    for (size_t row = 0; ends && row < calls.rows && !stack.failed && px_out_drain(out); row++) {
        stack.length = calls.depth[row] ? ends[calls.depth[row] - 1] : 0;
        px_buffer_put(&stack, calls.depth[row] ? ";" : "");
        push_frame(&stack, px_tree_name(&calls, row));
        ends[calls.depth[row]] = stack.length;
        if (calls.self[row] == 0)
            continue;
        px_buffer_add(&out->text, px_buffer_text(&stack), stack.length);
        px_buffer_printf(&out->text, " %llu\n", (unsigned long long)calls.self[row]);
    }
    out->text.failed |= !ends;
    px_out_release(out, &stack);
    free(ends);
}
