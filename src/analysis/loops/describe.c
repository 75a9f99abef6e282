#include "analysis/loops/describe.h"

#include "table/loops.h"
#include "table/rows.h"

#include <string.h>

/* Keeps the search for repeats short, however many messages a loop has. */
enum { MOST_TOLD = 64 };

uint32_t px_remarks_end(const px_unit *unit, const px_loop *loop) {
    uint32_t end = loop->first_remark;
    while (end < unit->remark_count && unit->remarks[end].loop == loop->line)
        end++;
    return end;
}

static bool is_refusal(const px_meaning *meaning) {
    return meaning->outcome == PX_NOT_APPLIED && meaning->names != PX_NAMES_STATEMENT &&
           (meaning->topic == PX_TOPIC_SIMD || meaning->topic == PX_TOPIC_PIPELINE);
}

const px_meaning *px_obstacle_of(const px_build *build, const px_unit *unit, const px_loop *loop) {
    const px_meaning *found = NULL;
    for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++) {
        const px_meaning *meaning = px_meaning_of(build, &unit->remarks[i]);
        if (meaning && is_refusal(meaning) && meaning->cause && (!found || meaning->topic < found->topic))
            found = meaning;
    }
    return found;
}

/* Distinct texts, which are few. */
typedef struct told {
    const char *texts[MOST_TOLD];
    size_t count;
} told;

static bool is_new(told *known, const char *text) {
    for (size_t i = 0; i < known->count; i++)
        if (known->texts[i] == text)
            return false;
    if (known->count == MOST_TOLD)
        return false;
    known->texts[known->count++] = text;
    return true;
}

static void say_reason(px_buffer *text, const px_build *build, const px_remark *remark, told *known) {
    const px_meaning *meaning = px_meaning_of(build, remark);
    const char *code = px_build_text(build, remark->code), *words = px_build_text(build, remark->text);
    if ((meaning && !is_refusal(meaning)) || !is_new(known, !meaning        ? code
                                                            : meaning->text ? meaning->text
                                                                            : words))
        return;
    px_buffer_put(text, text->length ? " " : "");
    if (meaning && meaning->text)
        px_buffer_put(text, meaning->text);
    else
        px_buffer_printf(text, "%s: \"%s\"", code, words);
}

void px_say_reasons(px_buffer *text, const px_build *build, const px_unit *unit, const px_loop *loop) {
    told known = {.count = 0};
    for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++)
        say_reason(text, build, &unit->remarks[i], &known);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void set_codes(proffx_table *table, const px_build *build, const px_unit *unit, const px_loop *loop) {
    told codes = {.count = 0};
    px_buffer text = {0};
    for (uint32_t i = loop->first_remark, end = px_remarks_end(unit, loop); i < end; i++)
        is_new(&codes, px_build_text(build, unit->remarks[i].code));
    px_sort(codes.texts, codes.count, sizeof *codes.texts, compare_texts);
    for (size_t i = 0; i < codes.count; i++)
        px_buffer_printf(&text, "%s%s", i ? " " : "", codes.texts[i]);
    px_set_buffer(table, PX_LOOPS.codes, &text);
}

static void set_verdict(proffx_table *table, const px_loop *loop) {
    static const char *const words[] = {NULL, "yes", "no", "partly"};
    px_set_text(table, PX_LOOPS.simd, words[loop->simd]);
    px_set_text(table, PX_LOOPS.pipelined, words[loop->pipelined]);
    px_set_id(table, PX_LOOPS.least_trips, loop->trips);
    if (loop->unrolled == PX_UNROLLED_FULLY || loop->unrolled == PX_UNROLLED_SOMEHOW)
        px_set_text(table, PX_LOOPS.unrolled, loop->unrolled == PX_UNROLLED_FULLY ? "full" : "yes");
    else if (loop->unrolled)
        px_set_format(table, PX_LOOPS.unrolled, "%u", loop->unrolled);
    px_set_id(table, PX_LOOPS.spills, loop->spills);
}

void px_set_loop(proffx_table *table, const px_build *build, const px_unit *unit, const px_loop *loop) {
    const px_meaning *obstacle = px_obstacle_of(build, unit, loop);
    px_buffer reason = {0};
    px_set_text(table, PX_LOOPS.file, px_build_text(build, unit->file));
    px_set_id(table, PX_LOOPS.line, loop->line);
    px_set_id(table, PX_LOOPS.end_line, loop->end);
    if (loop->procedure != PX_NONE)
        px_set_text(table, PX_LOOPS.procedure, px_build_text(build, unit->procedures[loop->procedure].name));
    set_verdict(table, loop);
    px_set_text(table, PX_LOOPS.obstacle, obstacle ? obstacle->cause : NULL);
    set_codes(table, build, unit, loop);
    px_say_reasons(&reason, build, unit, loop);
    px_set_buffer(table, PX_LOOPS.reason, &reason);
}

void px_set_hot_loop(proffx_table *table, const px_build *build, const px_hot_loop *hot) {
    static const char *const matches[] = {"none", "procedure", "lines", "ambiguous", "stale", "inlined"};
    px_buffer note = {0};
    px_set_text(table, PX_LOOPS.procedure, hot->procedure);
    if (hot->loop)
        px_set_loop(table, build, hot->unit, hot->loop);
    px_set_id(table, PX_LOOPS.line, hot->line);
    px_set_id(table, PX_LOOPS.end_line, hot->end);
    px_set_real(table, PX_LOOPS.cost, hot->cost);
    px_set_real(table, PX_LOOPS.percent, hot->percent);
    px_set_text(table, PX_LOOPS.match, matches[hot->match]);
    px_say_match(&note, build, hot);
    px_set_buffer(table, PX_LOOPS.note, &note);
}

void px_set_answer(proffx_table *table, const px_playbook *book, const char *family,
                   const px_meaning *obstacle, size_t index) {
    px_set_text(table, PX_TECHNIQUES.cause, obstacle->cause);
    for (const px_technique *each = book->techniques; each < book->techniques + book->technique_count;
         each++) {
        if (strcmp(each->name, obstacle->techniques[index]) != 0)
            continue;
        px_spelling spelling = px_spelling_for(each, family);
        px_set_text(table, PX_TECHNIQUES.technique, each->text);
        px_set_text(table, PX_TECHNIQUES.fortran, spelling.fortran);
        px_set_text(table, PX_TECHNIQUES.c, spelling.c);
        px_set_text(table, PX_TECHNIQUES.clang, spelling.clang);
        px_set_text(table, PX_TECHNIQUES.caveat, spelling.caveat ? spelling.caveat : each->caveat);
    }
}
