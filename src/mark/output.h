/* This process's file. docs/recording.md gives the format. */
#ifndef PX_MARK_OUTPUT_H
#define PX_MARK_OUTPUT_H

#include "state.h"

/* The file is written at each of these stages, so that a process that dies leaves word of it. Only the last
 * holds counts, and needs the markers stopped and the threads numbered. */
typedef enum { PX_LOADED, PX_STARTED, PX_FINISHED } px_stage;

/* Replaces the file, whole or not at all. On failure it says so on standard error and returns false. */
bool px_output_write(const px_recorder *recorder, px_stage stage);

#endif
