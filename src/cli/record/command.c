#include "cli/record/command.h"

#include "cli/cli.h"
#include "cli/record/series.h"
#include "cli/record/summary.h"
#include "cli/record/whole.h"

#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>

static const char help[] =
    "Usage: proffx record [-e EVENTS | --report | --runs LIST] [OPTION...] -o DIR -- COMMAND...\n"
    "\n"
    "Runs a program, and writes a profile of the regions that it marks with libproffx-mark: calls, time and\n"
    "counters for each thread. A program without markers is measured whole. The exit status is the "
    "command's.\n"
    "\n"
    "Options:\n"
    "  -o, --output DIR     the folder for the profile; it must be new or empty\n"
    "  -f, --force          replace a recording in DIR; other files are never touched\n"
    "  -e, --events LIST    what to count, separated by commas; repeatable. Default: cycles, instructions,\n"
    "                       cache_misses, branch_misses, task_clock, page_faults, context_switches.\n"
    "                       Also cache_references, branches, raw codes (r0011), none, and on an A64FX its\n"
    "                       events by name\n"
    "      --report         on an A64FX: run the program once for each group of events that a report needs\n"
    "      --runs LIST      the same for these standard runs, such as 1-5,16; they may join others in DIR\n"
    "      --once           with those: one run, in which the groups take turns; for regions of 10 s or "
    "more\n"
    "      --start-paused   count nothing until the program calls resume or fipp_start\n"
    "  -L, --level LEVEL    record the regions of fapp_start up to this level (default 0)\n"
    "  -h, --help           show this text\n"
    "\n"
    "Examples:\n"
    "  cc app.c -o app $(pkg-config --cflags --libs proffx-mark)\n"
    "  proffx record -o prof -- ./app\n"
    "  proffx record --report -o prof -- mpiexec ./app\n"
    "  proffx record -e task_clock,page_faults -o prof -- mpirun -n 4 ./app\n"
    "  mpirun -n 4 proffx record -o prof -- ./app\n"
    "  proffx get calls,elapsed_time prof -T\n";

typedef struct {
    record_work work;
    record_events events;
    const char *run_list;
    uint32_t runs; /* to be executed one by one */
    bool events_given, force, report, once;
} options;

static int usage_error(const char *problem, const char *word) {
    fprintf(stderr, "proffx: error: %s%s; see proffx record --help\n", problem, word);
    return CLI_USAGE;
}

static int take_level(options *opts, const char *text) {
    char *end;
    opts->work.level = strtol(text, &end, 10);
    if (end == text || *end || opts->work.level < 0 || opts->work.level > INT_MAX)
        return usage_error("-L needs a whole number from 0 up, not ", *text ? text : "nothing");
    return CLI_GO_ON;
}

static int take_option(options *opts, int option, const char *word) {
    switch (option) {
    case 'o':
        opts->work.output = optarg;
        return CLI_GO_ON;
    case 'f':
        opts->force = true;
        return CLI_GO_ON;
    case 'p':
        opts->work.start_paused = true;
        return CLI_GO_ON;
    case 'e':
        opts->events_given = true;
        return record_events_add(&opts->events, optarg, &opts->work.chip);
    case 'R':
        opts->report = true;
        return CLI_GO_ON;
    case 'r':
        opts->run_list = optarg;
        return CLI_GO_ON;
    case '1':
        opts->once = true;
        return CLI_GO_ON;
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
        {"output", required_argument, NULL, 'o'}, {"force", no_argument, NULL, 'f'},
        {"events", required_argument, NULL, 'e'}, {"report", no_argument, NULL, 'R'},
        {"runs", required_argument, NULL, 'r'},   {"once", no_argument, NULL, '1'},
        {"start-paused", no_argument, NULL, 'p'}, {"level", required_argument, NULL, 'L'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    optind = 0;
    for (int option, at = 1; (option = getopt_long(argc, argv, "+:o:fe:L:h", names, NULL)) != -1;
         at = optind) {
        int status = take_option(opts, option, argv[at]);
        if (status != CLI_GO_ON)
            return status;
    }
    if (!opts->work.output || !*opts->work.output)
        return usage_error("record needs a folder for the profile: ", "-o DIR");
    if (optind >= argc)
        return usage_error("record needs a command to run: ", "-- COMMAND...");
    if (opts->events_given + opts->report + (opts->run_list != NULL) > 1)
        return usage_error("give only one of ", "-e, --report and --runs");
    if (opts->once && !opts->report && !opts->run_list)
        return usage_error("--once needs ", "--report or --runs");
    opts->work.command = argv + optind;
    return CLI_GO_ON;
}

static int choose_events(options *opts) {
    record_chip *chip = &opts->work.chip;
    if (!opts->report && !opts->run_list) {
        int status =
            opts->events_given ? CLI_GO_ON : record_events_add(&opts->events, record_default_events, chip);
        record_events_group(&opts->events);
        return status;
    }
    if (!record_chip_load(chip) || !record_chip_require(chip, opts->report ? "--report" : "--runs"))
        return CLI_FAILED;
    uint32_t runs = opts->report ? record_report_runs(chip) : record_parse_runs(chip, opts->run_list);
    if (!runs)
        return CLI_USAGE;
    if (opts->once)
        return record_runs_at_once(chip, runs, &opts->events) ? CLI_GO_ON : CLI_FAILED;
    opts->runs = runs;
    return !(runs & (runs - 1)) || record_can_repeat(&opts->work) ? CLI_GO_ON : CLI_USAGE;
}

/* A shell leaves its loop at Ctrl-C only if its child died of the signal. */
static void die_of_interrupt(void) {
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    raise(SIGINT);
    sigprocmask(SIG_UNBLOCK, &interrupt, NULL);
}

static int record(options *opts) {
    record_work *work = &opts->work;
    int status = CLI_FAILED;
    if (!work->start_paused)
        record_whole_prepare();
    if (record_folder_claim(&work->folder, work->output, &work->job, opts->force,
                            opts->report ? 0 : opts->runs))
        status = opts->runs ? record_series(work, opts->runs, opts->report)
                            : record_execute(work, &opts->events, 0);
    if (work->ended_by >= 0 && !(opts->runs && status != 0))
        record_summarise(work);
    record_folder_release(&work->folder, &work->job);
    if (work->ended_by == SIGINT)
        die_of_interrupt();
    return status;
}

int cli_record(int argc, char **argv) {
    options opts = {.work = {.level = -1, .ended_by = -1}};
    record_job_find(&opts.work.job);
    int status = parse(&opts, argc, argv);
    if (status == CLI_GO_ON && opts.force && !opts.work.job.identified)
        status =
            usage_error("this launcher names neither its job nor its size, so its ranks cannot tell an older "
                        "recording from their own; remove the folder first and drop ",
                        "--force");
    if (status == CLI_GO_ON)
        status = choose_events(&opts);
    if (status == CLI_GO_ON)
        status = record(&opts);
    record_chip_clear(&opts.work.chip);
    return status;
}
