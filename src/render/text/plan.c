/* A plan as a shell script. */
#include "render/text/forms.h"

#include "table/parts.h"

void px_text_plan(px_out *out, const proffx_table *table) {
    px_buffer_put(&out->text, px_get_text(px_get_part(table, &PX_SCRIPT.schema), PX_SCRIPT.text, 0));
}
