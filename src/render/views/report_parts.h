/* The parts of a report's view. */
#ifndef PX_RENDER_VIEWS_REPORT_PARTS_H
#define PX_RENDER_VIEWS_REPORT_PARTS_H

#include "render/doc/doc.h"
#include "render/sections.h"

void px_put_advice(px_doc *doc, const px_section *section, bool full);
void px_put_language_hint(px_doc *doc, const proffx_table *report);
/* What stands for a page's charts and sheets: bars, hot spots and every metric; and the chosen threads. */
void px_put_figures(px_doc *doc, const px_section *section, bool full);
void px_put_threads(px_doc *doc, const px_section *section);

#endif
