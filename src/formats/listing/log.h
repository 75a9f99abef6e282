/* A build's output around the compiler's messages, which tells what file and procedure they are of. */
#ifndef PX_LISTING_LOG_H
#define PX_LISTING_LOG_H

#include "model/compiled.h"

enum { PX_MOST_FOLDERS = 32 };

typedef struct px_log {
    px_compiled *compiled;
    uint32_t name;    /* of the log or listing */
    uint32_t program; /* the Fortran program unit that the next messages are of, or PX_NONE */
    uint32_t folders[PX_MOST_FOLDERS]; /* that make has entered and not left */
    size_t folder_count;
    px_map unit_of;   /* the latest, by a file's name */
    px_map begun;     /* by a file's name, how many units there were at the last command to compile it */
    size_t heading;   /* the same at the last heading of C's messages */
    uint32_t quoted;  /* the unit whose message was the previous line, or PX_NONE */
    bool unoptimised; /* it has said so */
} px_log;

/* Takes a terminal's colour codes out. */
void px_strip_colours(char *line);
/* A new unit, which later messages on its file go to. PX_NONE when out of memory. */
uint32_t px_log_add_unit(px_log *log, uint32_t file);
/* Takes every line that is no source row or block. Returns whether it was a message. */
bool px_log_read(px_log *log, const char *line, uint64_t number);
void px_log_clear(px_log *log);

#endif
