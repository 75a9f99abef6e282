#include "render/text/forms.h"

#include "render/mpi.h"
#include "render/sentences.h"
#include "render/text/layout.h"
#include "table/mpi_parts.h"

void px_text_scale(px_out *out, const proffx_table *table) {
    const proffx_table *fits = px_get_part(table, &PX_FITS.schema);
    px_slice losses = {.table = px_get_part(table, &PX_LOSSES.schema)};
    px_text_table(out, table);
    for (size_t row = 0; row < proffx_table_row_count(fits) && px_out_drain(out); row++) {
        px_buffer text = {0};
        px_say_fit(&text, fits, row);
        px_slice_follow(&losses, fits, row);
        px_say_loss(&text, losses);
        px_buffer_put(&out->text, "\n");
        px_term_paragraph(out, fits, row, &text);
    }
}
