/* A function for each answer: it turns the table into a document. */
#ifndef PX_RENDER_VIEWS_VIEWS_H
#define PX_RENDER_VIEWS_VIEWS_H

#include "render/doc/doc.h"

void px_view_table(px_doc *doc, const proffx_table *table);
void px_view_info(px_doc *doc, const proffx_table *table);
void px_view_explanation(px_doc *doc, const proffx_table *table);
void px_view_groups(px_doc *doc, const proffx_table *table);
void px_view_plan(px_doc *doc, const proffx_table *table);
void px_view_check(px_doc *doc, const proffx_table *table);
void px_view_calls(px_doc *doc, const proffx_table *table);
void px_view_loops(px_doc *doc, const proffx_table *table);
void px_view_report(px_doc *doc, const proffx_table *table);
void px_view_diff(px_doc *doc, const proffx_table *table);
void px_view_compare(px_doc *doc, const proffx_table *table);
void px_view_scale(px_doc *doc, const proffx_table *table);

#endif
