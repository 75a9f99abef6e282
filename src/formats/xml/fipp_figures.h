/* The items `time` and `cpupa` of fipp's XML. */
#ifndef PX_FIPP_FIGURES_H
#define PX_FIPP_FIGURES_H

#include "formats/xml/fipp_reader.h"

extern const px_element px_fipp_time_elements[], px_fipp_cpupa_elements[];

proffx_status px_fipp_start_figures(px_walk *walk, const char **attributes);
/* Gives the rows of all levels, for the caller to free, and spends the reader's. False when out of memory. */
bool px_fipp_add_up_figures(px_fipp_reader *reader, px_draft_figures **drafts, size_t *count);

#endif
