/* The lists of a run's process and thread ids. `ranks` are sorted by region and process. Both functions are
 * false when out of memory. */
#ifndef PX_IDS_H
#define PX_IDS_H

#include "model/lanes.h"

bool px_list_thread_ids(px_rows *rows, const px_rank_rows *ranks, size_t count, const px_builder *builders,
                        size_t builder_count);
/* `*idle` is the first of the places of `rows` whose process is not among them, or NULL. */
bool px_list_process_ids(px_rows *rows, const px_rank_rows *ranks, size_t count, const px_place **idle);

#endif
