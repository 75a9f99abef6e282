/* LLVM's optimisation records (.opt.yaml): a YAML document for each remark. */
#ifndef PX_LISTING_RECORDS_H
#define PX_LISTING_RECORDS_H

#include "formats/listing/log_remarks.h"
#include "io/lines.h"

/* By the first lines, which are read but not taken. */
bool px_starts_records(const px_lines *lines);
/* Gives the log each remark on a loop, as clang would have printed it. */
proffx_status px_read_records(px_log *log, px_lines *lines, proffx_error *error);

#endif
