#include "profile/discover.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/identify.h"
#include "io/folder.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

/* A folder is gone through once for each precedence that its files have, until one gives a profile. */
typedef struct folder {
    const px_search *search;
    const char *path;
    struct dirent **entries;
    const px_format **waiting; /* for each entry its format, until that has its turn */
    size_t count;
    unsigned precedence; /* whose turn it is */
    proffx_error passed; /* why the first file that might have been meant was passed over */
    proffx_error empty;  /* the same for an empty one, as a failed job leaves; a report's name is preferred */
} folder;

/* A file of a later precedence than `precedence` is only identified. */
static proffx_status add_file(const px_search *search, const char *path, unsigned precedence,
                              const px_format **format, bool *packed, proffx_error *error) {
    px_source source;
    proffx_status status = px_source_open(&source, path, error);
    if (status == PROFFX_OK)
        status = px_format_identify(search->formats, &source, format, error);
    if (status == PROFFX_OK && (*format)->precedence <= precedence)
        status = px_job_add_file(search->job, *format, &source, error);
    *packed = source.packing != NULL;
    px_source_clear(&source);
    return status;
}

static bool has_suffix_of(const px_format *format, const char *name) {
    return format->usual_suffix && px_text_contains(name, format->usual_suffix);
}

/* pa3.csv, output_prof_3.csv.gz and the like. Such a file is damaged, not foreign, if it cannot be read. */
static bool has_name_of(const px_format *format, const char *name) {
    char plain[NAME_MAX + 1], packed[NAME_MAX + 1];
    const char *number = name + strcspn(name, "0123456789");
    int digits = (int)strspn(number, "0123456789");
    if (!format->usual_stem || digits == 0)
        return false;
    snprintf(plain, sizeof plain, "%s%.*s%s", format->usual_stem, digits, number, format->usual_suffix);
    snprintf(packed, sizeof packed, "%s%.*s%s.gz", format->usual_stem, digits, number, format->usual_suffix);
    return px_text_equal_nocase(name, plain) || px_text_equal_nocase(name, packed);
}

static bool any_format(const folder *in, bool (*fits)(const px_format *, const char *), const char *name) {
    const px_format *const *format = in->search->formats;
    while (*format && !fits(*format, name))
        format++;
    return *format != NULL;
}

/* Foreign files go unmentioned. One that cannot be opened does not, nor one that has a format's content and
 * suffix and yet no profile, nor a packed one such as pa8.csv.xz. `format` may be NULL. */
static proffx_status pass_over(folder *in, const char *name, const px_format *format, bool packed,
                               const proffx_error *cause, proffx_error *error) {
    bool likely = any_format(in, has_suffix_of, name);
    if (in->passed.code == PROFFX_OK && (likely || packed))
        in->passed = *cause;
    bool mention =
        cause->code == PROFFX_ERROR_IO || (packed && likely) || (format && has_suffix_of(format, name));
    return !mention || px_warn(in->search->warnings, PX_W_passed_over, "passed over %s", cause->message)
               ? PROFFX_OK
               : px_no_memory(error);
}

static proffx_status add_entry(folder *in, size_t index, const char *path, proffx_error *error) {
    const char *name = in->entries[index]->d_name;
    const px_format *format = NULL;
    struct stat facts;
    proffx_error cause = {0};
    bool packed, expected = any_format(in, has_name_of, name);
    in->waiting[index] = NULL;
    if (stat(path, &facts) != 0 ? !expected : !S_ISREG(facts.st_mode))
        return PROFFX_OK;
    proffx_status status = add_file(in->search, path, in->precedence, &format, &packed, &cause);
    if (status == PROFFX_OK) {
        in->waiting[index] = format->precedence > in->precedence ? format : NULL;
        return status;
    }
    if (!expected && facts.st_size == 0 && (!in->empty.code || px_text_contains(name, "prof")))
        in->empty = cause;
    if (!expected && (status == PROFFX_ERROR_IO || status == PROFFX_ERROR_NO_PROFILE))
        return pass_over(in, name, format, packed, &cause, error);
    status = status == PROFFX_ERROR_NO_PROFILE ? PROFFX_ERROR_INPUT : status;
    return px_fail(error, status, "%s", cause.message);
}

