#include "cli/record/command.h"

#include "cli/cli.h"
#include "cli/record/events.h"
#include "cli/record/run.h"
#include "cli/record/summary.h"

#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: proffx record [-e EVENTS] [--start-paused] [-L LEVEL] [--force] -o DIR -- COMMAND...\n"
    "\n"
    "Runs a program that is linked with libproffx-mark, and writes a profile of its marked regions: calls,\n"
    "time and counters for each thread. The exit status is the command's.\n"
    "\n"
    "Options:\n"
    "  -o, --output DIR     the folder for the profile; it must be new or empty\n"
    "  -f, --force          replace a recording in DIR; other files are never touched\n"
    "  -e, --events LIST    what to count, separated by commas; repeatable. Default: cycles, instructions,\n"
    "                       cache_misses, branch_misses, task_clock, page_faults, context_switches.\n"
    "                       Also cache_references, branches, raw codes (r0011), or none\n"
    "      --start-paused   count nothing until the program calls resume or fipp_start\n"
    "  -L, --level LEVEL    record the regions of fapp_start up to this level (default 0)\n"
    "  -h, --help           show this text\n"
    "\n"
    "Examples:\n"
    "  cc app.c -o app $(pkg-config --cflags --libs proffx-mark)\n"
    "  proffx record -o prof -- ./app\n"
    "  proffx record -e task_clock,page_faults -o prof -- mpirun -n 4 ./app\n"
    "  mpirun -n 4 proffx record -o prof -- ./app\n"
    "  proffx get calls,elapsed_time prof -T\n";

typedef struct {
    const char *output;
    record_events events;
    bool events_given, start_paused, force;
    long level; /* -1 if not given */
    char **command;
} options;

static int usage_error(const char *problem, const char *word) {
    fprintf(stderr, "proffx: error: %s%s; see proffx record --help\n", problem, word);
    return CLI_USAGE;
}

static int take_level(options *opts, const char *text) {
    char *end;
    opts->level = strtol(text, &end, 10);
    if (end == text || *end || opts->level < 0 || opts->level > INT_MAX)
        return usage_error("-L needs a whole number from 0 up, not ", *text ? text : "nothing");
    return CLI_GO_ON;
}

static int take_option(options *opts, int option, const char *word) {
    switch (option) {
    case 'o':
        opts->output = optarg;
        return CLI_GO_ON;
    case 'f':
        opts->force = true;
        return CLI_GO_ON;
    case 'p':
        opts->start_paused = true;
        return CLI_GO_ON;
    case 'e':
        opts->events_given = true;
        return record_events_add(&opts->events, optarg) ? CLI_GO_ON : CLI_USAGE;
    case 'L':
        return take_level(opts, optarg);
    case 'h':
        fputs(help, stdout);
        return CLI_DONE;
    case ':':
        return usage_error("a value must follow ", word);
    default:
        return usage_error("unknown option ", word);
    }
}

static int parse(options *opts, int argc, char **argv) {
    static const struct option names[] = {
        {"output", required_argument, NULL, 'o'},
        {"force", no_argument, NULL, 'f'},
        {"events", required_argument, NULL, 'e'},
        {"start-paused", no_argument, NULL, 'p'},
        {"level", required_argument, NULL, 'L'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    optind = 0;
    for (int option, at = 1; (option = getopt_long(argc, argv, "+:o:fe:L:h", names, NULL)) != -1;
         at = optind) {
        int status = take_option(opts, option, argv[at]);
        if (status != CLI_GO_ON)
            return status;
    }
    if (!opts->output || !*opts->output)
        return usage_error("record needs a folder for the profile: ", "-o DIR");
    if (optind >= argc)
        return usage_error("record needs a command to run: ", "-- COMMAND...");
    opts->command = argv + optind;
    return opts->events_given || record_events_add(&opts->events, record_default_events) ? CLI_GO_ON
                                                                                         : CLI_USAGE;
}

static void put_settings(FILE *out, const options *opts, const record_job *job, const char *folder) {
    fprintf(out, "1;%s;%s;%s;", job->recording, job->invocation, job->owner);
    if (opts->level >= 0)
        fprintf(out, "%ld", opts->level);
    fprintf(out, ";%d;", opts->start_paused);
    for (int i = 0; i < opts->events.count; i++) {
        const record_event *event = &opts->events.items[i];
        fprintf(out, "%s%s:%" PRIu32 ":%" PRIx64, i ? "," : "", event->name, event->type, event->config);
    }
    putc(';', out);
    record_job_put_launchers(out);
    fprintf(out, ";%s", folder);
}

static bool export_settings(const options *opts, const record_job *job, const char *folder) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out)
        put_settings(out, opts, job, folder);
    /* Open MPI hands only OMPI_* variables on to other nodes. */
    bool ok = out && fclose(out) == 0 && setenv("PROFFX_RECORD", text, 1) == 0 &&
              setenv("OMPI_PROFFX_RECORD", text, 1) == 0;
    if (!ok)
        fputs("proffx: error: out of memory\n", stderr);
    free(text);
    return ok;
}

/* A shell leaves its loop at Ctrl-C only if its child died of the signal. */
static void die_of_interrupt(void) {
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    raise(SIGINT);
    sigprocmask(SIG_UNBLOCK, &interrupt, NULL);
}

static int record(const options *opts, const record_job *job) {
    record_folder folder;
    int status = CLI_FAILED, ended_by = -1;
    if (record_folder_claim(&folder, opts->output, job, opts->force) &&
        export_settings(opts, job, folder.path))
        status = record_run(opts->command, &ended_by);
    if (ended_by > 0)
        fprintf(stderr, "proffx: warning: %s was killed by signal %d (%s)\n", opts->command[0], ended_by,
                strsignal(ended_by));
    if (ended_by >= 0)
        record_summarise(&folder, job, opts->output);
    record_folder_release(&folder, job);
    if (ended_by == SIGINT)
        die_of_interrupt();
    return status;
}

int cli_record(int argc, char **argv) {
    options opts = {.level = -1};
    int status = parse(&opts, argc, argv);
    if (status != CLI_GO_ON)
        return status;
    record_job job;
    record_job_find(&job);
    if (opts.force && !job.identified)
        return usage_error(
            "this launcher names neither its job nor its size, so its ranks cannot tell an older "
            "recording from their own; remove the folder first and drop ",
            "--force");
    return record(&opts, &job);
}
