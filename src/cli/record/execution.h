/* One execution of the command, from its settings to its files. */
#ifndef CLI_RECORD_EXECUTION_H
#define CLI_RECORD_EXECUTION_H

#include "cli/record/events.h"
#include "cli/record/folder.h"

typedef struct {
    char **command;
    const char *output; /* the folder, as the user named it */
    long level;         /* -1 if not given */
    bool start_paused;
    record_job job;
    record_chip chip;
    record_folder folder;

    int ended_by; /* of the last execution: the signal, 0 for none, or -1 if it never started */
    bool whole;   /* and whether it was measured whole */
} record_work;

/* Returns the command's status. The files of a standard run, whose number is not 0, stay only if that is 0.
 */
int record_execute(record_work *work, const record_events *events, unsigned run);

#endif
