/* Opening a profile: its files, its CPU and its catalog. */
#include "profile/profile.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"
#include "catalog/cpus.h"
#include "formats/list.h"
#include "profile/discover.h"
#include "profile/memory_roof.h"
#include "profile/runs.h"

#include <string.h>

/* The user's word holds unless the files speak against it: the same event code means something else
 * elsewhere. A file that extends no CPU says nothing of that, and is taken for the files' own. */
static proffx_status load_family(proffx_profile *profile, const char *cpu, const char *encoding,
                                 proffx_error *error) {
    const px_job *job = &profile->job;
    px_family *family = &profile->catalog.family;
    PX_TRY(px_catalog_load(&profile->catalog, cpu ? cpu : job->cpu_hint, encoding, error));
    if (!cpu || px_suits_family(job->cpu_hint, family->name) || job->format->of_any_cpu)
        return PROFFX_OK;
    if (px_is_cpu_file(cpu) && !strchr(family->name, ' '))
        return px_family_adopt(family, job->cpu_hint) ? PROFFX_OK : px_no_memory(error);
    return px_fail_at(error, PROFFX_ERROR_INPUT, px_job_first_file(job), 0,
                      "is %s, which the CPU '%s' does not write", job->format->name, cpu);
}

static proffx_status load_catalog(proffx_profile *profile, const char *cpu, const px_header *first,
                                  const proffx_options *options, proffx_error *error) {
    PX_TRY(load_family(profile, cpu, options->encoding, error));
    for (size_t i = 0; i < profile->job.run_count; i++) {
        px_header *header = &profile->job.runs[i].header;
        if (header->measured_mhz > 0)
            header->clock_mhz = px_family_clock_near(&profile->catalog.family, header->measured_mhz);
    }
    px_catalog_choose_chip(&profile->catalog, cpu, first->clock_mhz);
    if (cpu && !(profile->named_cpu = strdup(cpu)))
        return px_no_memory(error);
    if (profile->job.printed) {
        PX_TRY(px_catalog_add_figures(&profile->catalog, error));
        px_settle_memory_roof(profile->job.printed, &profile->catalog);
    }
    for (size_t i = 0; i < options->metric_files.count; i++)
        PX_TRY(px_catalog_add_file(&profile->catalog, options->metric_files.items[i].text, options->encoding,
                                   error));
    return PROFFX_OK;
}

/* The file that gave the job no run. */
static const char *file_of_report(const px_job *job) {
    size_t scan = 0;
    while (scan < job->run_count && job->runs[scan].sources == job->scans[scan].sources)
        scan++;
    return job->scans[scan].sources->name;
}

/* A file without counters is a profile of its own. Under the name of a run, it is that run cut short. */
static proffx_status pass_over_report(proffx_profile *profile, proffx_error *error) {
    px_job *job = &profile->job;
    const char *file = file_of_report(job), *name = px_base_name(file);
    if (px_text_starts(name, job->format->usual_stem) && px_is_digit(name[strlen(job->format->usual_stem)]))
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, file, 0,
            "has no counters, unlike the other files: it is cut short, or was written without -Icpupa. %s",
            job->format->advice);
    px_printed_free(job->printed);
    job->printed = NULL;
    px_header_clear(&job->printed_header);
    job->file_count--;
    return px_warn(&profile->warnings, PX_W_passed_over,
                   "passed over %s, which has no counters; name it alone to read its MPI records", file)
               ? PROFFX_OK
               : px_no_memory(error);
}

/* A report names no events, but the catalog still says which names mean something on its chip. */
static proffx_status interpret(proffx_profile *profile, const proffx_options *options, proffx_error *error) {
    const px_job *job = &profile->job;
    const px_header *header = job->run_count ? &job->runs->header : &job->printed_header;
    profile->format = job->format;
    if (job->run_count && job->printed)
        PX_TRY(pass_over_report(profile, error));
    if (!options->cpu && !job->cpu_hint)
        return px_fail_at(error, PROFFX_ERROR_INPUT, px_job_first_file(job), 0,
                          "does not tell which CPU it is from; --cpu names it");
    PX_TRY(load_catalog(profile, options->cpu, header, options, error));
    if (!px_messages_merge(&profile->warnings, &job->printed_header.warnings))
        return px_no_memory(error);
    return job->run_count ? px_runs_adopt(profile, error) : PROFFX_OK;
}

static const proffx_options default_options;

static proffx_profile *new_profile(const proffx_options *options) {
    proffx_profile *profile = calloc(1, sizeof *profile);
    px_cache *cache = calloc(1, sizeof *cache);
    if (!profile || !cache) {
        free(profile);
        free(cache);
        return NULL;
    }
    profile->cache = cache;
    profile->jobs = options->jobs ? PX_MIN(options->jobs, PX_MAX_JOBS) : px_default_jobs();
    profile->progress = options->progress;
    profile->progress_context = options->progress_context;
    return profile;
}

static proffx_status finish(proffx_profile **profile, proffx_status status) {
    if (status != PROFFX_OK) {
        proffx_profile_free(*profile);
        *profile = NULL;
    }
    return status;
}

proffx_status proffx_profile_open_paths(const char *const *paths, size_t count, const proffx_options *options,
                                        proffx_profile **profile, proffx_error *error) {
    options = options ? options : &default_options;
    *profile = new_profile(options);
    if (!*profile)
        return px_no_memory(error);
    px_search search = {options->formats ? options->formats : px_formats, &(*profile)->job,
                        &(*profile)->warnings};
    proffx_status status = px_discover(&search, paths, count, error);
    return finish(profile, status == PROFFX_OK ? interpret(*profile, options, error) : status);
}

proffx_status proffx_profile_open(const char *path, proffx_profile **profile, proffx_error *error) {
    return proffx_profile_open_paths(&path, path != NULL, NULL, profile, error);
}

proffx_status proffx_profile_open_cpu(const char *cpu, const proffx_options *options,
                                      proffx_profile **profile, proffx_error *error) {
    options = options ? options : &default_options;
    *profile = new_profile(options);
    if (!*profile)
        return px_no_memory(error);
    return finish(profile,
                  load_catalog(*profile, cpu ? cpu : proffx_cpu_name(0), &(px_header){0}, options, error));
}

void proffx_profile_free(proffx_profile *profile) {
    if (!profile)
        return;
    for (size_t i = 0; i < profile->run_count; i++) {
        px_rows_free(profile->cache->rows[i]);
        px_stored_run_clear(&profile->runs[i].input);
    }
    px_job_clear(&profile->job);
    px_catalog_clear(&profile->catalog);
    px_messages_clear(&profile->warnings);
    free(profile->cache);
    free(profile->named_cpu);
    free(profile->runs);
    free(profile);
}
