/* What `proffx record` asks of this process. It resolves event names and knows the launchers, so that an
 * installed library needs no update for a new one.
 *
 * The variable PROFFX_RECORD is private to the command and the library. It holds, separated by ';': its
 * version, the two ids, the owner, the level, 1 to start paused, the events as name:type:config, the
 * launchers as RANK_VARIABLE:SIZE_VARIABLE, and the folder. The version is "1", or for the events of one CPU
 * "2,CPU,ID,RUN". Each `cycles` among those starts a group. */
#ifndef PX_MARK_SETTINGS_H
#define PX_MARK_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum { PX_MAX_EVENTS = 160 };

typedef struct {
    const char *name;
    uint32_t type; /* as in struct perf_event_attr */
    uint64_t config;
} px_event;

typedef struct {
    const char *recording;  /* the same for all ranks of a job */
    const char *invocation; /* unique to one `proffx record` process */
    const char *owner;      /* goes into file names, so that `proffx record` finds its own */
    const char *directory;
    const char *cpu, *cpu_id; /* whose events these are; NULL if they mean the same everywhere */
    long run;                 /* the standard run that they make, or 0 */
    int level;
    bool level_given;
    bool start_paused;
    long rank, ranks; /* -1 where the environment does not say */
    int event_count;
    px_event events[PX_MAX_EVENTS];
} px_settings;

/* False outside `proffx record`, and, with a line on standard error, if the variable cannot be understood.
 * The strings live as long as the process. */
bool px_settings_read(px_settings *settings);

#endif
