/* Finds the profiler's files among the paths that the user gave. */
#include "profile/profile.h"

#include "base/memory.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

/* Takes the source. */
static proffx_status add_source(proffx_profile *profile, px_source *source, const px_format *format,
                                proffx_error *error) {
    bool joins = format->one_run && profile->format == format;
    if (profile->run_count == PX_MAX_RUNS)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, source->name, 0,
                          "more runs than the limit of %d; name the files of one job", PX_MAX_RUNS);
    if (!PX_RESERVE(profile->runs, profile->run_capacity, profile->run_count + 1))
        return px_no_memory(error);
    px_input fresh = {.format = format}, *input = joins ? &profile->runs->input : &fresh;
    /* The array doubles whenever its length is a power of two. */
    size_t count = input->source_count;
    px_source *sources = count & (count - 1)
                             ? input->sources
                             : reallocarray(input->sources, count ? 2 * count : 1, sizeof *sources);
    if (!sources)
        return px_no_memory(error);
    input->sources = sources;
    sources[input->source_count++] = *source;
    *source = (px_source){0};
    if (joins)
        return PROFFX_OK;
    proffx_status status = format->one_run ? PROFFX_OK : format->read_header(input, error);
    if (status == PROFFX_OK && profile->format && profile->format != format)
        status =
            px_fail(error, PROFFX_ERROR_INPUT,
                    "%s is %s but %s is %s: files of different jobs are never merged; name one job's files",
                    profile->runs->input.sources->name, profile->format->name, sources->name, format->name);
    else if (status == PROFFX_OK && format->printed && profile->format)
        status = px_fail(error, PROFFX_ERROR_INPUT,
                         "%s and %s are separate reports, which are never merged; name one ('proffx diff' "
                         "and 'proffx scale' compare several)",
                         profile->runs->input.sources->name, sources->name);
    if (status != PROFFX_OK) {
        px_input_clear(input);
        return status;
    }
    profile->format = format;
    profile->runs[profile->run_count++] = (px_run){.input = fresh};
    return PROFFX_OK;
}

static proffx_status add_file(proffx_profile *profile, const char *path, proffx_error *error) {
    px_source source;
    const px_format *format = NULL;
    proffx_status status = px_source_open(&source, path, error);
    if (status == PROFFX_OK)
        status = px_format_identify(&source, &format, error);
    if (status == PROFFX_OK)
        status = add_source(profile, &source, format, error);
    px_source_clear(&source);
    return status;
}

/* pa3.csv, output_prof_3.csv.gz and the like. Such a file is damaged, not foreign, if it cannot be read. */
static bool has_standard_name(const char *name) {
    char lower[32];
    size_t length = strnlen(name, sizeof lower - 1);
    for (size_t i = 0; i < length; i++)
        lower[i] = px_lower(name[i]);
    lower[length] = '\0';
    const char *number = lower + (px_text_starts(lower, "pa")             ? 2
                                  : px_text_starts(lower, "output_prof_") ? 12
                                                                          : 0);
    const char *suffix = number + strspn(number, "0123456789");
    return number > lower && suffix > number &&
           (strcmp(suffix, ".csv") == 0 || strcmp(suffix, ".csv.gz") == 0);
}

/* A foreign file is passed over. `passed` keeps the reason for the first one that might have been meant. */
static proffx_status add_entry(proffx_profile *profile, const char *path, const char *name,
                               proffx_error *passed, proffx_error *error) {
    struct stat facts;
    proffx_error cause = {0};
    bool expected = has_standard_name(name);
    if (stat(path, &facts) != 0 ? !expected : !S_ISREG(facts.st_mode))
        return PROFFX_OK;
    proffx_status status = add_file(profile, path, &cause);
    if (status == PROFFX_OK)
        return status;
    bool unreadable = status == PROFFX_ERROR_IO && !expected;
    if (unreadable || (status == PROFFX_ERROR_NO_PROFILE && !expected)) {
        bool likely = px_text_contains(name, ".csv");
        if (likely && passed->code == PROFFX_OK)
            *passed = cause;
        /* An empty one can be this very command's redirected output. */
        if (!(unreadable || (likely && facts.st_size > 0 && strstr(cause.message, "FAPP-cpupa"))) ||
            px_strings_note(&profile->warnings, "passed over %s", cause.message))
            return PROFFX_OK;
        return px_no_memory(error);
    }
    status = status == PROFFX_ERROR_NO_PROFILE ? PROFFX_ERROR_INPUT : status;
    return px_fail(error, status, "%s", cause.message);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return px_text_compare_natural((*a)->d_name, (*b)->d_name);
}

static proffx_status add_folder(proffx_profile *profile, const char *folder, proffx_error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, compare_entries);
    if (count < 0)
        return errno == ENOMEM ? px_no_memory(error) : px_fail_errno(error, folder, "list it", errno);
    proffx_status status = PROFFX_OK;
    proffx_error passed = {0};
    size_t runs = profile->run_count, sources = runs ? profile->runs->input.source_count : 0;
    px_buffer path = {0};
    for (int i = 0; i < count; i++) {
        path.length = 0;
        px_buffer_printf(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                         entries[i]->d_name);
        if (status == PROFFX_OK)
            status = path.failed
                         ? px_no_memory(error)
                         : add_entry(profile, px_buffer_text(&path), entries[i]->d_name, &passed, error);
        free(entries[i]);
    }
    free(entries);
    px_buffer_clear(&path);
    if (status != PROFFX_OK || profile->run_count > runs ||
        (runs && profile->runs->input.source_count > sources))
        return status;
    return px_fail_at(
        error, PROFFX_ERROR_NO_PROFILE, folder, 0,
        "no profiler output in this folder (subfolders are not searched); name the folder that holds "
        "pa1.csv or output_prof_1.csv, or a report file%s%s",
        passed.code ? ". " : "", passed.message);
}

proffx_status px_discover(proffx_profile *profile, const char *path, proffx_error *error) {
    struct stat facts;
    if (strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))
        return add_folder(profile, path, error);
    proffx_status status = add_file(profile, path, error);
    if (status != PROFFX_ERROR_NO_PROFILE)
        return status;
    if (error)
        error->code = PROFFX_ERROR_INPUT;
    return PROFFX_ERROR_INPUT;
}
