/* A name that the user typed becomes a value column, or a message about what it lacks. */
#ifndef PX_QUERY_EVALUATE_OUTPUTS_H
#define PX_QUERY_EVALUATE_OUTPUTS_H

#include "query/bind/binder.h"

/* Binds NAME or NAME@RUN. PROFFX_ERROR_LACKING comes with what to measure, unless `error` is NULL. */
proffx_status px_bind(px_binder *binder, const char *name, proffx_unit unit, px_output *output,
                      proffx_error *error);
/* Which of the program's steps the output reads: `live` has program.count entries. */
void px_output_steps(const px_binder *binder, const px_output *output, bool *live);

#endif
