/* A plan as a shell script. */
#include "render/text/forms.h"

#include "table/parts.h"

static void put_commands(px_out *out, const proffx_table *plan, px_text_column column) {
    for (size_t row = 0; row < proffx_table_row_count(plan); row++)
        px_buffer_printf(&out->text, "%s\n", px_get_text(plan, column, row));
}

void px_text_plan(px_out *out, const proffx_table *table) {
    size_t runs = proffx_table_row_count(table);
    px_buffer_printf(&out->text,
                     "# %zu run%s. Set COMMAND to what starts your program, such as: mpiexec ./a.out\n", runs,
                     runs == 1 ? "" : "s");
    put_commands(out, table, PX_PLAN.measure);
    put_commands(out, table, PX_PLAN.convert);
}
