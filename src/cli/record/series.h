/* The chip's standard runs, for each of which the command is executed once. */
#ifndef CLI_RECORD_SERIES_H
#define CLI_RECORD_SERIES_H

#include "cli/record/execution.h"

/* A set of runs has bit N - 1 for run N. The chip is loaded. Failures have their reason on standard error. */

/* Those that a report needs; 0 after a failure. */
uint32_t record_report_runs(const record_chip *chip);
/* From a list like "1-5,16"; 0 if it is none, or names a run that the chip lacks. */
uint32_t record_parse_runs(const record_chip *chip, const char *list);
/* False if the command could not be executed several times over. */
bool record_can_repeat(const record_work *work);
/* All of them as the groups of one execution. */
bool record_runs_at_once(const record_chip *chip, uint32_t runs, record_events *events);
/* Stops at the first failure, and returns its status. With `for_report`, it goes on to what the first runs
 * call for. */
int record_series(record_work *work, uint32_t runs, bool for_report);

#endif
