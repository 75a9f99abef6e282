#include "profile/listings/origins.h"

#include "formats/listing/commands.h"
#include "formats/listing/words.h"
#include "profile/listings/options.h"

void px_bind_commands(px_build *build) {
    px_compiled *compiled = &build->compiled;
    for (px_unit *unit = compiled->units; unit != compiled->units + compiled->count; unit++) {
        px_bind_command(compiled, unit);
        if (unit->command != PX_NONE && !unit->listed)
            px_buffer_put(&unit->options, px_build_text(build, compiled->commands[unit->command].options));
        compiled->failed |= unit->options.failed;
    }
}

static bool shows_fujitsu(const px_build *build, const px_unit *unit) {
    bool shows = unit->listed ||
                 (unit->command != PX_NONE && build->compiled.commands[unit->command].compiler == PX_FUJITSU);
    for (size_t i = 0; i < unit->remark_count && !shows; i++) {
        const px_remark *remark = &unit->remarks[i];
        const px_meaning *meaning = px_meaning_of(build, remark);
        shows = remark->pieces || (meaning && meaning->compiler == PX_FUJITSU) ||
                strstr(px_build_text(build, remark->code), "=sve-");
    }
    return shows;
}

void px_settle_compilers(px_build *build) {
    px_unit *units = build->compiled.units, *end = units + build->compiled.count;
    bool fujitsu = false;
    for (const px_unit *unit = units; unit != end && !fujitsu; unit++)
        fujitsu = shows_fujitsu(build, unit);
    for (px_unit *unit = units; unit != end; unit++)
        if (unit->clang && (!fujitsu || unit->fortran))
            unit->compiler = PX_LLVM;
}

px_compiler px_compiler_of_directives(const px_build *build) {
    unsigned seen = 0;
    for (const px_unit *unit = build->compiled.units; unit != build->compiled.units + build->compiled.count;
         unit++)
        for (size_t i = 0; i < unit->row_count; i++)
            seen |= px_glossary_owners(&build->glossary, px_past_blanks(px_row_text(unit, &unit->rows[i])));
    px_compiler compiler = PX_FUJITSU;
    while (compiler < PX_ANY_COMPILER && seen != 1U << compiler)
        compiler++;
    return compiler;
}

/* The commands that lack something. */
typedef struct lack {
    const px_command *first;
    size_t count;
} lack;

static void note_lack(lack *found, const px_command *command) {
    found->first = found->count++ ? found->first : command;
}

static bool has_target(const px_glossary *glossary, const char *options) {
    for (size_t i = 0; i < glossary->targets.count; i++)
        if (strstr(options, glossary->targets.items[i].text))
            return true;
    return false;
}

/* A fault of some files among others is only warned of. */
static void warn_of(px_build *build, lack found, size_t all, px_code code) {
    px_buffer subject = {0};
    if (!found.count)
        return;
    px_buffer_put(&subject,
                  found.count == all && all > 1 ? "The build" : px_build_text(build, found.first->file));
    if (found.count > 1 && found.count < all)
        px_buffer_printf(&subject, ", like %zu more,", found.count - 1);
    px_messages *list = found.count == all ? &build->compiled.unoptimised : &build->warnings;
    const char *log = px_build_text(build, found.first->log), *target = build->glossary.targets.items[0].text;
    if (code == PX_W_unoptimised)
        PX_BUILD_WARN(build, list, code,
                      "%s is not optimised at all (%s, line %llu). Compile with -O3 %s first.",
                      px_buffer_text(&subject), log, (unsigned long long)found.first->number, target);
    else
        PX_BUILD_WARN(
            build, list, code,
            "%s is compiled without %s (%s, line %llu), so it is not tuned for the CPU and may not use SVE. "
            "Add that option first.",
            px_buffer_text(&subject), target, log, (unsigned long long)found.first->number);
    build->compiled.failed |= subject.failed;
    px_buffer_clear(&subject);
}

void px_judge_commands(px_build *build) {
    const px_compiled *compiled = &build->compiled;
    lack level = {0}, target = {0};
    size_t all = 0;
    for (const px_command *each = compiled->commands; each != compiled->commands + compiled->command_count;
         each++) {
        const char *options = px_build_text(build, each->options);
        if (each->compiler == PX_FUJITSU || each->open)
            continue;
        all++;
        if (px_level_is_zero(options, true))
            note_lack(&level, each);
        if (!has_target(&build->glossary, options))
            note_lack(&target, each);
    }
    warn_of(build, level, all, PX_W_unoptimised);
    if (target.count != level.count || target.first != level.first)
        warn_of(build, target, all, PX_W_untargeted);
    bool fujitsu = false;
    for (size_t i = 0; i < compiled->count; i++)
        fujitsu |= compiled->units[i].compiler == PX_FUJITSU;
    if (!all && !fujitsu && build->vectors == PX_VECTORS_NARROW)
        PX_BUILD_WARN(build, &build->compiled.unoptimised, PX_W_untargeted,
                      "No loop has SVE's wide vectors, as in a build without %s. Check that option first.",
                      build->glossary.targets.items[0].text);
}
