/* A region's answer: its cause, the evidence, what to try, and the next command. */
#include "render/views/report_parts.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/words/advice.h"
#include "render/words/names.h"
#include "render/words/sentences.h"
#include "table/loops.h"
#include "table/parts_page.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_TECHNIQUES = 3,
    LATER_TECHNIQUES = 1,
    MOST_CAUTIONS = 2,
    MOST_HOT_SPOTS = 3,
    WIDEST_ITEM = 84,
    WIDEST_NAME = 40,
    WIDEST_MEANING = 110
};

typedef struct answer {
    px_doc *doc;
    const px_section *section;
    px_extent extent;
    px_slice advice, techniques;
    size_t first; /* the row of the first cause; the end of the advice without one */
} answer;

static const char *cell(const answer *state, px_text_column column) {
    return px_get_text(state->section->report, column, state->section->row);
}

static bool has_verdict(const answer *state, const char *verdict) {
    return strcmp(cell(state, PX_REPORT.verdict), verdict) == 0;
}

/* Takes the text, which on the first screen has at most `lines`. */
static void put_item(const answer *state, const char *title, px_tone tone, px_buffer *text, size_t lines) {
    if (text->length)
        state->doc->writer->item(state->doc, title, tone, px_buffer_text(text),
                                 state->extent == PX_BRIEFLY ? lines : SIZE_MAX);
    px_out_release(state->doc->out, text);
}

static void put_text(const answer *state, const char *title, const char *words, size_t lines) {
    px_buffer text = {0};
    px_buffer_printable(&text, words);
    put_item(state, title, PX_LITERAL, &text, lines);
}

/* Listings have left only the spellings that suit each piece of code. */
static bool has_listings(const proffx_table *report) {
    return px_get_part(report, &PX_REGION_LOOPS.schema) != NULL;
}

static unsigned dialects_of(const proffx_table *report) {
    bool named = *px_get_attribute(report, PX_TECHNIQUES_COMPILER);
    return named || has_listings(report) ? px_dialects_in(report)
                                         : px_dialects_of(PX_FUJITSU, PX_ALL_LANGUAGES);
}

static px_text_column first_column(const proffx_table *report) {
    const char *chosen = px_get_attribute(report, PX_TECHNIQUES_LANGUAGE);
    return (px_text_column){*chosen ? chosen : px_dialects[__builtin_ctz(dialects_of(report))].name};
}

/* Returns whether there is one. */
static bool put_spelling(const answer *state, const char *title, px_text_column column, size_t row) {
    px_buffer text = {0};
    px_buffer_printable(&text, px_get_text(state->techniques.table, column, row));
    bool shown = text.length > 0;
    if (shown)
        state->doc->writer->code(state->doc, title, px_buffer_text(&text),
                                 state->extent == PX_BRIEFLY ? 2 : SIZE_MAX);
    px_out_release(state->doc->out, &text);
    return shown;
}

static void put_spellings(const answer *state, size_t row) {
    const proffx_table *report = state->section->report;
    bool all = (state->doc->writer->is_page && state->extent != PX_BRIEFLY) ||
               (!*px_get_attribute(report, PX_TECHNIQUES_LANGUAGE) && has_listings(report));
    if (!all)
        put_spelling(state, "", first_column(report), row);
    for (size_t i = 0; all && i < PX_DIALECT_COUNT; i++)
        if (dialects_of(report) >> i & 1 &&
            put_spelling(state, px_dialects[i].title, (px_text_column){px_dialects[i].name}, row) &&
            state->extent == PX_BRIEFLY)
            break;
}

static px_slice shown_techniques(const answer *state, size_t advice, size_t most) {
    px_slice own = px_techniques_of(state->techniques, state->advice.table, advice);
    own.end = state->extent == PX_FULLY ? own.end : PX_MIN(own.end, own.first + most);
    return own;
}

static bool stands_above(const answer *state, size_t advice, size_t row) {
    px_slice above = shown_techniques(state, state->first, FIRST_TECHNIQUES);
    for (; advice > state->first && above.first < above.end; above.first++)
        if (strcmp(px_get_text(above.table, PX_TECHNIQUES.technique, above.first),
                   px_get_text(above.table, PX_TECHNIQUES.technique, row)) == 0)
            return true;
    return false;
}

