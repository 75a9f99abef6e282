#include "hotspots/answers.h"

#include "base/text.h"
#include "profile/listings/options.h"
#include "profile/listings/origins.h"
#include "table/rows.h"

#include <string.h>

static size_t unit_count(const px_audience *audience) {
    return audience->count ? audience->count : audience->build->compiled.count;
}

static const px_unit *unit_at(const px_audience *audience, size_t index) {
    return audience->count ? audience->sites[index].unit : &audience->build->compiled.units[index];
}

/* A listing without options or messages does not tell the mode. */
static unsigned languages_of(const px_unit *unit) {
    if (unit->fortran || unit->clang)
        return unit->fortran ? PX_FORTRAN : PX_CLANG_MODE;
    return unit->remark_count || unit->options.length || unit->source_only ? PX_C : PX_C | PX_CLANG_MODE;
}

static unsigned dialects_of(const px_unit *unit, px_choice chosen) {
    return px_dialects_of(chosen.has_compiler ? chosen.compiler : unit->compiler,
                          chosen.languages ? chosen.languages : languages_of(unit));
}

/* The files with markers speak for the others. */
px_choice px_choose_by_sources(const px_build *build, px_choice chosen) {
    unsigned all = 0, marked = 0;
    for (const px_unit *unit = build->compiled.units; unit != build->compiled.units + build->compiled.count;
         unit++) {
        if (!unit->source_only)
            return chosen;
        all |= px_is_header_name(px_build_text(build, unit->file)) ? 0 : languages_of(unit);
        marked |= unit->marker_count ? languages_of(unit) : 0;
    }
    unsigned languages = marked ? marked : all;
    px_compiler compiler = px_compiler_of_directives(build);
    if (!chosen.languages && (languages == PX_FORTRAN || languages == PX_C))
        chosen.languages = languages;
    if (!chosen.has_compiler && compiler != PX_ANY_COMPILER)
        chosen.compiler = compiler, chosen.has_compiler = true;
    return chosen;
}

/* 0 if the compiler has said nothing. */
static unsigned dialects_shown(const px_audience *audience) {
    unsigned dialects = 0;
    for (size_t i = 0; i < unit_count(audience); i++)
        dialects |=
            unit_at(audience, i)->source_only ? 0 : dialects_of(unit_at(audience, i), audience->chosen);
    return dialects;
}

static px_compiler compiler_by_default(const px_audience *audience) {
    const px_compiled *compiled = &audience->build->compiled;
    return audience->chosen.has_compiler   ? audience->chosen.compiler
           : compiled->command_count       ? compiled->commands->compiler
           : audience->build->record_files ? PX_LLVM
                                           : PX_FUJITSU;
}

unsigned px_dialects_for(const px_audience *audience) {
    unsigned shown = dialects_shown(audience), languages = audience->chosen.languages;
    return shown ? shown
                 : px_dialects_of(compiler_by_default(audience), languages ? languages : PX_ALL_LANGUAGES);
}

static const px_dialect *first_of(unsigned dialects) {
    return &px_dialects[__builtin_ctz(dialects)];
}

void px_note_dialects(proffx_table *table, const px_audience *audience) {
    unsigned dialects = px_dialects_for(audience);
    px_compiler compiler = first_of(dialects)->compiler;
    if (!(dialects & (dialects - 1)))
        px_table_set_text_attribute(table, PX_TECHNIQUES_LANGUAGE, first_of(dialects)->name);
    if (compiler != PX_FUJITSU && !(dialects & ~px_dialects_of(compiler, PX_ALL_LANGUAGES)))
        px_table_set_text_attribute(table, PX_TECHNIQUES_COMPILER, px_compiler_names[compiler]);
}

/* In every file of that dialect whose options are known. */
static bool is_on(const px_audience *audience, size_t dialect, const char *option) {
    bool on = false;
    for (size_t i = 0; i < unit_count(audience); i++) {
        const px_unit *unit = unit_at(audience, i);
        if (!(dialects_of(unit, (px_choice){0}) >> dialect & 1) || unit->source_only ||
            (!unit->listed && !unit->options.length && !audience->count))
            continue;
        if (!(on = px_option_is_on(audience->build, unit, option)))
            break;
    }
    return on;
}

static const char *past_option(const char *at) {
    at += strcspn(at, " ,;");
    return at + (*at == ' ');
}

/* Spellings go "-Ka (note) or -Kb; directive", and a directive does no more than its option. NULL if all are
 * on. */
