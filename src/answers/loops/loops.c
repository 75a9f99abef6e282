/* loops: every compiled loop, or fipp's hot ones, with what the compiler did. */
#include "hotspots/describe.h"

#include "hotspots/answers.h"
#include "profile/listings/open.h"
#include "query/ask/query.h"
#include "table/loops.h"
#include "table/rows.h"

#include <string.h>

typedef struct lister {
    px_build build;
    px_playbook book;
    px_choice chosen;
    px_hot_loops hot;
    px_map explained, answered; /* the codes and the obstacles that have their rows */
    proffx_table *table, *codes, *techniques, *source;
} lister;

static bool is_first(lister *state, px_map *seen, uint64_t key) {
    size_t known = seen->count;
    state->build.compiled.failed |= px_map_number(seen, key) == PX_NONE;
    return seen->count > known;
}

static uint32_t index_of(const lister *state, const px_meaning *meaning) {
    return meaning ? (uint32_t)(meaning - state->build.glossary.meanings) : PX_NONE;
}

static void explain(lister *state, const px_remark *remark) {
    const px_meaning *meaning = px_meaning_of(&state->build, remark);
    if (!is_first(state, &state->explained, px_pair(remark->code, index_of(state, meaning))))
        return;
    px_add_row(state->codes);
    px_set_text(state->codes, PX_CODES.code, px_build_text(&state->build, remark->code));
    px_set_text(state->codes, PX_CODES.cause, meaning ? meaning->cause : NULL);
    px_set_text(state->codes, PX_CODES.text,
                meaning && meaning->text ? meaning->text : px_build_text(&state->build, remark->text));
}

static uint32_t name_of(lister *state, const char *text) {
    return px_compiled_name(&state->build.compiled, text, strlen(text));
}

static uint64_t key_of(lister *state, const px_audience *audience, const px_meaning *obstacle, size_t index) {
    const char *technique = obstacle->techniques[index];
    bool respelt = obstacle->registers && strstr(technique, "registers");
    return px_mix(px_pair(name_of(state, obstacle->cause), name_of(state, technique))) +
           px_pair(respelt ? name_of(state, obstacle->registers) : PX_NONE, px_dialects_for(audience));
}

/* Each hot loop, at `row`, has its own. Otherwise they are listed once for each cause. */
static void answer(lister *state, px_loop_site site, const px_meaning *obstacle, uint32_t row) {
    px_audience audience = {&state->build, &site, 1, state->chosen, state->build.glossary.family};
    for (size_t i = 0; obstacle->techniques[i]; i++) {
        uint64_t key = key_of(state, &audience, obstacle, i);
        bool known = row == PX_NONE && px_map_get(&state->answered, key) != PX_NONE;
        const px_technique *technique = known ? NULL : px_answer_to(&audience, &state->book, obstacle, i);
        if (!technique)
            continue;
        is_first(state, &state->answered, key);
        px_add_row(state->techniques);
        px_set_text(state->techniques, PX_ANSWERS.cause, obstacle->cause);
        px_set_id(state->techniques, PX_ANSWERS.row, row);
        px_set_technique(state->techniques, &audience, technique, obstacle->registers);
    }
}

static void add_explanations(lister *state, const px_unit *unit, const px_loop *loop, uint32_t row) {
    const px_meaning *obstacle = px_obstacle_of(&state->build, unit, loop);
    for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++)
        explain(state, &unit->remarks[i]);
    if (obstacle)
        answer(state, (px_loop_site){unit, loop}, obstacle, row);
}

static void add_source(const lister *state, size_t index) {
    const px_hot_loop *hot = &state->hot.items[index];
    const px_unit *unit = hot->unit;
    const px_source_row *row = px_unit_row(unit, hot->line);
    uint32_t end = hot->end == PX_NONE ? hot->line : hot->end;
    for (; row && row < unit->rows + unit->row_count && row->line <= end; row++) {
        px_add_row(state->source);
        px_set_count(state->source, PX_SOURCE.row, index);
        px_set_count(state->source, PX_SOURCE.line, row->line);
        px_set_text(state->source, PX_SOURCE.text, px_row_text(unit, row));
    }
}

