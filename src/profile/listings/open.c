#include "profile/listings/open.h"

#include "base/text.h"
#include "formats/listing/listing.h"
#include "profile/listings/cautions.h"
#include "profile/listings/merge.h"
#include "profile/listings/origins.h"
#include "profile/listings/sources.h"
#include "profile/listings/verdicts.h"
#include "profile/listings/walk.h"

typedef struct search {
    px_build *build;
    const char *named; /* by the user, and so never passed over */
} search;

/* What LLVM says in its analysis of a loop comes before its verdict, whether we know the words or not. */
static px_reading read_message(void *context, const char *code, const char *text) {
    static const px_role roles[] = {PX_ROLE_WHOLE,  PX_ROLE_NOISE, PX_ROLE_REFUSAL,
                                    PX_ROLE_REASON, PX_ROLE_ASIDE, PX_ROLE_COMPROMISE};
    px_build *build = context;
    const px_meaning *meaning = px_glossary_find(&build->glossary, code, text);
    if (!meaning)
        return (px_reading){PX_NONE,
                            px_text_starts(code, "-Rpass-analysis") ? PX_ROLE_REASON : PX_ROLE_UNKNOWN, true};
    build->vectors |= meaning->vectors;
    return (px_reading){(uint32_t)(meaning - build->glossary.meanings), roles[meaning->said],
                        meaning->said != PX_SAID_IN_VAIN && (!meaning->text || meaning->fuses)};
}

static proffx_status read_file(px_build *build, const char *path, bool *records, proffx_error *error) {
    px_source source;
    proffx_status status = px_source_open(&source, path, error);
    if (status == PROFFX_OK)
        status = px_listing_read(&build->compiled, &source, (px_judge){read_message, build}, records, error);
    px_source_clear(&source);
    build->record_files += *records;
    return status;
}

static proffx_status add_file(void *context, const char *path, proffx_error *error) {
    const search *state = context;
    px_compiled *compiled = &state->build->compiled;
    size_t before = compiled->count;
    proffx_error cause;
    bool records = false;
    proffx_status status = read_file(state->build, path, &records, &cause);
    if (status == PROFFX_OK)
        return status;
    if (path == state->named || records || status == PROFFX_ERROR_MEMORY)
        return px_fail(error, status, "%s", cause.message);
    while (compiled->count > before)
        px_unit_clear(&compiled->units[--compiled->count]);
    return px_warn(&state->build->warnings, PX_W_passed_over, "passed over %s", cause.message)
               ? PROFFX_OK
               : px_no_memory(error);
}

static size_t count_findings(const px_build *build) {
    const px_compiled *compiled = &build->compiled;
    return compiled->count + compiled->unoptimised.count + compiled->warnings.count +
           compiled->command_count + build->record_files;
}

static proffx_status add_path(px_build *build, const char *path, proffx_error *error) {
    size_t before = count_findings(build);
    PX_TRY(px_walk(path, add_file, &(search){build, path}, error));
    if (count_findings(build) > before)
        return PROFFX_OK;
    return px_fail_at(
        error, PROFFX_ERROR_INPUT, path, 0,
        "no listing or message of a compiler here (archives and binary files are not read). Build with "
        "optimisation and name what these give: Fujitsu -Nlst=t -Koptmsg=2; GCC 9 or later "
        "-fopt-info-vec-optimized-missed; clang and flang -fsave-optimization-record");
}

proffx_status px_build_open(px_build *build, const px_strings *listings, const px_strings *sources,
                            proffx_error *error) {
    PX_TRY(px_glossary_load(&build->glossary, error));
    for (size_t i = 0; i < listings->count; i++)
        PX_TRY(add_path(build, listings->items[i].text, error));
    px_bind_commands(build);
    PX_TRY(px_merge_units(build, error));
    px_settle_compilers(build);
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
