#include "cli/record/summary.h"

/* Inside a launcher we see one rank's files, and the same events are missing on all ranks. */
static bool concerns(const record_job *job, proffx_warning_code code) {
    if (code == PROFFX_WARNING_RANKS_LACKING)
        return job->rank < 0;
    return code != PROFFX_WARNING_EVENTS_REFUSED || job->rank <= 0;
}

static bool explain_absence(const record_files *files, const record_work *work) {
    if (record_folder_take_failure(&work->folder, &work->job))
        fprintf(stderr,
                "proffx: warning: the recording is incomplete or missing, as a process could not write in "
                "%s; is the disk or your quota full?\n",
                work->output);
    else if (files->count < 0)
        fprintf(stderr, "proffx: warning: cannot read %s any more; was it removed?\n", work->output);
    else if (files->count == 0)
        fputs("proffx: warning: no region was recorded, as no process loaded libproffx-mark (pkg-config "
              "--cflags --libs proffx-mark), and none could be measured whole. For that the program must be "
              "linked dynamically, find libproffx-whole.so installed with proffx, get PROFFX_RECORD and "
              "LD_PRELOAD from its launcher, work in threads and not in forked children, and end by exit; "
              "--start-paused needs markers\n",
              stderr);
    else
        return false;
    return true;
}

/* NULL, with the reason on standard error, if the files give no answer. */
static proffx_table *ask(const record_files *files, const record_work *work, const char *names) {
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    proffx_error error;
    if (explain_absence(files, work))
        return NULL;
    if (proffx_profile_open_paths((const char *const *)files->paths, (size_t)files->count, NULL, &profile,
                                  &error) != PROFFX_OK ||
        proffx_get(profile, names, NULL, &table, &error) != PROFFX_OK)
        fprintf(stderr, "proffx: warning: %s\n", error.message);
    proffx_profile_free(profile);
    return table;
}

static void print_warnings(const proffx_table *table, const record_job *job) {
    for (size_t i = 0; i < proffx_table_warning_count(table); i++)
        if (concerns(job, proffx_table_warning_code(table, i)))
            fprintf(stderr, "proffx: warning: %s\n", proffx_table_warning(table, i));
}

static void say_result(const record_work *work, size_t regions) {
    if (work->whole)
        fputs("proffx: no marker was reached, so the program was measured whole, as the region 'all'\n",
              stderr);
    if (work->chip.here)
        fprintf(stderr, "proffx: recorded %zu region(s); see them with: proffx report %s\n", regions,
                work->output);
    else
        fprintf(stderr,
                "proffx: recorded %zu region(s); see them with: proffx get calls,elapsed_time %s -T\n",
                regions, work->output);
}

void record_summarise(const record_work *work) {
    record_files files = record_folder_files(&work->folder, &work->job, "");
    proffx_table *table = ask(&files, work, "elapsed_median");
    if (table)
        print_warnings(table, &work->job);
    if (table && work->job.rank < 0)
        say_result(work, proffx_table_row_count(table));
    proffx_table_free(table);
    record_files_clear(&files);
}

bool record_has_counts(const record_files *files, const record_work *work) {
    proffx_table *table = ask(files, work, "cycles");
    bool counted = false;
    for (size_t row = 0; table && row < proffx_table_row_count(table); row++)
        counted |= proffx_table_number(table, proffx_table_key_count(table), row) > 0;
    if (table && !counted) {
        print_warnings(table, &work->job);
        fputs("proffx: warning: no cycles were counted; on Fugaku, run xospastop first\n", stderr);
    }
    proffx_table_free(table);
    return counted;
}
