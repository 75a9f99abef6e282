#include "diagnosis/advice.h"

#include "base/memory.h"
#include "diagnosis/techniques.h"
#include "summary/own_counts.h"

#include <math.h>

enum { MOST_ADVICE = 3 };

static void add_piece(const px_advising *about, px_found found, const px_cause *rival, proffx_table *advice) {
    const px_cause *cause = found.rule->cause;
    px_buffer text = {0};
    px_rule_text(&found.rule->signs, &about->causes->facts, &text);
    if (rival)
        px_buffer_printf(&text, " This is a near tie with \"%s\".", rival->words);
    px_add_region_row(advice, about->summary->job, about->region);
    px_set_text(advice, PX_ADVICE.rule, found.rule->signs.name);
    px_set_buffer(advice, PX_ADVICE.text, &text);
    px_set_text(advice, PX_ADVICE.cause, cause->name);
    px_set_text(advice, PX_ADVICE.words, cause->words);
    px_set_text(advice, PX_ADVICE.meaning, cause->meaning);
    px_set_real(advice, PX_ADVICE.at_stake, found.at_stake);
}

void px_add_advice(const px_advising *about, proffx_table *advice, proffx_table *techniques) {
    for (size_t i = 0; i < PX_MIN(about->causes->count, MOST_ADVICE); i++) {
        add_piece(about, about->causes->ranked[i], i == 0 ? about->rival : NULL, advice);
        px_add_techniques(about, about->causes->ranked[i], techniques);
    }
}

static const char *limit_of(const px_advising *about) {
    const px_clues *limits = &about->book->limits;
    for (size_t i = 0; !about->summary->unlike && i < limits->count; i++)
        if (px_suits_family(limits->items[i].family, about->summary->family) &&
            px_rule_holds(&limits->items[i].signs, &about->causes->facts))
            return limits->items[i].name;
    return NULL;
}

/* None where no run could change the verdict. */
static uint32_t wanted_runs(const px_advising *about) {
    uint32_t runs = 0;
    for (size_t i = 0; i < about->book->cause_count; i++)
        runs |= about->causes->wanted[i];
    return px_verdict_of(about->book, about->causes) == PX_AT_LIMIT ? 0 : runs;
}

void px_set_verdict(const px_advising *about, proffx_table *report) {
    px_buffer files = {0};
    px_name_missing_files(about->summary, wanted_runs(about), &files);
    px_set_text(report, PX_REPORT.cause, px_first_cause(about->causes));
    px_set_text(report, PX_REPORT.verdict, px_verdict_names[px_verdict_of(about->book, about->causes)]);
    px_set_text(report, PX_REPORT.limit, limit_of(about));
    px_set_text(report, PX_REPORT.tie, about->rival ? about->rival->name : NULL);
    px_set_buffer(report, PX_REPORT.needs, &files);
}

void px_note_unexamined(const px_advising *about, px_buffer *note) {
    if (!wanted_runs(about))
        return;
    px_buffer_printf(note, "%sSome causes cannot be examined without ", note->length ? " " : "");
    px_name_missing_files(about->summary, wanted_runs(about), note);
    px_buffer_put(note, "; 'proffx plan --report --have DIR' plans those runs.");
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

static void add_counter(const px_advising *about, const char *name, const char *unit, double value,
                        proffx_table *counters) {
    if (isnan(value))
        return;
    px_add_region_row(counters, about->summary->job, about->region);
    px_set_text(counters, PX_COUNTERS.name, name);
    px_set_text(counters, PX_COUNTERS.unit, unit);
    px_set_real(counters, PX_COUNTERS.value, value);
}

void px_add_counters(const px_advising *about, proffx_table *counters) {
    const px_terms *terms = &about->book->counters;
    const proffx_table *own = about->summary->own_counts;
    for (const px_term *term = terms->items; term < terms->items + terms->count; term++)
        if (px_suits_family(term->family, about->summary->family))
            add_counter(about, term->name, term->unit,
                        px_evaluate(&term->formula, &about->causes->facts).value, counters);
    for (size_t i = proffx_table_key_count(own); i < proffx_table_column_count(own); i++)
        add_counter(about, own->columns[i].name, own->columns[i].unit,
                    px_own_count(about->summary, i, about->region), counters);
}
