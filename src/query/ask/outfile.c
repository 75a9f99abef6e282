/* Whether a file may take an answer. */
#include "base/memory.h"
#include "base/text.h"
#include "formats/identify.h"
#include "formats/list.h"
#include "profile/listings/open.h"
#include "profile/listings/walk.h"
#include "profile/profile.h"
#include "query/ask/query.h"

#include <string.h>
#include <unistd.h>

static bool is_among(const char *word, const char *words) {
    char padded[16];
    return !strchr(word, ' ') && snprintf(padded, sizeof padded, " %s ", word) < (int)sizeof padded &&
           px_text_contains(words, padded);
}

proffx_ending proffx_ending_of(const char *path) {
    static const char ours[] = " csv json html htm svg folded md markdown ";
    static const char others[] =
        " pdf ps eps tex rst rtf doc docx odt ppt pptx odp xls xlsx xlsm xlsb ods"
        " png jpg jpeg gif bmp tif tiff webp emf wmf svgz"
        " xml xhtml yaml yml toml tsv jsonl ndjson ipynb parquet arrow feather h5 hdf5 nc mat npy npz pkl "
        "pickle"
        " db sqlite sqlite3 gz tgz bz2 xz zst lz4 zip 7z tar"
        " c h cc cpp cxx hh hpp hxx cu f for f77 f90 f95 f03 f08 inc lst py ";
    const char *dot = strrchr(path, '.');
    return !dot                        ? PROFFX_ENDING_FREE
           : is_among(dot + 1, ours)   ? PROFFX_ENDING_OURS
           : is_among(dot + 1, others) ? PROFFX_ENDING_FOREIGN
                                       : PROFFX_ENDING_FREE;
}

typedef struct target {
    const char *path;
    struct stat facts;
} target;

static proffx_status refuse(const target *file, const char *what, proffx_error *error) {
    return px_fail_at(error, PROFFX_ERROR_IO, file->path, 0,
                      "cannot write it: it is %s, which would be lost; choose another name", what);
}

/* By device and inode, which every link and spelling shares. */
static bool is_target(const target *file, const char *input) {
    struct stat facts;
    return input && (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &facts) : stat(input, &facts)) == 0 &&
           facts.st_dev == file->facts.st_dev && facts.st_ino == file->facts.st_ino;
}

static proffx_status spare(const target *file, const char *input, proffx_error *error) {
    return is_target(file, input) ? refuse(file, "an input of this command", error) : PROFFX_OK;
}

static proffx_status spare_each(const target *file, const px_strings *inputs, proffx_error *error) {
    for (size_t i = 0; i < inputs->count; i++)
        PX_TRY(spare(file, inputs->items[i].text, error));
    return PROFFX_OK;
}

static proffx_status spare_named(const target *file, const proffx_options *options, const proffx_query *query,
                                 proffx_error *error) {
    if (options)
        PX_TRY(spare_each(file, &options->metric_files, error));
    PX_TRY(spare(file, options ? options->cpu : NULL, error));
    PX_TRY(spare_each(file, &query->rule_files, error));
    PX_TRY(spare_each(file, &query->listings, error));
    PX_TRY(spare_each(file, &query->sources, error));
    return spare(file, query->parameter_file, error);
}

/* pa3.csv and the like. */
static bool has_usual_name(const char *path, const px_format *format) {
    const char *name = px_base_name(path);
    if (!format->usual_stem || !px_text_starts(name, format->usual_stem))
        return false;
    name += strlen(format->usual_stem);
    return px_is_digit(*name) &&
           px_text_equal_nocase(name + strspn(name, "0123456789"), format->usual_suffix);
}

static proffx_status spare_usual_name(const target *file, proffx_error *error) {
    for (const px_format *const *format = px_formats; *format; format++)
        if (has_usual_name(file->path, *format))
            return refuse(file, "by its name a profiler's file", error);
    return PROFFX_OK;
}

/* By its first lines, so that a damaged one is safe too. */
static proffx_status spare_profile(const target *file, proffx_error *error) {
    px_source source;
    const px_format *format;
    proffx_error cause;
    proffx_status status = px_source_open(&source, file->path, &cause);
    if (status == PROFFX_OK)
        status = px_format_identify(px_formats, &source, &format, &cause);
    px_source_clear(&source);
    return status == PROFFX_OK             ? refuse(file, "a profiler's file", error)
           : status == PROFFX_ERROR_MEMORY ? px_no_memory(error)
                                           : PROFFX_OK;
}

static proffx_status open_as_listing(const char *path) {
    px_build build = {0};
    px_string name = {(char *)path, strlen(path)};
    proffx_status status =
        px_build_open(&build, &(px_strings){.items = &name, .count = 1}, &(px_strings){0}, NULL);
    px_build_clear(&build);
    return status;
}

/* Sources and a build's output can have any name. So all that a walk meets is spared, except what an earlier
 * answer left: a file with one of our endings that is no listing. */
static proffx_status spare_walked(void *context, const char *path, proffx_error *error) {
    const target *file = context;
    if (!is_target(file, path))
        return PROFFX_OK;
    proffx_status status = proffx_ending_of(path) == PROFFX_ENDING_OURS ? open_as_listing(path) : PROFFX_OK;
    return status == PROFFX_OK
               ? refuse(file, "an input of this command, in a folder of listings or sources", error)
           : status == PROFFX_ERROR_MEMORY ? px_no_memory(error)
                                           : PROFFX_OK;
}

static proffx_status spare_folders(target *file, const px_strings *folders, proffx_error *error) {
    for (size_t i = 0; i < folders->count; i++)
        PX_TRY(px_walk(folders->items[i].text, spare_walked, file, error));
    return PROFFX_OK;
}

proffx_status proffx_check_output(const char *output, const char *const *paths, size_t count,
                                  const proffx_options *options, const proffx_query *query,
                                  proffx_error *error) {
    target file = {.path = output};
    query = px_query_or_default(query);
    if (stat(output, &file.facts) != 0 || !S_ISREG(file.facts.st_mode))
        return PROFFX_OK;
    PX_TRY(spare_profile(&file, error));
    PX_TRY(spare_usual_name(&file, error));
    for (size_t i = 0; i < count; i++)
        PX_TRY(spare(&file, paths[i], error));
    PX_TRY(spare_named(&file, options, query, error));
    PX_TRY(spare_folders(&file, &query->listings, error));
    return spare_folders(&file, &query->sources, error);
}
