#include "cli/record/summary.h"

#include <proffx.h>

#include <stdlib.h>

/* Inside a launcher we see one rank's files, and the same events are missing on all ranks. */
static bool concerns(const record_job *job, proffx_warning_code code) {
    if (code == PROFFX_WARNING_RANKS_LACKING)
        return job->rank < 0;
    return code != PROFFX_WARNING_EVENTS_REFUSED || job->rank <= 0;
}

static void print_warnings(char **paths, int count, const record_job *job, const char *shown_path) {
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    proffx_error error;
    if (proffx_profile_open_paths((const char *const *)paths, (size_t)count, NULL, &profile, &error) !=
            PROFFX_OK ||
        proffx_get(profile, "calls", NULL, &table, &error) != PROFFX_OK) {
        fprintf(stderr, "proffx: warning: %s\n", error.message);
    } else {
        for (size_t i = 0; i < proffx_table_warning_count(table); i++)
            if (concerns(job, proffx_table_warning_code(table, i)))
                fprintf(stderr, "proffx: warning: %s\n", proffx_table_warning(table, i));
        if (job->rank < 0)
            fprintf(stderr,
                    "proffx: recorded %zu region(s); see them with: proffx get calls,elapsed_time %s -T\n",
                    proffx_table_row_count(table), shown_path);
    }
    proffx_table_free(table);
    proffx_profile_free(profile);
}

void record_summarise(const record_folder *folder, const record_job *job, const char *shown_path) {
    char **paths;
    int count = record_folder_files(folder, job, &paths);
    if (record_folder_take_failure(folder, job))
        fprintf(stderr,
                "proffx: warning: the recording is incomplete or missing, as a process could not write in "
                "%s; is the disk or your quota full?\n",
                shown_path);
    else if (count < 0)
        fprintf(stderr, "proffx: warning: cannot read %s any more; was it removed?\n", shown_path);
    else if (count == 0)
        fputs("proffx: warning: no region was recorded, as no process loaded libproffx-mark. The program may "
              "not be "
              "linked with it (pkg-config --cflags --libs proffx-mark), may be compiled with "
              "PROFFX_MARK_DISABLE, or "
              "may not have got the variable PROFFX_RECORD from its launcher\n",
              stderr);
    else
        print_warnings(paths, count, job, shown_path);
    for (int i = 0; i < count; i++)
        free(paths[i]);
    free(paths);
}
