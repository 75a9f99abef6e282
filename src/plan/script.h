/* A plan's rows, and the script that runs them. */
#ifndef PX_PLAN_SCRIPT_H
#define PX_PLAN_SCRIPT_H

#include "plan/measured.h"

typedef struct px_wanted {
    uint32_t runs;
    bool sampling;
    bool whole_report; /* the runs are all that a report needs */
    double clock_mhz;  /* of the runs that are there, or 0 */
} px_wanted;

/* Adds a row for each standard run, then one for the sampling run if wanted, and the part `script`. */
void px_write_plan(proffx_table *plan, const px_recipe *recipe, const px_catalog *catalog,
                   const px_measured *measured, const px_wanted *wanted);

#endif
