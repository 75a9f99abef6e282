/* Questions to a text report. Its rows are picked, never reduced. */
#ifndef PX_QUERY_PRINTED_H
#define PX_QUERY_PRINTED_H

#include "expr/program.h"
#include "query/grouping.h"

typedef struct px_figure_name {
    const char *name;
    px_figure figure;
    const char *unit, *group, *description;
    const char *from_fapp; /* how fapp's AVG, MAX and MIN become the figure */
} px_figure_name;

/* The last name is NULL. */
extern const px_figure_name px_figure_names[];

/* NULL if no report gives that name. */
const px_figure_name *px_find_figure(const char *name);
/* At some level. */
bool px_printed_has(const px_printed *printed, px_figure figure);
proffx_level px_printed_finest_level(const px_printed *printed);

/* Fails for a level, an id or a combination of them that the report does not print. */
proffx_status px_printed_check(const px_printed *printed, const proffx_query *query, proffx_level level,
                               proffx_error *error);
bool px_scope_is_selected(px_scope scope, const proffx_query *query, proffx_level level);
/* px_grouping_build for a report: the one member of each row indexes px_printed.figures. */
proffx_status px_printed_group(px_grouping *grouping, const px_printed *printed, const proffx_query *query,
                               proffx_error *error);
void px_printed_fill(const px_printed *printed, const uint32_t *members, size_t count, px_figure figure,
                     px_register *out);
/* Marks a table as reported, with the caveats of the figures in the mask. */
void px_printed_annotate(const px_printed *printed, const px_grouping *grouping, uint32_t figures,
                         proffx_table *table);

#endif
