/* What `proffx record` says when the command has ended: the warnings that any reader of the files would get.
 */
#ifndef CLI_RECORD_SUMMARY_H
#define CLI_RECORD_SUMMARY_H

#include "cli/record/folder.h"

/* Tells the user what was recorded and what went wrong. */
void record_summarise(const record_folder *folder, const record_job *job, const char *shown_path);

#endif
