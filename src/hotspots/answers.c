#include "hotspots/answers.h"

#include "base/text.h"
#include "profile/listings/options.h"
#include "table/rows.h"

#include <string.h>

enum { ALL_LANGUAGES = PROFFX_FOR_FORTRAN | PROFFX_FOR_C | PROFFX_FOR_CLANG };

static size_t unit_count(const px_audience *audience) {
    return audience->count ? audience->count : audience->build->compiled.count;
}

static const px_unit *unit_at(const px_audience *audience, size_t index) {
    return audience->count ? audience->sites[index].unit : &audience->build->compiled.units[index];
}

/* A listing without options or messages does not tell the mode. */
static unsigned language_of(const px_unit *unit) {
    if (unit->fortran || unit->clang)
        return unit->fortran ? PROFFX_FOR_FORTRAN : PROFFX_FOR_CLANG;
    return unit->remark_count || unit->options.length ? PROFFX_FOR_C : PROFFX_FOR_C | PROFFX_FOR_CLANG;
}

unsigned px_languages_of(const px_audience *audience) {
    unsigned languages = 0;
    for (size_t i = 0; i < unit_count(audience); i++)
        languages |= unit_at(audience, i)->source_only ? 0 : language_of(unit_at(audience, i));
    return !languages ? ALL_LANGUAGES : audience->chosen ? audience->chosen : languages;
}

/* In every listing of that language. */
static bool is_on(const px_audience *audience, unsigned language, const char *option) {
    bool on = false;
    for (size_t i = 0; i < unit_count(audience); i++) {
        const px_unit *unit = unit_at(audience, i);
        if (!(language_of(unit) & language) || unit->source_only || (!unit->listed && !audience->count))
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
static const char *what_is_left(const px_audience *audience, unsigned language, const char *spelling) {
    for (const char *at = spelling; *at == '-' && is_on(audience, language, at);) {
        if (*(at = past_option(at)) == '-')
            continue;
        if (!(at = strstr(at, "or -")))
            return NULL;
        spelling = at += strlen("or ");
    }
    return spelling;
}

/* Without those of the closing "with -Ka -Kb" that are on. */
static void spell(px_buffer *text, const px_audience *audience, unsigned language, const char *spelling) {
    const char *with = strstr(spelling, " with -"), *rest = with ? with + strlen(" with ") : "";
    if (!with || strpbrk(rest, ",;(#!")) {
        px_buffer_put(text, spelling);
        return;
    }
    const char *join = with > spelling && with[-1] == ',' ? ", with " : " with ";
    px_buffer_add(text, spelling, (size_t)(with - spelling) - (*join == ','));
    for (; *rest; rest = past_option(rest))
        if (!is_on(audience, language, rest))
            px_buffer_printf(text, "%s%.*s", join, (int)strcspn(rest, " "), rest), join = " ";
}

static const char *spelling_in(px_spelling spelling, unsigned language) {
    return language == PROFFX_FOR_FORTRAN ? spelling.fortran
           : language == PROFFX_FOR_C     ? spelling.c
                                          : spelling.clang;
}

static bool is_of_effect(const px_audience *audience, const px_technique *technique, unsigned language) {
    const char *spelling = spelling_in(px_spelling_for(technique, audience->family), language);
    if (!(px_languages_of(audience) & language))
        return false;
    return spelling ? what_is_left(audience, language, spelling) != NULL
                    : language == PROFFX_FOR_FORTRAN || !strstr(technique->text, "Fortran");
}

bool px_is_worth_trying(const px_audience *audience, const px_technique *technique) {
    return px_suits_family(technique->family, audience->family) &&
           (is_of_effect(audience, technique, PROFFX_FOR_FORTRAN) ||
            is_of_effect(audience, technique, PROFFX_FOR_C) ||
            is_of_effect(audience, technique, PROFFX_FOR_CLANG));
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
    const px_text_column columns[] = {PX_TECHNIQUES.fortran, PX_TECHNIQUES.c, PX_TECHNIQUES.clang};
    static const unsigned languages[] = {PROFFX_FOR_FORTRAN, PROFFX_FOR_C, PROFFX_FOR_CLANG};
    px_spelling spelling = px_spelling_for(technique, audience->family);
    px_set_text(table, PX_TECHNIQUES.technique, technique->text);
    px_set_text(table, PX_TECHNIQUES.name, technique->name);
    px_set_text(table, PX_TECHNIQUES.risk, px_risk_names[technique->risk]);
    px_set_text(table, PX_TECHNIQUES.caveat, spelling.caveat ? spelling.caveat : technique->caveat);
    for (size_t i = 0; i < PX_COUNT(languages); i++) {
        const char *whole = spelling_in(spelling, languages[i]);
        px_buffer text = {0};
        if (whole && is_of_effect(audience, technique, languages[i]))
            spell(&text, audience, languages[i], what_is_left(audience, languages[i], whole));
        respell(&text, registers);
        px_set_buffer(table, columns[i], &text);
    }
}

const px_technique *px_answer_to(const px_audience *audience, const px_playbook *book,
                                 const px_meaning *obstacle, size_t index) {
    const px_technique *technique = px_find_technique(book, obstacle->techniques[index]);
    return technique && px_is_worth_trying(audience, technique) ? technique : NULL;
}
