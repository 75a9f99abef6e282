/* The folder that a recording goes into. */
#ifndef CLI_RECORD_FOLDER_H
#define CLI_RECORD_FOLDER_H

#include "cli/record/job.h"

#include <stdint.h>

typedef struct {
    char *path; /* absolute */
    char *claim;
    bool created;
} record_folder;

/* Makes the folder and claims this process's part of it. Anything in it but the files of the job's other
 * ranks is a reason to refuse; with `force`, an older recording is removed instead. Unless `runs` is 0, it
 * has a bit for each standard run to come, from run 1, and the files of other runs stay. False comes with its
 * reason on standard error. Release the folder in either case. */
bool record_folder_claim(record_folder *folder, const char *path, const record_job *job, bool force,
                         uint32_t runs);

typedef struct {
    char **paths;
    int count; /* -1 if the folder cannot be read */
} record_files;

/* The files that this process's command wrote: the hidden ones whose names have this start, or with "" the
 * others. */
record_files record_folder_files(const record_folder *folder, const record_job *job, const char *start);
void record_files_clear(record_files *files);
/* Removes the file, or takes the first `length` bytes off its name. */
void record_file_settle(const char *path, bool keep, size_t length);
/* True if a process left word that it could not write its file. Removes that word. */
bool record_folder_take_failure(const record_folder *folder, const record_job *job);
void record_folder_release(record_folder *folder, const record_job *job);

#endif
