/* Whether a user's formula is a percentage of the cycles, judged by what it computes. */
#ifndef PX_QUERY_BIND_SHARES_H
#define PX_QUERY_BIND_SHARES_H

#include "query/bind/binder.h"

/* A built-in metric's catalog entry decides. `output` has its step, symbol and unit. */
proffx_status px_is_cycle_share(px_binder *binder, const px_output *output, bool *share);

#endif
