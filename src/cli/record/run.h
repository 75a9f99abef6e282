/* Runs the command as if `proffx record` were not between it and its caller. */
#ifndef CLI_RECORD_RUN_H
#define CLI_RECORD_RUN_H

/* Runs the command to its end, passing signals on. Returns its status as a shell would; `*signal` is the
 * signal that ended it, 0 if none did, or -1 if it never started. */
int record_run(char **command, int *signal);
/* The first signal that has asked us to stop, whatever the command made of it; 0 if none has. */
int record_stop_signal(void);

#endif
