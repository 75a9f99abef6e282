/* The folder that a recording goes into. */
#ifndef CLI_RECORD_FOLDER_H
#define CLI_RECORD_FOLDER_H

#include "cli/record/job.h"

typedef struct {
    char *path; /* absolute */
    char *claim;
    bool created;
} record_folder;

/* Makes the folder and claims this process's part of it. Anything in it but the files of the job's other
 * ranks is a reason to refuse; with `force`, an older recording is removed instead. False comes with its
 * reason on standard error. Release the folder in either case. */
bool record_folder_claim(record_folder *folder, const char *path, const record_job *job, bool force);
/* The files that this process's command wrote; returns their number, or -1. Free each path and the array. */
int record_folder_files(const record_folder *folder, const record_job *job, char ***paths);
/* True if a process left word that it could not write its file. Removes that word. */
bool record_folder_take_failure(const record_folder *folder, const record_job *job);
void record_folder_release(record_folder *folder, const record_job *job);

#endif