static void put_techniques(const answer *state, size_t advice, size_t most) {
    px_slice own = px_techniques_of(state->techniques, state->advice.table, advice);
    for (size_t row = own.first, count = 0; row < shown_techniques(state, advice, most).end; row++) {
        px_buffer text = {0};
        if (stands_above(state, advice, row))
            continue;
        px_say_technique(&text, own.table, row);
        px_say_prospect(&text, own, row);
        put_item(state, count++ ? "Or" : "Try", PX_LITERAL, &text, 4);
        put_spellings(state, row);
    }
}

static bool is_quote(const answer *state, size_t row) {
    return strcmp(px_get_text(state->advice.table, PX_ADVICE.rule, row), PX_QUOTE_RULE) == 0;
}

static void say_cause(px_buffer *text, const proffx_table *advice, size_t row) {
    double share = px_get_number(advice, PX_ADVICE.at_stake, row);
    const char *meaning = px_get_text(advice, PX_ADVICE.meaning, row);
    px_buffer words = {0};
    px_buffer_printable(&words, *meaning ? meaning : px_get_text(advice, PX_ADVICE.cause, row));
    px_shorten(&words, WIDEST_MEANING);
    px_buffer_put(text, px_buffer_text(&words));
    if (!isnan(share) && strcmp(px_get_text(advice, PX_ADVICE.cause, row), "hot_spot") != 0)
        px_buffer_printf(text, " That explains about %s %% of its time.", px_fixed(share, 0).text);
    text->failed |= words.failed;
    px_buffer_clear(&words);
}

static void put_lead(const answer *state) {
    px_buffer text = {0};
    if (state->extent == PX_BRIEFLY) {
        px_region_title(&text, state->section->report, state->section->row);
        px_shorten(&text, WIDEST_NAME);
        px_buffer_put(&text, ": ");
    }
    if (has_verdict(state, "at_limit")) {
        px_buffer_put(&text, "It runs ");
        px_say_limit(&text, state->section->report, state->section->row);
        px_buffer_put(&text, ", and no count shows waste. Only another algorithm or less data helps");
        px_buffer_put(&text, strcmp(cell(state, PX_REPORT.cause), "bandwidth") == 0
                                 ? ": smaller types, or more reuse of what is loaded."
                                 : ".");
    } else if (state->first < state->advice.end) {
        say_cause(&text, state->advice.table, state->first);
    } else {
        px_buffer_printf(&text, "These %s cannot show why it takes its time.",
                         *cell(state, PX_REPORT.needs) ? "runs" : "files");
    }
    px_doc_paragraph(state->doc, PX_HEADLINE, &text);
}

static void put_hot_spot(const answer *state) {
    const proffx_table *top = px_get_part(state->section->report, &PX_TOP.schema);
    px_buffer text = {0};
    for (size_t row = 0; row < PX_MIN(proffx_table_row_count(top), MOST_HOT_SPOTS); row++) {
        px_buffer_printf(&text, "%s %% %sin ", px_fixed(px_get_number(top, PX_TOP.percent, row), 1).text,
                         row ? "" : "of the samples are ");
        px_buffer_printable(&text, px_get_text(top, PX_TOP.name, row));
        px_shorten(&text, WIDEST_ITEM);
        put_item(state, row ? "" : "Hottest", PX_LITERAL, &text, 1);
    }
}

/* Its text starts with its title. */
static void name_first_technique(px_buffer *text, px_slice techniques) {
    px_buffer title = {0};
    if (!px_slice_size(techniques))
        return;
    px_buffer_printable(&title, px_get_text(techniques.table, PX_TECHNIQUES.technique, techniques.first));
    px_buffer_printf(text, ", for which try \"%.*s\"", (int)strcspn(px_buffer_text(&title), ":"),
                     px_buffer_text(&title));
    text->failed |= title.failed;
    px_buffer_clear(&title);
}

