#include "profile/listings/sources.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/listing/listing.h"
#include "profile/listings/merge.h"
#include "profile/listings/verdicts.h"
#include "profile/listings/walk.h"

#include <errno.h>
#include <string.h>

/* The files that have the base name of some unit. */
typedef struct shelf {
    px_build *build;
    px_strings wanted, paths;
    px_map last_of, before; /* from a base name to its last path, and from a path to the one before */
    px_map likeness;        /* from a path to the most names that it shares with a unit's */
} shelf;

static uint32_t base_of(const shelf *files, const char *path) {
    return px_strings_find(&files->wanted, px_base_name(path), strlen(px_base_name(path)));
}

static proffx_status shelve(void *context, const char *path, proffx_error *error) {
    shelf *files = context;
    size_t known = files->paths.count;
    uint32_t base = base_of(files, path), id = base == PX_NONE ? 0 : px_strings_add_text(&files->paths, path);
    if (id != PX_NONE && files->paths.count == known)
        return PROFFX_OK;
    uint32_t last = px_map_get(&files->last_of, base);
    bool sound = id != PX_NONE && (last == PX_NONE || px_map_put(&files->before, id, last)) &&
                 px_map_put(&files->last_of, base, id);
    return sound ? PROFFX_OK : px_no_memory(error);
}

static proffx_status fill(shelf *files, const px_strings *folders, proffx_error *error) {
    const px_compiled *compiled = &files->build->compiled;
    struct stat facts;
    for (size_t i = 0; i < compiled->count; i++)
        if (px_strings_add_text(&files->wanted,
                                px_base_name(px_compiled_text(compiled, compiled->units[i].file))) == PX_NONE)
            return px_no_memory(error);
    for (size_t i = 0; i < folders->count; i++) {
        if (stat(folders->items[i].text, &facts) != 0)
            return px_fail_errno(error, folders->items[i].text, "look for source files in it", errno);
        PX_TRY(px_walk(folders->items[i].text, shelve, files, error));
    }
    return files->paths.count || px_warn(&files->build->warnings, PX_W_sources_missing,
                                         "none of the compiled files is among the sources given")
               ? PROFFX_OK
               : px_no_memory(error);
}

/* Whether no unit so far fits the path better. */
static bool claim(shelf *files, uint32_t path, size_t common) {
    uint32_t most = px_map_get(&files->likeness, path);
    if (most != PX_NONE && most > common)
        return false;
    files->build->compiled.failed |= !px_map_put(&files->likeness, path, (uint32_t)common);
    return true;
}

/* The path that ends most like the unit's, and no more like another's; `*tied` if a second one does too. NULL
 * if there is none. */
static const char *find_file(shelf *files, const px_unit *unit, bool *tied) {
    const char *name = px_build_text(files->build, unit->file), *best = NULL;
    px_buffer whole = {0};
    size_t most = 0;
    px_buffer_printf(&whole, "%s/%s", px_build_text(files->build, unit->folder),
                     name + (strncmp(name, "./", 2) ? 0 : 2));
    for (uint32_t id = px_map_get(&files->last_of, base_of(files, name)); id != PX_NONE;
         id = px_map_get(&files->before, id)) {
        size_t common = px_common_ending(px_buffer_text(&whole), files->paths.items[id].text);
        if (!claim(files, id, common))
            continue;
        *tied = common == most || (*tied && common < most);
        best = common > most ? files->paths.items[id].text : best;
        most = PX_MAX(most, common);
    }
    files->build->compiled.failed |= whole.failed;
    px_buffer_clear(&whole);
    return best;
}

/* Blanks do not count, nor what follows Japanese text, which the two may encode differently. */
static bool same_text(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t\f");
        b += strspn(b, " \t\f");
        if (*a != *b || !*a)
            return *a == *b || (*a & *b & 0x80);
    }
}

static uint32_t find_difference(const px_unit *listed, const px_unit *source) {
    for (size_t i = 0; i < listed->row_count && !px_is_cut_by(listed, listed->rows[i].line); i++) {
        const px_source_row *row = px_unit_row(source, listed->rows[i].line);
        if (!same_text(px_row_text(listed, &listed->rows[i]), row ? px_row_text(source, row) : ""))
            return listed->rows[i].line;
    }
    return PX_NONE;
}

