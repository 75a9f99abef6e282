/* What `proffx record` says when the command has ended: the warnings that any reader of the files would get.
 */
#ifndef CLI_RECORD_SUMMARY_H
#define CLI_RECORD_SUMMARY_H

#include "cli/record/execution.h"

/* Tells the user what was recorded and what went wrong. */
void record_summarise(const record_work *work);
/* Whether the files of one run count any cycles. If not, it tells why. */
bool record_has_counts(const record_files *files, const record_work *work);

#endif
