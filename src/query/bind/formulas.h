/* Which run each event of a formula comes from. */
#ifndef PX_QUERY_BIND_FORMULAS_H
#define PX_QUERY_BIND_FORMULAS_H

#include "query/bind/binder.h"

/* `run` is the number after '@', or 0. */
proffx_status px_bind_name(px_binder *binder, const char *name, uint32_t run, uint32_t *step);

#endif
