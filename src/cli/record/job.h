/* Finds this process's rank and job in the launcher's environment. */
#ifndef CLI_RECORD_JOB_H
#define CLI_RECORD_JOB_H

#include <stdbool.h>
#include <stdio.h>

/* Where this process stands: around the launcher, or inside it as one rank. */
typedef struct {
    long rank;           /* -1 around the launcher */
    bool alone;          /* there are no other ranks */
    bool identified;     /* whether `recording` tells this job from an older one with more ranks */
    char recording[17];  /* the same on all ranks of a job */
    char invocation[17]; /* unique to this process */
    char owner[48];      /* "<recording>-<rank or all>", in the names of the files that this process causes */
} record_job;

void record_job_find(record_job *job);
/* Lists the launchers' variables for the library. */
void record_job_put_launchers(FILE *out);

#endif
