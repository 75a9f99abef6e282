/* Where an answer goes. A file is written beside its final name and renamed, so an older one is never lost.
 */
#include "cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The signal handler needs it. Empty unless a file is being written. */
static char draft[PATH_MAX + 32];

typedef struct destination {
    FILE *stream;
    char path[PATH_MAX];
} destination;

static void remove_draft_and_die(int number) {
    unlink(draft);
    signal(number, SIG_DFL);
    raise(number);
}

static proffx_status blame_output(cli_arguments *arguments, const char *action, const char *reason) {
    proffx_error *error = &arguments->error;
    snprintf(error->message, sizeof error->message, "%.700s: %s%.200s", arguments->output, action, reason);
    for (char *at = error->message; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = '?';
    return error->code = PROFFX_ERROR_IO;
}

static proffx_status refuse(cli_arguments *arguments, const char *reason) {
    return blame_output(arguments, "cannot write it: ", reason);
}

static bool is_fatal(int number) {
    return number != SIGCHLD && number != SIGCONT && number != SIGURG && number != SIGWINCH &&
           number != SIGTSTP && number != SIGTTIN && number != SIGTTOU;
}

/* A signal that is ignored, or has a handler already, stays as it is. */
static void catch_fatal_signals(void) {
    struct sigaction old;
    for (int number = 1; number <= SIGRTMAX; number++)
        if (is_fatal(number) && sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            signal(number, remove_draft_and_die);
}

static proffx_status open_draft(cli_arguments *arguments, destination *target, mode_t mode) {
    const char *slash = strrchr(target->path, '/');
    snprintf(draft, sizeof draft, "%.*s.proffx-XXXXXX", slash ? (int)(slash - target->path) + 1 : 0,
             target->path);
    catch_fatal_signals();
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        draft[0] = '\0';
        return refuse(arguments, strerror(errno));
    }
    /* Some file systems have no modes; the content matters more. */
    (void)fchmod(descriptor, mode);
    target->stream = fdopen(descriptor, "w");
    if (target->stream)
        return PROFFX_OK;
    close(descriptor);
    return refuse(arguments, strerror(ENOMEM));
}

static proffx_status open_destination(cli_arguments *arguments, destination *target) {
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    struct stat old, standard;
    cli_clear_progress();
    bool exists = arguments->output && stat(arguments->output, &old) == 0;
    if (!arguments->output ||
        (exists && strncmp(arguments->output, "/dev/", 5) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
         standard.st_dev == old.st_dev && standard.st_ino == old.st_ino)) {
        if (arguments->format == PROFFX_FORMAT_TABLE && isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
            !(terminal && strcmp(terminal, "dumb") == 0))
            arguments->format = PROFFX_FORMAT_COLOR_TABLE;
        target->stream = stdout;
        return PROFFX_OK;
    }
    if (exists && !S_ISREG(old.st_mode)) {
        target->stream = fopen(arguments->output, "w");
        return target->stream ? PROFFX_OK : refuse(arguments, strerror(errno));
    }
    if (proffx_check_output(arguments->output, arguments->words + arguments->first_path,
                            arguments->word_count - arguments->first_path, arguments->options,
                            arguments->query, &arguments->error) != PROFFX_OK)
        return arguments->error.code;
    if (exists && (access(arguments->output, W_OK) != 0 || !realpath(arguments->output, target->path)))
        return refuse(arguments, strerror(errno));
    if (!exists &&
        snprintf(target->path, sizeof target->path, "%s", arguments->output) >= (int)sizeof target->path)
        return refuse(arguments, strerror(ENAMETOOLONG));
    mode_t mask = umask(0);
    umask(mask);
    return open_draft(arguments, target, exists ? old.st_mode & 0777 : 0666 & ~mask);
}

static int finish(cli_arguments *arguments, destination *target, proffx_status status, proffx_table *table) {
    /* The library knows the stream but not its name. Reading, for a cursor, can fail with the same status. */
    if (status == PROFFX_ERROR_IO && arguments->output && target->stream && ferror(target->stream)) {
        proffx_error cause = arguments->error;
        status = blame_output(arguments, "", cause.message);
    }
    if (target->stream && target->stream != stdout && fclose(target->stream) != 0 && status == PROFFX_OK)
        status = refuse(arguments, strerror(errno));
    if (draft[0] && status == PROFFX_OK && rename(draft, target->path) != 0)
        status = refuse(arguments, strerror(errno));
    if (draft[0] && status != PROFFX_OK)
        unlink(draft);
    draft[0] = '\0';
    if (status == PROFFX_OK)
        cli_warn(table);
    proffx_table_free(table);
    return status == PROFFX_OK ? CLI_DONE : cli_fail(&arguments->error);
}

int cli_deliver(cli_arguments *arguments, proffx_status status, proffx_table *table) {
    destination target = {0};
    if (status == PROFFX_OK)
        status = open_destination(arguments, &target);
    if (status == PROFFX_OK)
        status = proffx_table_write(table, arguments->format, target.stream, &arguments->error);
    return finish(arguments, &target, status, table);
}

int cli_deliver_as(cli_arguments *arguments, proffx_table *table,
                   void (*write)(const proffx_table *, FILE *)) {
    destination target = {0};
    proffx_status status = open_destination(arguments, &target);
    if (status == PROFFX_OK)
        write(table, target.stream);
    if (status == PROFFX_OK && target.stream != stdout && ferror(target.stream)) {
        status = refuse(arguments, strerror(errno));
        clearerr(target.stream);
    }
    return finish(arguments, &target, status, table);
}

int cli_deliver_cursor(cli_arguments *arguments, proffx_status status, proffx_cursor *cursor) {
    destination target = {0};
    proffx_table *last = NULL;
    if (status == PROFFX_OK)
        status = open_destination(arguments, &target);
    if (status == PROFFX_OK)
        status = proffx_cursor_write(cursor, arguments->format, target.stream, &last, &arguments->error);
    proffx_cursor_free(cursor);
    return finish(arguments, &target, status, last);
}
