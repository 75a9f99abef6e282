/* All that goes to standard error. */
#include "cli/cli.h"

#include <stdarg.h>
#include <string.h>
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

/* A word can come from a file, or from a file's name through the shell. */
static void mask_controls(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (*at == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7f)
            *at = '?';
    }
}

int cli_usage(const cli_command *command, const char *format, ...) {
    char text[1200];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    mask_controls(text);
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

cli_regions cli_regions_where(const proffx_table *table, const char *column, bool is, const char *value) {
    enum { MOST_NAMED = 5 };
    size_t tested = proffx_table_find_column(table, column),
           region = proffx_table_find_column(table, "region");
    size_t count = 0, length = 0;
    const char *last = NULL;
    cli_regions found = {""};
    for (size_t row = 0; row < proffx_table_row_count(table) && count <= MOST_NAMED; row++) {
        const char *cell = proffx_table_string(table, tested, row),
                   *name = proffx_table_string(table, region, row);
        name = name ? name : "the job";
        if (!cell || (strcmp(cell, value) == 0) != is || name == last)
            continue;
        length += (size_t)snprintf(found.text + length, sizeof found.text - length, "%s%.80s",
                                   count ? ", " : "", count < MOST_NAMED ? name : "...");
        count++;
        last = name;
    }
    mask_controls(found.text);
    return found;
}
