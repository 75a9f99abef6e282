#include "profile/listings/open.h"

#include "formats/listing/listing.h"
#include "profile/listings/cautions.h"
#include "profile/listings/merge.h"
#include "profile/listings/sources.h"
#include "profile/listings/verdicts.h"
#include "profile/listings/walk.h"

typedef struct search {
    px_build *build;
    const char *named; /* by the user, and so never passed over */
} search;

static proffx_status read_file(px_build *build, const char *path, proffx_error *error) {
    px_source source;
    proffx_status status = px_source_open(&source, path, error);
    if (status == PROFFX_OK)
        status = px_listing_read(&build->compiled, &source, error);
    px_source_clear(&source);
    return status;
}

static proffx_status add_file(void *context, const char *path, proffx_error *error) {
    const search *state = context;
    px_compiled *compiled = &state->build->compiled;
    size_t before = compiled->count;
    proffx_error cause;
    proffx_status status = read_file(state->build, path, &cause);
    if (status == PROFFX_OK)
        return status;
    if (path == state->named || status == PROFFX_ERROR_MEMORY)
        return px_fail(error, status, "%s", cause.message);
    while (compiled->count > before)
        px_unit_clear(&compiled->units[--compiled->count]);
    return px_warn(&state->build->warnings, PX_W_passed_over, "passed over %s", cause.message)
               ? PROFFX_OK
               : px_no_memory(error);
}

static proffx_status add_path(px_build *build, const char *path, proffx_error *error) {
    size_t before = build->compiled.count + build->compiled.unoptimised.count;
    PX_TRY(px_walk(path, add_file, &(search){build, path}, error));
    if (build->compiled.count + build->compiled.unoptimised.count > before)
        return PROFFX_OK;
    return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                      "no listing or message of Fujitsu's compilers here (archives and binary files are not "
                      "read); compile with "
                      "-Nlst=t -Koptmsg=2, or in clang mode -ffj-lst=t '-Rpass=.*' '-Rpass-analysis=.*', and "
                      "name the .lst files and the build's output");
}

proffx_status px_build_open(px_build *build, const px_strings *listings, const px_strings *sources,
                            proffx_error *error) {
    PX_TRY(px_glossary_load(&build->glossary, error));
    for (size_t i = 0; i < listings->count; i++)
        PX_TRY(add_path(build, listings->items[i].text, error));
    PX_TRY(px_merge_units(build, error));
    PX_TRY(px_add_sources(build, sources, error));
    for (size_t i = 0; i < build->compiled.count; i++)
        px_settle_verdicts(build, &build->compiled.units[i]);
    px_add_cautions(build);
    return build->compiled.failed ? px_no_memory(error) : PROFFX_OK;
}

void px_build_clear(px_build *build) {
    px_compiled_clear(&build->compiled);
    px_glossary_clear(&build->glossary);
    px_messages_clear(&build->warnings);
}