static proffx_status mention_waiting(folder *in, size_t index, const char *path, proffx_error *error) {
    return px_warn(in->search->warnings, PX_W_passed_over,
                   "passed over %s (%s), since the folder has %s; name the file to read it", path,
                   in->waiting[index]->name, in->search->job->format->name)
               ? PROFFX_OK
               : px_no_memory(error);
}

typedef proffx_status (*visit_fn)(folder *in, size_t index, const char *path, proffx_error *error);

static proffx_status visit(folder *in, bool waiting_only, visit_fn action, proffx_error *error) {
    const char *slash = in->path[strlen(in->path) - 1] == '/' ? "" : "/";
    proffx_status status = PROFFX_OK;
    px_buffer path = {0};
    for (size_t i = 0; status == PROFFX_OK && i < in->count; i++) {
        if (waiting_only && !in->waiting[i])
            continue;
        path.length = 0;
        px_buffer_printf(&path, "%s%s%s", in->path, slash, in->entries[i]->d_name);
        status = path.failed ? px_no_memory(error) : action(in, i, px_buffer_text(&path), error);
    }
    px_buffer_clear(&path);
    return status;
}

/* False if no file is waiting. */
static bool next_turn(folder *in) {
    in->precedence = UINT_MAX;
    for (size_t i = 0; i < in->count; i++)
        if (in->waiting[i])
            in->precedence = PX_MIN(in->precedence, in->waiting[i]->precedence);
    return in->precedence != UINT_MAX;
}

static proffx_status add_entries(folder *in, proffx_error *error) {
    const px_job *job = in->search->job;
    size_t before = job->file_count;
    PX_TRY(visit(in, false, add_entry, error));
    while (job->file_count == before && next_turn(in))
        PX_TRY(visit(in, true, add_entry, error));
    if (job->file_count > before)
        return visit(in, true, mention_waiting, error);
    if (!in->passed.code)
        in->passed = in->empty;
    return px_fail_at(
        error, PROFFX_ERROR_NO_PROFILE, in->path, 0,
        "no profiler output in this folder (subfolders are not searched); name the folder that holds "
        "pa1.csv or output_prof_1.csv, or a report file. For a job in each subfolder, there is 'proffx "
        "compare DIR/*/'%s%s",
        in->passed.code ? ". " : "", in->passed.message);
}

static proffx_status add_folder(const px_search *search, const char *path, proffx_error *error) {
    folder in = {.search = search, .path = path};
    int count = px_list_folder(path, &in.entries);
    if (count < 0)
        return px_fail_errno(error, path, "list it", errno);
    in.count = (size_t)count;
    in.waiting = px_zeroed(in.count, sizeof(const px_format *));
    proffx_status status = in.waiting ? add_entries(&in, error) : px_no_memory(error);
    for (size_t i = 0; i < in.count; i++)
        free(in.entries[i]);
    free(in.entries);
    free(in.waiting);
    return status;
}

/* A file that the user named is never passed over. */
static proffx_status add_path(const px_search *search, const char *path, proffx_error *error) {
    const px_format *format;
    if (px_is_folder(path))
        return add_folder(search, path, error);
    proffx_status status = add_file(search, path, UINT_MAX, &format, &(bool){false}, error);
    if (status != PROFFX_ERROR_NO_PROFILE)
        return status;
    if (error)
        error->code = PROFFX_ERROR_INPUT;
    return PROFFX_ERROR_INPUT;
}

static proffx_status add_default(const px_search *search, proffx_error *error) {
    const char *named = getenv("PROFFX_DATA");
    if (named && *named)
        return add_path(search, named, error);
    proffx_status status = add_path(search, ".", error);
    if (status != PROFFX_ERROR_NO_PROFILE)
        return status;
    px_messages_clear(search->warnings);
    if (px_is_folder("./data"))
        status = add_folder(search, "./data", error);
    if (status != PROFFX_ERROR_NO_PROFILE)
        return status;
    return px_fail(
        error, PROFFX_ERROR_NO_PROFILE,
        "no profiler output in the current folder or in ./data; name a folder or file, or set PROFFX_DATA");
}

proffx_status px_discover(const px_search *search, const char *const *paths, size_t count,
                          proffx_error *error) {
    if (count == 0)
        PX_TRY(add_default(search, error));
    for (size_t i = 0; i < count; i++)
        PX_TRY(add_path(search, paths[i], error));
    return px_job_finish(search->job, error);
}