static void put_later_causes(const answer *state) {
    px_buffer text = {0};
    for (size_t row = state->first + 1; row < state->advice.end && !is_quote(state, row); row++) {
        double share = px_get_number(state->advice.table, PX_ADVICE.at_stake, row);
        if (state->extent == PX_BRIEFLY) {
            px_buffer_put(&text, text.length ? "; " : "");
            px_buffer_printable(&text, px_get_text(state->advice.table, PX_ADVICE.words, row));
            if (!isnan(share))
                px_buffer_printf(&text, " (%s %%)", px_fixed(share, 0).text);
            if (row == state->first + 1)
                name_first_technique(&text, px_techniques_of(state->techniques, state->advice.table, row));
            continue;
        }
        say_cause(&text, state->advice.table, row);
        px_buffer_put(&text, " ");
        px_buffer_printable(&text, px_get_text(state->advice.table, PX_ADVICE.text, row));
        put_item(state, "Also", PX_LITERAL, &text, SIZE_MAX);
        put_techniques(state, row, LATER_TECHNIQUES);
    }
    px_capitalise(&text, 0);
    put_item(state, "Also", PX_LITERAL, &text, 2);
}

/* On the first screen, a loop's techniques stand only where the cause has none. */
static void put_quotes(const answer *state) {
    bool answered = px_slice_size(px_techniques_of(state->techniques, state->advice.table, state->first)) &&
                    state->first < state->advice.end;
    for (size_t row = state->first < state->advice.end ? state->first : state->advice.first;
         row < state->advice.end; row++) {
        if (!is_quote(state, row))
            continue;
        put_text(state, "Compiler", px_get_text(state->advice.table, PX_ADVICE.text, row), 3);
        put_techniques(state, row, state->extent == PX_BRIEFLY && answered ? 0 : FIRST_TECHNIQUES);
        if (state->extent == PX_BRIEFLY)
            break;
    }
}

static bool is_caution(const proffx_table *findings, size_t row) {
    const char *kind = px_get_text(findings, PX_FINDINGS.kind, row);
    return strcmp(px_get_text(findings, PX_FINDINGS.severity, row), "info") != 0 ||
           strcmp(kind, "eco_mode") == 0 || strcmp(kind, "above_peak") == 0;
}

/* One of each kind. Returns how many there are by now. */
static size_t put_cautions(const answer *state, px_slice findings, size_t count) {
    const char *last = "";
    for (size_t row = findings.first; row < findings.end && count < MOST_CAUTIONS; row++) {
        px_buffer text = {0};
        if (!is_caution(findings.table, row) ||
            strcmp(last, px_get_text(findings.table, PX_FINDINGS.kind, row)) == 0)
            continue;
        last = px_get_text(findings.table, PX_FINDINGS.kind, row);
        px_say_finding(&text, findings.table, row);
        put_item(state, count++ ? "" : "Caution", PX_PLAIN, &text, 2);
    }
    return count;
}

static void start_command(px_buffer *text, const char *command, const proffx_table *report) {
    const char *cpu = px_get_text(px_get_part(report, &PX_ORIGIN.schema), PX_ORIGIN.cpu, 0);
    size_t verb = strcspn(command, " ");
    px_buffer_printf(text, "proffx %.*s%s", (int)verb, command, *cpu ? " --cpu " : "");
    if (*cpu)
        px_buffer_shell_word(text, cpu);
    px_buffer_printf(text, "%s ", command + verb);
    px_buffer_shell_word(text, px_get_text(px_get_part(report, &PX_ORIGIN.schema), PX_ORIGIN.path, 0));
}

static void put_command(px_doc *doc, const char *title, px_buffer *text) {
    doc->writer->command(doc, title, px_buffer_text(text));
    px_out_release(doc->out, text);
}

static void put_next_step(const answer *state) {
    px_buffer text = {0};
    if (*cell(state, PX_REPORT.needs)) {
        px_buffer_printf(&text, "%s %s. This plans those runs:",
                         has_verdict(state, "tune") ? "A weightier cause may show in"
                                                    : "To find out, measure",
                         cell(state, PX_REPORT.needs));
        put_item(state, "Then", PX_LITERAL, &text, 3);
        start_command(&text, "plan --report --have", state->section->report);
        put_command(state->doc, "", &text);
    } else if (has_verdict(state, "tune") && state->extent == PX_BRIEFLY &&
               strcmp(cell(state, PX_REPORT.cause), "hot_spot") != 0) {
        put_text(state, "Then", "Measure again, into a folder NEW, and see whether it helped:", 1);
        start_command(&text, "diff", state->section->report);
        px_buffer_put(&text, " NEW");
        put_command(state->doc, "", &text);
    } else if (state->first == state->advice.end && state->extent == PX_BRIEFLY) {
        put_text(state, "Note", cell(state, PX_REPORT.note), 3);
    }
}

