#include "profile/listings/cautions.h"

#include "profile/listings/options.h"
#include "profile/listings/origins.h"

static void warn_of_cut(px_build *build, const px_unit *unit) {
    if (unit->cut)
        PX_BUILD_WARN(
            build, &build->warnings, PX_W_listing_cut,
            "%s is cut short after line %u of %s, so later loops and messages are missing; copy or build it "
            "again",
            px_build_text(build, unit->listing), unit->row_count ? unit->rows[unit->row_count - 1].line : 0,
            px_build_text(build, unit->file));
}

/* One such file among others is only warned of. */
static void warn_of_levels(px_build *build) {
    px_compiled *compiled = &build->compiled;
    bool all = true;
    for (size_t i = 0; i < compiled->count; i++)
        all &= !compiled->units[i].listed || px_is_unoptimised(&compiled->units[i]);
    for (size_t i = 0; i < compiled->count; i++)
        if (px_is_unoptimised(&compiled->units[i]))
            PX_BUILD_WARN(
                build, all ? &compiled->unoptimised : &build->warnings, PX_W_unoptimised,
                "%s is not optimised at all: its listing shows -O0. Build it with -Kfast, and measure again.",
                px_build_text(build, compiled->units[i].file));
}

static void warn_of_namesakes(px_build *build) {
    px_map seen = {0};
    for (size_t i = 0; i < build->compiled.count; i++) {
        const px_unit *unit = &build->compiled.units[i];
        size_t known = seen.count;
        if (!unit->loop_count || unit->stale != PX_NONE)
            continue;
        build->compiled.failed |= px_map_number(&seen, unit->file) == PX_NONE;
        if (seen.count == known)
            PX_BUILD_WARN(build, &build->warnings, PX_W_same_file_name,
                          "several files or builds are named %s; each has rows of its own",
                          px_build_text(build, unit->file));
    }
    px_map_clear(&seen);
}

static bool tells_of_loops(const px_build *build, const px_unit *unit) {
    bool tells = unit->listed;
    for (size_t i = 0; i < unit->remark_count && !tells; i++) {
        const px_meaning *meaning = px_meaning_of(build, &unit->remarks[i]);
        tells = unit->remarks[i].loop != PX_NONE &&
                (meaning ? meaning->names != PX_NAMES_STATEMENT : !unit->row_count);
    }
    return tells;
}

static void warn_of_silence(px_build *build) {
    px_compiled *compiled = &build->compiled;
    if (compiled->count && compiled->units->compiler == PX_FUJITSU && !compiled->units->clang)
        PX_BUILD_WARN(
            build, &build->warnings, PX_W_no_loop_messages,
            "no message is about a loop, as with -Koptmsg=1; compile with -Koptmsg=2, which tells of every "
            "loop");
    else
        PX_BUILD_WARN(
            build, &compiled->unoptimised, PX_W_no_loop_messages,
            "No remark is about a loop. If the files have loops, they were built without optimisation, or "
            "their remarks were not saved: compile with -O3, and keep standard error.");
}

void px_add_cautions(px_build *build) {
    warn_of_levels(build);
    px_judge_commands(build);
    build->compiled.failed |= !px_messages_merge(&build->warnings, &build->compiled.warnings);
    bool told = build->compiled.unoptimised.count || build->compiled.warnings.count;
    for (size_t i = 0; i < build->compiled.count; i++) {
        warn_of_cut(build, &build->compiled.units[i]);
        told |= tells_of_loops(build, &build->compiled.units[i]);
    }
    warn_of_namesakes(build);
    if (!told)
        warn_of_silence(build);
}
