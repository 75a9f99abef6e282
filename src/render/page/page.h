/* What only the page of a report has: links, charts, and sheets of single threads. */
#ifndef PX_RENDER_PAGE_PAGE_H
#define PX_RENDER_PAGE_PAGE_H

#include "render/doc/doc.h"
#include "render/sections.h"

/* What follows the first answer: the files, each region's key figures, and the roofline. */
void px_page_opening(px_doc *doc, const proffx_table *report);
void px_page_findings(px_doc *doc, const proffx_table *report);
/* How many threads the page shows over all its regions. */
size_t px_page_room_for_threads(const proffx_table *report);
/* Takes the threads that it shows out of `room`. */
void px_page_evidence(px_doc *doc, const px_section *section, size_t *room);
/* For this folder. */
void px_page_thread_charts(px_out *out, const px_section *section, px_slice threads);
void px_page_sheet(px_doc *doc, const px_section *section, px_slice threads);

#endif