static void list_hot_loops(lister *state) {
    px_table_warn_all(state->table, &state->hot.top->warnings);
    for (size_t i = 0; i < state->hot.count; i++) {
        const px_hot_loop *hot = &state->hot.items[i];
        px_add_row(state->table);
        px_set_hot_loop(state->table, &state->build, hot);
        if (hot->match == PX_MATCH_AMBIGUOUS || hot->match == PX_MATCH_LINES)
            px_table_warn(state->table, PX_W_loop_unmatched, "the loop at line %u of %s: %s", hot->line,
                          hot->procedure, px_get_text(state->table, PX_LOOPS.note, i));
        if (!hot->loop)
            continue;
        add_explanations(state, hot->unit, hot->loop, (uint32_t)i);
        add_source(state, i);
    }
}

/* The table takes the memory that the unit's loops and remarks give up. */
static void list_unit(lister *state, size_t index) {
    enum { UNITS_BETWEEN_RELEASES = 256 };
    px_unit *unit = &state->build.compiled.units[index];
    for (size_t i = 0; i < unit->loop_count; i++) {
        px_add_row(state->table);
        px_set_loop(state->table, &state->build, unit, &unit->loops[i]);
        px_set_text(state->table, PX_LOOPS.note,
                    unit->stale == PX_NONE ? NULL : px_build_text(&state->build, unit->stale));
        add_explanations(state, unit, &unit->loops[i], PX_NONE);
    }
    unit->loop_count = unit->remark_count = 0;
    px_unit_trim(unit);
    if ((index + 1) % UNITS_BETWEEN_RELEASES == 0)
        px_release_freed();
}

static proffx_status list(lister *state, const proffx_profile *profile, const proffx_query *query,
                          proffx_error *error) {
    if (!query->listings.count)
        return px_fail(
            error, PROFFX_ERROR_ARGUMENT,
            "loops needs a compiler's listing or messages; give a file or a folder with --listing");
    PX_TRY(px_playbook_load(&state->book, &query->rule_files, query->encoding, error));
    PX_TRY(px_build_open(&state->build, &query->listings, &query->sources, error));
    state->chosen = query->chosen;
    px_note_dialects(state->table, &(px_audience){&state->build, NULL, 0, state->chosen, NULL});
    px_table_warn_all(state->table, &state->build.compiled.unoptimised);
    if (state->build.compiled.unoptimised.count)
        px_table_set_text_attribute(state->table, PX_LOOPS_UNOPTIMISED,
                                    state->build.compiled.unoptimised.items[0].text);
    if (profile) {
        PX_TRY(px_join_hot_loops(&state->hot, &state->build, profile, error));
        list_hot_loops(state);
    }
    for (size_t i = 0; !profile && i < state->build.compiled.count; i++)
        list_unit(state, i);
    px_table_warn_all(state->table, &state->build.warnings);
    return state->build.compiled.failed ? px_no_memory(error) : PROFFX_OK;
}

proffx_status proffx_loops(const proffx_profile *profile, const proffx_query *query, proffx_table **table,
                           proffx_error *error) {
    lister state = {.table = px_table_of(&PX_LOOPS.schema, 0),
                    .codes = px_table_of(&PX_CODES.schema, 0),
                    .techniques = px_table_of(&PX_ANSWERS.schema, 0),
                    .source = px_table_of(&PX_SOURCE.schema, 0)};
    proffx_status status = px_table_is_sound(state.table)
                               ? list(&state, profile, px_query_or_default(query), error)
                               : px_no_memory(error);
    px_table_add_part(state.table, state.codes);
    px_table_add_part(state.table, state.techniques);
    px_table_add_part(state.table, state.source);
    px_map_clear(&state.explained);
    px_map_clear(&state.answered);
    px_hot_loops_clear(&state.hot);
    px_playbook_clear(&state.book);
    px_build_clear(&state.build);
    return px_table_finish(state.table, status, table, error);
}