void px_put_answer(px_doc *doc, const px_section *section, px_extent extent) {
    answer state = {doc,
                    section,
                    extent,
                    px_section_rows(section, &PX_ADVICE.schema),
                    px_section_rows(section, &PX_TECHNIQUES.schema),
                    0};
    for (state.first = state.advice.first; state.first < state.advice.end && is_quote(&state, state.first);)
        state.first++;
    if (state.first > state.advice.first && state.first < state.advice.end)
        px_doc_say(doc, PX_HEADLINE, "%s",
                   px_get_text(state.advice.table, PX_ADVICE.text, state.advice.first));
    put_lead(&state);
    if (state.first < state.advice.end) {
        put_text(&state, "Evidence", px_get_text(state.advice.table, PX_ADVICE.text, state.first), 5);
        put_techniques(&state, state.first, FIRST_TECHNIQUES);
        put_later_causes(&state);
    }
    if (extent == PX_BRIEFLY)
        put_hot_spot(&state);
    put_quotes(&state);
    if (extent == PX_BRIEFLY)
        put_cautions(&state, px_section_findings(section),
                     put_cautions(&state, px_job_findings(section->report), 0));
    put_next_step(&state);
}

static bool has_cautions(const proffx_table *findings) {
    for (size_t row = 0; row < proffx_table_row_count(findings); row++)
        if (is_caution(findings, row))
            return true;
    return false;
}

/* The whole program is the longest region. Unless it is a mixture of the others, its cause lies outside them.
 */
static bool has_more_outside(const px_section *section) {
    const proffx_table *report = section->report;
    return strcmp(px_get_text(report, PX_REGION.region, 0), "all") == 0 &&
           strcmp(px_get_text(report, PX_REPORT.verdict, 0), "tune") == 0 &&
           strcmp(px_get_text(report, PX_REPORT.cause, 0), "mixture") != 0 &&
           px_get_number(report, PX_REPORT.elapsed_median, 0) >
               2 * px_get_number(report, PX_REPORT.elapsed_median, section->row);
}

void px_put_more(px_doc *doc, const px_section *section) {
    const char *cause = px_get_text(section->report, PX_REPORT.cause, section->row);
    px_buffer text = {0};
    start_command(&text, "report", section->report);
    px_buffer_put(&text, " -r ");
    px_buffer_shell_word(&text, px_get_text(section->report, PX_REGION.region, section->row));
    put_command(doc, "More", &text);
    if (has_cautions(px_get_part(section->report, &PX_FINDINGS.schema))) {
        start_command(&text, "check", section->report);
        put_command(doc, "", &text);
    }
    if (has_more_outside(section)) {
        start_command(&text, "report", section->report);
        px_buffer_put(&text, " -r all");
        put_command(doc, "The rest", &text);
    } else if (*cause) {
        px_buffer_put(&text, "proffx explain ");
        px_buffer_shell_word(&text, cause);
        put_command(doc, "", &text);
    }
}

void px_put_language_hint(px_doc *doc, const proffx_table *report) {
    px_slice techniques = px_whole(px_get_part(report, &PX_TECHNIQUES.schema));
    while (px_slice_size(techniques) &&
           !*px_get_text(techniques.table, first_column(report), techniques.first))
        techniques.first++;
    if (px_slice_size(techniques) && !*px_get_attribute(report, PX_TECHNIQUES_LANGUAGE) &&
        !has_listings(report))
        px_doc_say(doc, PX_ASIDE, "%s",
                   *px_get_attribute(report, PX_TECHNIQUES_COMPILER)
                       ? "Options are for Fortran; --language c gives those for C and C++."
                       : "Options are for Fortran; --language c or clang gives others, as does --compiler "
                         "gcc or llvm.");
}
