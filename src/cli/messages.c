/* All that goes to standard error. */
#include "cli/cli.h"

#include <stdarg.h>
#include <time.h>
#include <unistd.h>

static struct {
    double started, shown;
    bool visible, in_profiles;
} progress;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void show_progress(void *context, uint64_t done, uint64_t total) {
    (void)context;
    double time = now();
    if (done == total)
        cli_clear_progress();
    if (done == total || time - progress.started < 1 || time - progress.shown < 0.1)
        return;
    progress.shown = time;
    progress.visible = true;
    if (progress.in_profiles)
        fprintf(stderr, "\rproffx: read %.0f of %.0f profiles", (double)done, (double)total);
    else
        fprintf(stderr, "\rproffx: reading, %3.0f %% of %.0f MB", 100.0 * (double)done / (double)total,
                (double)total / 1e6);
}

void cli_watch_progress(proffx_options *options) {
    progress.started = now();
    if (isatty(STDERR_FILENO))
        proffx_options_set_progress(options, show_progress, NULL);
}

void cli_count_profiles(void) {
    progress.in_profiles = true;
}

void cli_clear_progress(void) {
    if (progress.visible)
        fprintf(stderr, "\r%50s\r", "");
    progress.visible = false;
}

int cli_usage(const cli_command *command, const char *format, ...) {
    char text[1200];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    /* A word can come from a file name through the shell. */
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    fprintf(stderr, "proffx: %s\n", text);
    if (command)
        fprintf(stderr, "Usage: proffx %s %s\n", command->name, command->usage);
    fprintf(stderr, "'proffx %s%s--help' says more.\n", command ? command->name : "", command ? " " : "");
    return CLI_USAGE;
}

int cli_fail(const proffx_error *error) {
    cli_clear_progress();
    fprintf(stderr, "proffx: %s\n", error->message);
    return error->code == PROFFX_ERROR_ARGUMENT ? CLI_USAGE : CLI_FAILED;
}

int cli_no_memory(void) {
    return cli_fail(&(proffx_error){PROFFX_ERROR_MEMORY, "out of memory"});
}

void cli_warn(const proffx_table *table) {
    for (size_t i = 0; i < proffx_table_warning_count(table); i++)
        fprintf(stderr, "proffx: warning: %s\n", proffx_table_warning(table, i));
}
