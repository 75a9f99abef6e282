/* The parts of `proffx record`. Functions that return false have said why on standard error. */
#ifndef PX_CLI_RECORD_H
#define PX_CLI_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* argv[0] is "record". Returns the command's exit status, 1 if it could not be recorded, 2 for bad usage. */
int cli_record(int argc, char **argv);

enum { RECORD_MAX_EVENTS = 30 };

typedef struct {
    char name[24];
    uint32_t type; /* as in struct perf_event_attr */
    uint64_t config;
} record_event;

typedef struct {
    record_event items[RECORD_MAX_EVENTS];
    int count;
} record_events;

extern const char record_default_events[];

/* Adds a comma-separated list; an event that is already there is passed over. */
bool record_events_add(record_events *events, const char *list);

/* Where this process stands: around the launcher, or inside it as one rank. */
typedef struct {
    long rank;           /* -1 around the launcher */
    bool identified;     /* whether `recording` tells this job from an older one with more ranks */
    char recording[17];  /* the same on all ranks of a job */
    char invocation[17]; /* unique to this process */
    char owner[48];      /* "<recording>-<rank or all>", in the names of the files that this process causes */
} record_job;

void record_job_find(record_job *job);
/* Lists the launchers' variables for the library. */
void record_job_put_launchers(FILE *out);

typedef struct {
    char *path; /* absolute */
    char *claim;
    bool created;
} record_folder;

/* Makes the folder and claims this process's part of it. Anything in it but the files of the job's other
 * ranks is a reason to refuse; with `force`, an older recording is removed instead. Release it in either
 * case. */
bool record_folder_claim(record_folder *folder, const char *path, const record_job *job, bool force);
/* The files that this process's command wrote; returns their number, or -1. Free each path and the array. */
int record_folder_files(const record_folder *folder, const record_job *job, char ***paths);
void record_folder_release(record_folder *folder, const record_job *job);

/* Runs the command to its end, passing signals on. Returns its status as a shell would; `*signal` is the
 * signal that ended it, 0 if none did, or -1 if it never started. */
int record_run(char **command, int *signal);

/* Tells the user what was recorded and what went wrong. */
void record_summarise(const record_folder *folder, const record_job *job, const char *shown_path);

#endif
