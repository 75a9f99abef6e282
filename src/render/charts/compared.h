/* Charts of one region of a comparison. Each is one figure that needs no script, and draws nothing where its
 * figures are missing. */
#ifndef PX_RENDER_CHARTS_COMPARED_H
#define PX_RENDER_CHARTS_COMPARED_H

#include "render/compared.h"
#include "render/output.h"

void px_chart_compared_stacks(px_out *out, px_slice rows);
void px_chart_compared_roofline(px_out *out, px_slice rows);
/* Any column against a numeric parameter. The figure shows one pair; compare.js switches to the others. */
void px_chart_against_parameter(px_out *out, px_slice rows);

#endif
