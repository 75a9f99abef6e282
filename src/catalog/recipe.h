/* How one kind of script measures a family of CPUs: its template and its commands, from data/plans. */
#ifndef PX_RECIPE_H
#define PX_RECIPE_H

#include "catalog/family.h"

/* In each, '#' stands for the run's number. @CODES@ stands for its events, as perf takes them. `folder` and
 * the conversions may be "". */
typedef struct px_commands {
    const char *file, *folder, *measure, *convert, *convert_without_mpi;
} px_commands;

typedef struct px_job_shape {
    size_t nodes, processes, threads;
} px_job_shape;

/* It owns its strings. */
typedef struct px_recipe {
    const char *script;        /* the template, with fields like @STEPS@ */
    const char *nothing;       /* stands for it when there is no run */
    const char *note;          /* what the user must know first, or "" */
    const char *sampling_note; /* the same for the sampling run */
    const char *prepare;       /* the lines that stand before the first run, or "" */
    const char *whole_report;  /* one command for all the runs of a report, or "" */
    const char *program;       /* an example of what starts the program */
    px_commands counters, sampling;
    bool can_sample;
    px_job_shape shape;      /* of a job that no files describe */
    size_t most_small_nodes; /* in the resource group `small` */
    double boost_mhz;        /* the clock that a job has to ask for */
    px_strings texts;
} px_recipe;

/* `script` is NULL for bare commands, and `tool` for fapp's. Fails for an unknown script, or one that is not
 * for this family. Clear the recipe even after a failure. */
proffx_status px_recipe_load(px_recipe *recipe, const px_family *family, const char *script, const char *tool,
                             proffx_error *error);
void px_recipe_clear(px_recipe *recipe);

#endif