static void call_stale(px_build *build, px_unit *unit, const char *path, uint32_t line) {
    px_buffer text = {0};
    px_buffer_printf(&text, "%s is of another version of the source than %s, at line %u; build it again",
                     px_build_text(build, unit->listing), path, line);
    px_make_stale(build, unit, &text);
}

/* The source takes over the unit's names and messages, and then its place. */
static void adopt(px_unit *unit, px_unit *source) {
    source->remarks = unit->remarks;
    source->remark_count = unit->remark_count;
    source->remark_capacity = unit->remark_capacity;
    source->options = unit->options;
    *unit = *source;
    *source = (px_unit){0};
}

static proffx_status read_source(px_build *build, px_unit *unit, const char *path, proffx_error *error) {
    px_source file;
    proffx_status status = px_source_open(&file, path, error);
    if (status == PROFFX_OK)
        status = px_listing_read_source(&build->compiled, unit, &file, error);
    px_source_clear(&file);
    return status;
}

/* Whether the source has loops past the listing's end. */
static bool goes_on(const px_unit *source, const px_unit *listed) {
    return source->loop_count && listed->row_count &&
           source->loops[source->loop_count - 1].line > listed->rows[listed->row_count - 1].line;
}

static proffx_status hold_against(px_build *build, px_unit *unit, const char *path, proffx_error *error) {
    px_unit source = {unit->file,
                      unit->folder,
                      unit->listing,
                      PX_NONE,
                      .fortran = unit->fortran,
                      .clang = unit->clang,
                      .compiler = unit->compiler,
                      .command = unit->command};
    proffx_status status = read_source(build, &source, path, error);
    uint32_t line = unit->listed ? find_difference(unit, &source) : px_find_misfit(build, unit, &source);
    if (status == PROFFX_OK && line != PX_NONE)
        call_stale(build, unit, path, line);
    else if (status == PROFFX_OK && !unit->listed)
        adopt(unit, &source);
    else if (status == PROFFX_OK)
        unit->cut |= goes_on(&source, unit);
    px_unit_clear(&source);
    return status;
}

static proffx_status add_source(shelf *files, px_unit *unit, proffx_error *error) {
    bool tied = false;
    const char *path = unit->stale == PX_NONE ? find_file(files, unit, &tied) : NULL;
    if (!path || !tied)
        return path ? hold_against(files->build, unit, path, error) : PROFFX_OK;
    return px_warn(&files->build->warnings, PX_W_source_ambiguous,
                   "several source files could be %s, so none is used; name its own folder",
                   px_build_text(files->build, unit->file))
               ? PROFFX_OK
               : px_no_memory(error);
}

proffx_status px_add_sources(px_build *build, const px_strings *folders, proffx_error *error) {
    shelf files = {.build = build};
    proffx_status status = folders->count ? fill(&files, folders, error) : PROFFX_OK;
    for (size_t i = 0; files.paths.count && i < build->compiled.count; i++)
        find_file(&files, &build->compiled.units[i], &(bool){false});
    for (size_t i = 0; status == PROFFX_OK && files.paths.count && i < build->compiled.count; i++)
        status = add_source(&files, &build->compiled.units[i], error);
    px_strings_clear(&files.wanted);
    px_strings_clear(&files.paths);
    px_map_clear(&files.last_of);
    px_map_clear(&files.before);
    px_map_clear(&files.likeness);
    return status;
}

static proffx_status add_other(void *context, const char *path, proffx_error *error) {
    px_build *build = context;
    if (!px_is_source_name(path) && !px_is_header_name(path))
        return PROFFX_OK;
    uint32_t name = px_compiled_name(&build->compiled, path, strlen(path));
    if (px_compiled_add(&build->compiled, name, name) == PX_NONE)
        return px_no_memory(error);
    px_unit *unit = &build->compiled.units[build->compiled.count - 1];
    unit->fortran = px_is_fortran_name(path);
    unit->source_only = true;
    return read_source(build, unit, path, error);
}

proffx_status px_add_other_sources(px_build *build, const px_strings *folders, proffx_error *error) {
    for (size_t i = 0; i < folders->count; i++)
        PX_TRY(px_walk(folders->items[i].text, add_other, build, error));
    return PROFFX_OK;
}
