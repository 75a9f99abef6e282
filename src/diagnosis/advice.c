#include "diagnosis/advice.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_ADVICE = 3 };

static void add_technique(const px_advising *about, const px_cause *cause, const px_technique *technique,
                          proffx_table *part) {
    px_add_region_row(part, about->summary->job, about->region);
    px_set_text(part, PX_TECHNIQUES.cause, cause->name);
    px_set_technique(part, &about->audience, technique, NULL);
}

static bool is_of_use(const px_advising *about, const px_technique *technique) {
    return px_is_worth_trying(&about->audience, technique) &&
           px_rule_verdict(&technique->use, &about->causes->facts).value != 0;
}

static void add_piece(const px_advising *about, px_found found, proffx_table *advice) {
    px_buffer text = {0};
    px_rule_text(&found.rule->signs, &about->causes->facts, &text);
    px_buffer_put(&text, found.provisional ? " This may be a symptom of a cause that was not examined." : "");
    px_add_region_row(advice, about->summary->job, about->region);
    px_set_text(advice, PX_ADVICE.rule, found.rule->signs.name);
    px_set_buffer(advice, PX_ADVICE.text, &text);
    px_set_text(advice, PX_ADVICE.cause, found.rule->cause->name);
    px_set_real(advice, PX_ADVICE.at_stake, found.at_stake);
}

void px_add_advice(const px_advising *about, proffx_table *advice, proffx_table *techniques) {
    for (size_t i = 0; i < PX_MIN(about->causes->count, MOST_ADVICE); i++) {
        const px_advice_rule *rule = about->causes->ranked[i].rule;
        add_piece(about, about->causes->ranked[i], advice);
        for (size_t j = 0; j < rule->technique_count; j++)
            if (is_of_use(about, rule->techniques[j]))
                add_technique(about, rule->cause, rule->techniques[j], techniques);
    }
}

void px_note_unexamined(const px_advising *about, px_buffer *note) {
    uint32_t runs = 0;
    for (size_t i = 0; i < about->book->cause_count; i++) {
        if (!about->causes->wanted[i])
            continue;
        px_buffer_put(note, runs ? ", " : note->length ? " Not examined: " : "Not examined: ");
        px_buffer_put(note, about->book->causes[i].name);
        runs |= about->causes->wanted[i];
    }
    if (!runs)
        return;
    px_buffer_put(note, "; that needs ");
    px_name_missing_files(about->summary, runs, note);
    px_buffer_put(note, ".");
}

/* Adds no row for what this kind of profile can never give. */
static px_known add_share(const px_advising *about, const px_term *term, proffx_table *part) {
    px_known share = px_suits_family(term->family, about->summary->family) && !about->summary->unlike
                         ? px_evaluate(&term->formula, &about->causes->facts)
                         : (px_known){NAN, 0};
    px_buffer files = {0};
    if (isnan(share.value) && !share.wanted)
        return share;
    px_name_missing_files(about->summary, share.wanted, &files);
    px_add_region_row(part, about->summary->job, about->region);
    px_set_text(part, PX_UNITS.name, term->name);
    px_set_real(part, PX_UNITS.percent, share.value);
    px_set_buffer(part, PX_UNITS.needs, &files);
    return share;
}

void px_add_units(const px_advising *about, proffx_table *units, proffx_table *report) {
    const px_terms *terms = &about->book->units;
    const char *busiest = NULL;
    double most = 0;
    bool whole = true;
    for (const px_term *term = terms->items; term < terms->items + terms->count; term++) {
        double percent = add_share(about, term, units).value;
        whole &= !isnan(percent) || !px_suits_family(term->family, about->summary->family);
        busiest = percent > most ? term->name : busiest;
        most = fmax(most, percent);
    }
    px_set_text(report, PX_REPORT.busiest_unit, whole ? busiest : NULL);
    px_set_real(report, PX_REPORT.busiest_percent, whole && busiest ? most : NAN);
}

void px_add_mix(const px_advising *about, proffx_table *mix) {
    for (size_t i = 0; i < about->book->mix.count; i++)
        add_share(about, &about->book->mix.items[i], mix);
}

void px_add_counters(const px_advising *about, proffx_table *counters) {
    const px_terms *terms = &about->book->counters;
    for (const px_term *term = terms->items; term < terms->items + terms->count; term++) {
        double value = px_suits_family(term->family, about->summary->family)
                           ? px_evaluate(&term->formula, &about->causes->facts).value
                           : NAN;
        if (isnan(value))
            continue;
        px_add_region_row(counters, about->summary->job, about->region);
        px_set_text(counters, PX_COUNTERS.name, term->name);
        px_set_text(counters, PX_COUNTERS.unit, term->unit);
        px_set_real(counters, PX_COUNTERS.value, value);
    }
}
