#include "profile/profile.h"

#include "base/decode.h"
#include "catalog/cpus.h"

#include <stdlib.h>
#include <string.h>

proffx_options *proffx_options_new(void) {
    return calloc(1, sizeof(proffx_options));
}

void proffx_options_free(proffx_options *options) {
    if (!options)
        return;
    free(options->cpu);
    free(options->encoding);
    px_strings_clear(&options->metric_files);
    free(options);
}

void proffx_options_set_jobs(proffx_options *options, unsigned jobs) {
    options->jobs = jobs;
}

proffx_status proffx_options_set_cpu(proffx_options *options, const char *name, proffx_error *error) {
    PX_TRY(px_check_cpu(name, error));
    free(options->cpu);
    options->cpu = strdup(name);
    return options->cpu ? PROFFX_OK : px_no_memory(error);
}

proffx_status proffx_options_add_metrics(proffx_options *options, const char *path, proffx_error *error) {
    return px_strings_add_text(&options->metric_files, path) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}

proffx_status proffx_options_set_encoding(proffx_options *options, const char *name, proffx_error *error) {
    return px_keep_encoding(&options->encoding, name, error);
}

void proffx_options_set_progress(proffx_options *options, proffx_progress_fn progress, void *context) {
    options->progress = progress;
    options->progress_context = context;
}
