/* The options of every command: one table gives both the parser and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

typedef struct cli_option cli_option;

/* Returns CLI_GO_ON, or the exit code once it has said why. `value` is NULL for an option without one. */
typedef int cli_option_fn(cli_arguments *arguments, const cli_option *option, const char *value);

struct cli_option {
    char letter; /* 0 if it has none */
    cli_group group;
    const char *name, *value, *help;
    cli_option_fn *apply;
    size_t detail; /* tells apart the options that share `apply` */
};

enum { CLI_MOST_OPTIONS = 128 };

/* Ends with an option without a name. */
extern const cli_option cli_options[];

/* False, and no change, unless the command writes a format of that name. */
bool cli_set_format(cli_arguments *arguments, const char *name);

#endif
