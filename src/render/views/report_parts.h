/* The parts of a report's view. */
#ifndef PX_RENDER_VIEWS_REPORT_PARTS_H
#define PX_RENDER_VIEWS_REPORT_PARTS_H

#include "render/doc/doc.h"
#include "render/sections.h"

/* How much of a region's answer is given. */
typedef enum px_extent {
    PX_BRIEFLY, /* under its name, within a screen: the first cause, and what puts it in doubt */
    PX_WHOLLY,  /* in its section: every cause */
    PX_FULLY    /* and every technique */
} px_extent;

/* The machine, the job's size, and its time and energy. */
void px_put_job(px_doc *doc, const proffx_table *report);
/* The costliest regions, and `all`. */
void px_put_overview(px_doc *doc, const proffx_table *report, size_t most_rows);
void px_put_answer(px_doc *doc, const px_section *section, px_extent extent);
/* The commands that say more of that region. */
void px_put_more(px_doc *doc, const px_section *section);
void px_put_language_hint(px_doc *doc, const proffx_table *report);
/* The part `counters`, with the costliest regions side by side. */
void px_put_counters(px_doc *doc, const proffx_table *report, size_t most_rows);
/* What stands for a page's charts and sheets: bars, hot spots and every metric; and the chosen threads. */
void px_put_figures(px_doc *doc, const px_section *section, bool full);
void px_put_threads(px_doc *doc, const px_section *section);

#endif
