/* proffx record: runs a command with libproffx-mark switched on. */
#ifndef CLI_RECORD_COMMAND_H
#define CLI_RECORD_COMMAND_H

/* argv[0] is "record". Returns the command's exit status, 1 if it could not be recorded, 2 for bad usage. */
int cli_record(int argc, char **argv);

#endif
