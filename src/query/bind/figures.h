/* Joins the catalog's figures to the values that a text report's reader kept. */
#ifndef PX_QUERY_BIND_FIGURES_H
#define PX_QUERY_BIND_FIGURES_H

#include "query/bind/binder.h"

/* PX_FIGURE_COUNT if no reader knows the figure. */
px_figure px_figure_of(const px_reported *figure);
/* True if the profile's report prints it at some level. */
bool px_is_printed(const proffx_profile *profile, const px_reported *figure);
proffx_status px_bind_figure(px_binder *binder, const px_reported *figure, px_reduction reduction,
                             uint32_t *step);

#endif
