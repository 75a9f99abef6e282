/* A build's output as it is read, and which file and procedure its next messages are of. */
#ifndef PX_LISTING_LOG_UNITS_H
#define PX_LISTING_LOG_UNITS_H

#include "formats/listing/reasons.h"

enum { PX_MOST_FOLDERS = 32 };

typedef struct px_log {
    px_compiled *compiled;
    uint32_t name;    /* of the log or listing */
    uint32_t program; /* the Fortran program unit that the next messages are of, or PX_NONE */
    uint32_t folders[PX_MOST_FOLDERS]; /* that make has entered and not left */
    size_t folder_count;
    px_map unit_of; /* the latest, by a file's name */
    px_map begun;   /* by a file's name, how many units there were at the last command to compile it */
    size_t heading; /* the same at the last heading of C's messages */
    size_t first_unit;
    px_judge judge;
    px_reasons reasons;
    px_buffer words; /* a message's code and text, each with a NUL */
    uint64_t quoted; /* the unit and the line of the previous line's message, or 0 */
    px_map skips;    /* as in px_remark, by the same */
    size_t begun_messages,
        patience; /* of compilers that wrote into one line, and how long their ends are awaited */
    uint64_t mixed, first_mixed; /* such lines */
    bool unoptimised;            /* it has said so */
} px_log;

/* Takes a line that is no message: it may enter a folder, start a compilation or name a procedure. */
void px_log_follow(px_log *log, const char *line);
/* A new unit, which later messages on its file go to. PX_NONE when out of memory. */
uint32_t px_log_add_unit(px_log *log, uint32_t file);
/* The file's current unit, or a new one. */
uint32_t px_log_unit_for(px_log *log, uint32_t file);

#endif
