/* A plan's rows, and the script that runs them. */
#ifndef PX_PLAN_SCRIPT_H
#define PX_PLAN_SCRIPT_H

#include "plan/measured.h"

/* Adds a row for each standard run in `runs`, then one for the sampling run if wanted, and the part `script`.
 * `clock_mhz` is that of the runs that are there, or 0. */
void px_write_plan(proffx_table *plan, const px_recipe *recipe, const px_measured *measured, double clock_mhz,
                   uint32_t runs, bool sampling);

#endif
