/* How a name stands with the files at hand, for list and explain. */
#ifndef PX_QUERY_DESCRIBE_STANDING_H
#define PX_QUERY_DESCRIBE_STANDING_H

#include "query/bind/binder.h"

typedef struct px_standing {
    bool available;
    px_buffer runs, needs;
    bool summed, largest, cmg_wide;
    bool of_ranks; /* it draws on MPI records */
} px_standing;

/* `symbol` may be NULL. On success the caller clears `out`, or has px_put_standing do so. */
proffx_status px_find_standing(px_binder *binder, const char *name, const px_symbol *symbol, px_standing *out,
                               proffx_error *error);
void px_standing_clear(px_standing *standing);
/* Fills the columns "available", "runs" and "needs". */
void px_put_standing(proffx_table *table, px_standing *found);
/* The key "name", and a column of text for each of `names`, which ends in NULL. */
void px_add_name_columns(proffx_table *table, const char *const *names);

#endif
