#include "cli/record/series.h"

#include "cli/cli.h"
#include "cli/record/summary.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_RUNS = 31 };

/* Frees the plan, which may be NULL. */
static uint32_t runs_of(proffx_table *plan) {
    uint32_t runs = 0;
    for (size_t row = 0; plan && row < proffx_table_row_count(plan); row++)
        runs |= 1u << (proffx_table_u64(plan, 0)[row] - 1);
    proffx_table_free(plan);
    return runs;
}

static proffx_table *plan_of(const record_chip *chip, uint32_t runs) {
    char names[MOST_RUNS * sizeof "calls@31,"] = "";
    for (; runs; runs &= runs - 1)
        snprintf(names + strlen(names), sizeof names - strlen(names), "calls@%d,", __builtin_ctz(runs) + 1);
    return record_chip_plan(chip, names);
}

uint32_t record_report_runs(const record_chip *chip) {
    return runs_of(record_chip_plan(chip, NULL));
}

uint32_t record_parse_runs(const record_chip *chip, const char *list) {
    uint32_t runs = 0;
    for (char *at = (char *)list;; at++) {
        long first = strtol(at, &at, 10), last = *at == '-' ? strtol(at + 1, &at, 10) : first;
        if (first < 1 || last < first || last > MOST_RUNS || (*at && *at != ',')) {
            fputs("proffx: error: --runs needs numbers of standard runs, such as 1-5,16\n", stderr);
            return 0;
        }
        for (; first <= last; first++)
            runs |= 1u << (first - 1);
        if (!*at)
            return runs_of(plan_of(chip, runs));
    }
}

static bool has_piped_input(void) {
    enum { PATIENCE_MS = 200 };
    struct stat facts;
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    return fstat(STDIN_FILENO, &facts) == 0 && S_ISFIFO(facts.st_mode) && poll(&input, 1, PATIENCE_MS) > 0 &&
           input.revents & POLLIN;
}

bool record_can_repeat(const record_work *work) {
    const char *obstacle =
        !work->job.alone    ? "a rank cannot be started twice: put 'proffx record' before the launcher"
        : has_piped_input() ? "a pipe can be read only once: give its input from a file, with <"
                            : NULL;
    if (obstacle)
        fprintf(stderr, "proffx: error: the command must run several times, but %s, or add --once\n",
                obstacle);
    return !obstacle;
}

bool record_runs_at_once(const record_chip *chip, uint32_t runs, record_events *events) {
    proffx_table *plan = plan_of(chip, runs);
    for (size_t row = 0; plan && row < proffx_table_row_count(plan); row++)
        record_events_add_run(events, chip, plan, row);
    proffx_table_free(plan);
    return events->count > 0;
}

static void say_stop(const record_work *work, uint32_t left) {
    if (work->job.rank > 0)
        return;
    fprintf(stderr,
            "proffx: error: run %d failed, and any before it are kept. To go on: proffx record --runs ",
            __builtin_ctz(left) + 1);
    for (; left; left &= left - 1)
        fprintf(stderr, "%d%s", __builtin_ctz(left) + 1, left & (left - 1) ? "," : "");
    fprintf(stderr, " -o %s -- COMMAND\n", work->output);
}

/* Without counts there is no use in further runs, nor in that one. */
static bool keep_if_counted(const record_work *work, unsigned run) {
    char start[24];
    snprintf(start, sizeof start, "run%u.", run);
    record_files files = record_folder_files(&work->folder, &work->job, start);
    bool counted = record_has_counts(&files, work);
    for (int i = 0; !counted && i < files.count; i++)
        record_file_settle(files.paths[i], false, 0);
    record_files_clear(&files);
    return counted;
}

static int execute_all(record_work *work, uint32_t runs, off_t input_start) {
    for (uint32_t left = runs; left; left &= left - 1) {
        record_events events = {0};
        unsigned run = (unsigned)__builtin_ctz(left) + 1;
        if (!record_runs_at_once(&work->chip, left & -left, &events))
            return CLI_FAILED;
        if (work->job.rank <= 0)
            fprintf(stderr, "proffx: run %u, and %d more to come\n", run, __builtin_popcount(left) - 1);
        lseek(STDIN_FILENO, input_start, SEEK_SET);
        int status = record_execute(work, &events, run);
        if (status == 0 && !keep_if_counted(work, run))
            status = CLI_FAILED;
        if (status != 0) {
            say_stop(work, left);
            return status;
        }
    }
    return 0;
}

static uint32_t runs_called_for(const record_work *work) {
    proffx_profile *profile;
    proffx_table *plan = NULL;
    record_files files = record_folder_files(&work->folder, &work->job, "");
    if (files.count > 0 && proffx_profile_open_paths((const char *const *)files.paths, (size_t)files.count,
                                                     NULL, &profile, NULL) == PROFFX_OK) {
        if (proffx_plan_job(profile, NULL, NULL, NULL, PROFFX_PLAN_HAVE, &plan, NULL) != PROFFX_OK)
            plan = NULL;
        proffx_profile_free(profile);
    }
    record_files_clear(&files);
    return runs_of(plan);
}

int record_series(record_work *work, uint32_t runs, bool for_report) {
    off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    int status = execute_all(work, runs, input_start);
    return status == 0 && for_report ? execute_all(work, runs_called_for(work) & ~runs, input_start) : status;
}
