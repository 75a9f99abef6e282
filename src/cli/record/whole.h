/* A program without markers, which libproffx-whole measures as one region. */
#ifndef CLI_RECORD_WHOLE_H
#define CLI_RECORD_WHOLE_H

#include "cli/record/folder.h"

/* Has the command's processes load that library, if it is installed. */
void record_whole_prepare(void);
/* Keeps the files of the processes that are the program, unless it has markers, and removes the rest. `start`
 * is how the names of this execution's other files start, and `cpu_ns` the CPU time of the whole command.
 * True if some are kept. */
bool record_whole_choose(const record_folder *folder, const record_job *job, const char *start,
                         uint64_t cpu_ns);

#endif
