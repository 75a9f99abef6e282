#include "cli/record/execution.h"

#include "cli/cli.h"
#include "cli/record/run.h"
#include "cli/record/whole.h"
#include "host/cpu_time.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* src/mark/settings.h describes them. */
static void put_settings(FILE *out, const record_work *work, const record_events *events, unsigned run) {
    if (events->of_chip)
        fprintf(out, "2,%s,%s,%u", work->chip.name, work->chip.id, run);
    else
        putc('1', out);
    fprintf(out, ";%s;%s;%s;", work->job.recording, work->job.invocation, work->job.owner);
    if (work->level >= 0)
        fprintf(out, "%ld", work->level);
    fprintf(out, ";%d;", work->start_paused);
    for (int i = 0; i < events->count; i++) {
        const record_event *event = &events->items[i];
        fprintf(out, "%s%s:%" PRIu32 ":%" PRIx64, i ? "," : "", event->name, event->type, event->config);
    }
    putc(';', out);
    record_job_put_launchers(out);
    fprintf(out, ";%s", work->folder.path);
}

static bool export_settings(const record_work *work, const record_events *events, unsigned run) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out)
        put_settings(out, work, events, run);
    /* Open MPI hands only OMPI_* variables on to other nodes. */
    bool ok = out && fclose(out) == 0 && setenv("PROFFX_RECORD", text, 1) == 0 &&
              setenv("OMPI_PROFFX_RECORD", text, 1) == 0;
    free(text);
    return ok;
}

static void settle_run(const record_work *work, const char *start, bool keep) {
    record_files files = record_folder_files(&work->folder, &work->job, start);
    for (int i = 0; i < files.count; i++)
        record_file_settle(files.paths[i], keep, 1);
    record_files_clear(&files);
}

int record_execute(record_work *work, const record_events *events, unsigned run) {
    char start[24] = "";
    uint64_t before = px_cpu_ns(RUSAGE_CHILDREN);
    if (run)
        snprintf(start, sizeof start, ".run%u.", run);
    work->ended_by = -1;
    if (!export_settings(work, events, run))
        return cli_no_memory();
    int status = record_run(work->command, &work->ended_by);
    if (work->ended_by > 0)
        fprintf(stderr, "proffx: warning: %s was killed by signal %d (%s)\n", work->command[0],
                work->ended_by, strsignal(work->ended_by));
    work->whole = record_whole_choose(&work->folder, &work->job, start, px_cpu_ns(RUSAGE_CHILDREN) - before);
    /* A program that saves its state and leaves has not done the work of the other runs. */
    if (run && status == 0 && record_stop_signal())
        status = 128 + record_stop_signal();
    if (run)
        settle_run(work, start, status == 0);
    return status;
}
