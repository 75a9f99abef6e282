/* What the commands share. The program uses the library through its public header alone. */
#ifndef CLI_H
#define CLI_H

#include "proffx.h"

#include <stdbool.h>

/* Exit codes, and CLI_GO_ON while there is none yet. */
enum { CLI_GO_ON = -1, CLI_DONE = 0, CLI_FAILED = 1, CLI_USAGE = 2, CLI_TRIPPED = 3 };

/* Groups of options. A command lists the groups that it takes. */
typedef enum cli_group {
    CLI_OUTPUT = 1 << 0,
    CLI_PROFILE = 1 << 1,
    CLI_LEVEL = 1 << 2,
    CLI_IDS = 1 << 3,
    CLI_REGION = 1 << 4,
    CLI_TIMEBASE = 1 << 5,
    CLI_DEFINE = 1 << 6,
    CLI_VALUES = 1 << 7,
    CLI_PLAN = 1 << 8,
    CLI_LIST = 1 << 9,
    CLI_CHECK = 1 << 10,
    CLI_REPORT = 1 << 11,
    CLI_DIFF = 1 << 12,
    CLI_SCALE = 1 << 13,
    CLI_TOP = 1 << 14,
    CLI_CALLS = 1 << 15,
    CLI_FOLD = 1 << 16,
    CLI_BY = 1 << 17,
    CLI_MATCH = 1 << 18,
    CLI_COMPARE = 1 << 19,
    CLI_LISTING = 1 << 20,
    CLI_RULES = 1 << 21,
    CLI_COLUMNS = 1 << 22,
    CLI_PLOT = 1 << 23,
    CLI_SELECTION = CLI_LEVEL | CLI_IDS | CLI_REGION | CLI_TIMEBASE
} cli_group;

enum { CLI_MOST_DEFINITIONS = 256, CLI_MOST_HAVE = 64 };

typedef struct cli_arguments {
    const struct cli_command *command;
    const char *const *words; /* what is not an option */
    size_t word_count;
    size_t first_path; /* the words before it name no file */
    proffx_options *options;
    proffx_query *query;
    proffx_format format;
    const char *output, *cpu;
    const char *definitions[CLI_MOST_DEFINITIONS];
    size_t definition_count;
    const char *script, *have[CLI_MOST_HAVE];
    size_t have_count;
    bool fipp;
    proffx_level level; /* PROFFX_LEVEL_AUTO if not given */
    bool format_given, processes_given, threads_given;
    bool stats, why, report, names_only, strict, full, weak, all, fold;
    bool keep_going, reverse, matched;
    proffx_by by;
    size_t limit;
    double slowdown, threshold; /* negative if not given */
    proffx_error error;
} cli_arguments;

typedef struct cli_command {
    const char *name, *usage, *summary;
    const char *details; /* the rest of --help, ending in examples */
    unsigned groups;
    const char *formats; /* separated by '|'; the first is the default */
    int (*run)(cli_arguments *arguments);
} cli_command;

/* By task, in the order of --help, which adds record to the last. Each is defined in the file of its name. */
// clang-format off
#define CLI_COMMANDS(X, TASK) \
    TASK("Find why it is slow") \
    X(check) \
    X(report) \
    X(top) \
    X(calls) \
    X(loops) \
    X(mpi) \
    TASK("Compare jobs") \
    X(diff) \
    X(scale) \
    X(compare) \
    TASK("Get figures") \
    X(info) \
    X(list) \
    X(get) \
    X(explain) \
    X(export) \
    X(plot) \
    X(table) \
    TASK("Measure") \
    X(plan)
// clang-format on

#define CLI_DECLARE(name) extern const cli_command cli_##name;
#define CLI_NO_TASK(title)
CLI_COMMANDS(CLI_DECLARE, CLI_NO_TASK)

/* arguments.c. Returns an exit code, or CLI_GO_ON. Clear the arguments in any case. */
int cli_parse(cli_arguments *arguments, const cli_command *command, int argc, char **argv);
void cli_clear(cli_arguments *arguments);

/* messages.c. The first three print to standard error and return the exit code. */
int cli_usage(const cli_command *command, const char *format, ...) __attribute__((format(printf, 2, 3)));
int cli_fail(const proffx_error *error);
int cli_no_memory(void);
/* The regions, at most five, of the rows whose `column` is, or is not, `value`. They are printable. */
typedef struct cli_regions {
    char text[512];
} cli_regions;
cli_regions cli_regions_where(const proffx_table *table, const char *column, bool is, const char *value);
void cli_warn(const proffx_table *table);
/* Shows progress on a terminal once a second has passed. */
void cli_watch_progress(proffx_options *options);
/* From now on, progress is in profiles. */
void cli_count_profiles(void);
void cli_clear_progress(void);

/* input.c. Opens the words from `first` on as one profile. */
proffx_status cli_open(cli_arguments *arguments, size_t first, proffx_profile **profile);
/* The same, but without paths a bare catalog will do: that of --cpu, or one that knows `name`. */
proffx_status cli_open_or_catalog(cli_arguments *arguments, size_t first, const char *name,
                                  proffx_profile **profile);

/* output.c. These write to -o, whole or not at all, or to standard output; print the warnings or the error;
 * free what they are given; and return the exit code. `status` is that of the call that made the answer. */
int cli_deliver(cli_arguments *arguments, proffx_status status, proffx_table *table);
/* The same for an answer that `write` spells itself. It need not look for write errors. */
int cli_deliver_as(cli_arguments *arguments, proffx_table *table,
                   void (*write)(const proffx_table *, FILE *));
int cli_deliver_cursor(cli_arguments *arguments, proffx_status status, proffx_cursor *cursor);

/* values.c. What get and export share; `names` is NULL for export. */
int cli_deliver_values(cli_arguments *arguments, const char *names, size_t first_path);

#endif