static const char *what_is_left(const px_audience *audience, size_t dialect, const char *spelling) {
    for (const char *at = spelling; *at == '-' && is_on(audience, dialect, at);) {
        if (*(at = past_option(at)) == '-')
            continue;
        if (!(at = strstr(at, "or -")))
            return NULL;
        spelling = at += strlen("or ");
    }
    return spelling;
}

/* Without those of the closing "with -Ka -Kb" that are on. */
static void spell(px_buffer *text, const px_audience *audience, size_t dialect, const char *spelling) {
    const char *with = strstr(spelling, " with -"), *rest = with ? with + strlen(" with ") : "";
    if (!with || strpbrk(rest, ",;(#!")) {
        px_buffer_put(text, spelling);
        return;
    }
    const char *join = with > spelling && with[-1] == ',' ? ", with " : " with ";
    px_buffer_add(text, spelling, (size_t)(with - spelling) - (*join == ','));
    for (; *rest; rest = past_option(rest))
        if (!is_on(audience, dialect, rest))
            px_buffer_printf(text, "%s%.*s", join, (int)strcspn(rest, " "), rest), join = " ";
}

static const char *spelling_in(const px_audience *audience, const px_technique *technique, size_t dialect) {
    return px_spelling_for(technique, audience->family, px_dialects[dialect].compiler).in[dialect];
}

static bool is_of_effect(const px_audience *audience, const px_technique *technique, size_t dialect) {
    const char *spelling = spelling_in(audience, technique, dialect);
    return !spelling || (*spelling && what_is_left(audience, dialect, spelling));
}

bool px_is_worth_trying(const px_audience *audience, const px_technique *technique) {
    unsigned dialects = px_suits_family(technique->family, audience->family) ? px_dialects_for(audience) : 0;
    for (size_t i = 0; i < PX_DIALECT_COUNT; i++)
        if (dialects >> i & 1 && is_of_effect(audience, technique, i))
            return true;
    return false;
}

/* A table has every dialect that the code may be in, of which its text shows one. Remarks without their
 * command may be from Fujitsu's clang mode. */
static unsigned dialects_to_fill(const px_audience *audience) {
    unsigned shown = dialects_shown(audience);
    bool open = !audience->chosen.has_compiler && !audience->build->compiled.command_count;
    if (!shown)
        return px_dialects_of(open ? PX_ANY_COMPILER : compiler_by_default(audience), PX_ALL_LANGUAGES);
    return shown |
           (open && shown == px_dialects_of(PX_LLVM, PX_C) ? px_dialects_of(PX_FUJITSU, PX_CLANG_MODE) : 0);
}

/* The options for the kinds of registers differ in one letter: -Kswp_freg_rate, SWP_IREG_RATE. */
static void respell(px_buffer *text, const char *registers) {
    for (size_t i = 0; registers && !text->failed && i < text->length; i++) {
        const char *at = px_buffer_text(text) + i;
        if (px_text_starts(at, "freg") || px_text_starts(at, "FREG"))
            text->bytes[i] = (char)(*at + *registers - 'f');
    }
}

void px_set_technique(proffx_table *table, const px_audience *audience, const px_technique *technique,
                      const char *registers) {
    px_spelling own =
        px_spelling_for(technique, audience->family, first_of(px_dialects_for(audience))->compiler);
    unsigned dialects = dialects_to_fill(audience);
    px_set_text(table, PX_TECHNIQUES.technique, own.text ? own.text : technique->text);
    px_set_text(table, PX_TECHNIQUES.name, technique->name);
    px_set_text(table, PX_TECHNIQUES.risk, px_risk_names[technique->risk]);
    const char *caveat = own.caveat ? own.caveat : technique->caveat;
    px_set_text(table, PX_TECHNIQUES.caveat, caveat && *caveat ? caveat : NULL);
    for (size_t i = 0; i < PX_DIALECT_COUNT; i++) {
        const char *whole = spelling_in(audience, technique, i);
        px_buffer text = {0};
        if (whole && dialects >> i & 1 && is_of_effect(audience, technique, i))
            spell(&text, audience, i, what_is_left(audience, i, whole));
        respell(&text, registers);
        px_set_buffer(table, (px_text_column){px_dialects[i].name}, &text);
    }
}

const px_technique *px_answer_to(const px_audience *audience, const px_playbook *book,
                                 const px_meaning *obstacle, size_t index) {
    const px_technique *technique = px_find_technique(book, obstacle->techniques[index]);
    return technique && px_is_worth_trying(audience, technique) ? technique : NULL;
}
