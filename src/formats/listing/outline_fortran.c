#include "formats/listing/outline.h"

#include "base/memory.h"
#include "formats/listing/marker.h"
#include "formats/listing/words.h"

#include <strings.h>

enum { DEEPEST = 64 };

typedef struct outline {
    px_compiled *compiled;
    px_unit *unit;
    uint32_t line;
    bool fixed_form, continued;
    bool titled;   /* the next statement heads a procedure that its title has opened */
    bool contains; /* the open procedure has come to those that it contains */
    size_t interfaces;
    size_t procedures[DEEPEST], procedure_depth;
    struct {
        size_t index;
        uint32_t label;
    } loops[DEEPEST];
    size_t loop_depth;
    size_t first_loop; /* of the open procedure */
    bool unpaired;     /* it has an END DO without a DO */
} outline;

/* What follows the letters, in either case, and any blanks; or NULL. `text` may be NULL. */
static const char *past_letters(const char *text, const char *letters) {
    size_t length = strlen(letters);
    return text && strncasecmp(text, letters, length) == 0 ? px_past_blanks(text + length) : NULL;
}

static const char *past_word(const char *text, const char *word) {
    return text && px_word_length(text) == strlen(word) ? past_letters(text, word) : NULL;
}

static bool is_over(const char *text) {
    return text && (!*text || *text == '!' || *text == ';');
}

/* The first of the characters that stands outside quotes and parentheses, or the end. */
static const char *find_outside(const char *at, const char *characters) {
    char quote = 0;
    for (int depth = 0; *at; at++) {
        if (!quote && (depth <= 0 || *at == '!' || *at == '&') && strchr(characters, *at))
            break;
        if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
            quote = (char)(quote ? 0 : *at);
        depth += quote ? 0 : (*at == '(') - (*at == ')');
    }
    return at;
}

static void open_procedure(outline *state, px_procedure procedure) {
    px_unit *unit = state->unit;
    if (state->procedure_depth == DEEPEST)
        return;
    procedure.scope = state->procedure_depth
                          ? unit->procedures[state->procedures[state->procedure_depth - 1]].name
                          : PX_NONE;
    procedure.last = PX_NONE;
    PX_APPEND(state->compiled, unit, procedure, procedure);
    if (!state->compiled->failed)
        state->procedures[state->procedure_depth++] = unit->procedure_count - 1;
    state->contains = false;
}

/* Where a DO or an END DO is hidden, as in a macro, any loop may have taken another's end. */
static void settle_ends(outline *state) {
    for (; state->first_loop < state->unit->loop_count; state->first_loop++)
        if (state->loop_depth || state->unpaired)
            state->unit->loops[state->first_loop].end = PX_NONE;
    state->loop_depth = 0;
    state->unpaired = false;
}

static void close_procedure(outline *state) {
    if (state->procedure_depth)
        state->unit->procedures[state->procedures[--state->procedure_depth]].last = state->line;
    state->contains = state->procedure_depth > 0;
    settle_ends(state);
}

static bool ends_procedure(const char *text) {
    static const char *const kinds[] = {"subroutine", "function",  "program",
                                        "module",     "submodule", "procedure"};
    const char *kind = past_letters(text, "end");
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        if (past_word(kind, kinds[i]))
            return true;
    return is_over(kind);
}

/* Past one of the prefixes in "pure real(8) function" or "real*8 function". */
static const char *past_prefix(const char *text) {
    size_t length = px_word_length(text);
    if (!length && *text != '*')
        return NULL;
    text = px_past_blanks(text + PX_MAX(length, 1));
    return *text == '(' ? px_past_blanks(find_outside(text, " \t!;fF")) : text;
}

/* The name, if the statement heads a procedure or a module. */
static const char *heading_name(const char *text) {
    const char *name = past_word(text, "program"), *module = past_word(text, "module");
    for (const char *at = text; at && !name; at = past_prefix(at))
        name = past_word(at, "subroutine") ? past_word(at, "subroutine") : past_word(at, "function");
    if (!name && module)
        name = past_word(module, "procedure") ? past_word(module, "procedure") : module;
    return name && px_word_length(name) ? name : NULL;
}

static void read_heading(outline *state, const char *text) {
    const char *name =
        state->titled || (state->procedure_depth && !state->contains) ? NULL : heading_name(text);
    if (name)
        open_procedure(state,
                       (px_procedure){.name = px_compiled_name(state->compiled, name, px_word_length(name)),
                                      .first = state->line,
                                      .main = past_word(text, "program") != NULL});
}

/* As in "i = 1, n", where an assignment to a variable named "do2" has no comma. */
static bool has_bounds(const char *equals) {
    return *find_outside(equals, ",!;") == ',';
}

/* What follows DO, also in "outer: do" and "do10 i=1,n"; or NULL. */
static const char *loop_control(const char *text) {
    const char *colon = px_past_blanks(text + px_word_length(text));
    text = *colon == ':' && colon[1] != ':' ? px_past_blanks(colon + 1) : text;
    const char *control = past_letters(text, "do"), *equals = control ? find_outside(control, "=!;") : "";
    if (*equals != '=')
        return past_word(text, "do") || past_word(control, "while") ? control : NULL;
    if (past_word(text, "do"))
        return px_word_length(control) ? control : NULL;
    return px_is_digit(*control) && has_bounds(equals) ? control : NULL;
}

static void open_loop(outline *state, const char *control) {
    px_loop loop = px_loop_at(state->line);
    PX_APPEND(state->compiled, state->unit, loop, loop);
    if (state->compiled->failed || state->loop_depth == DEEPEST)
        return;
    state->loops[state->loop_depth].index = state->unit->loop_count - 1;
    state->loops[state->loop_depth++].label = px_take_number(&control);
}

static void close_loop(outline *state) {
    state->unpaired |= !state->loop_depth;
    if (state->loop_depth)
        state->unit->loops[state->loops[--state->loop_depth].index].end = state->line;
}

/* Several loops can end on one label. */
static bool close_labelled(outline *state, uint32_t label) {
    size_t depth = state->loop_depth;
    while (label != PX_NONE && state->loop_depth && state->loops[state->loop_depth - 1].label == label)
        close_loop(state);
    return state->loop_depth < depth;
}

/* The procedure in "call f(x)" and in "if (x) call f(x)". */
static const char *callee(const char *text) {
    const char *condition = past_word(text, "if");
    return past_word(condition ? find_outside(condition, "cC!;") : text, "call");
}

/* Interface blocks hold headings of procedures that are defined elsewhere. */
static bool is_in_interface(outline *state, const char *text) {
    if (past_word(text, "interface") || past_word(past_word(text, "abstract"), "interface"))
        state->interfaces++;
    else if (state->interfaces && past_word(past_letters(text, "end"), "interface"))
        return state->interfaces-- > 0;
    return state->interfaces > 0;
}

static void read_unassigning(outline *state, const char *text, bool closed) {
    if (is_in_interface(state, text))
        return;
    if (past_word(past_letters(text, "end"), "do") && !closed)
        close_loop(state);
    else if (ends_procedure(text))
        close_procedure(state);
    else if (past_word(text, "contains") || past_word(past_letters(text, "end"), "type"))
        state->contains = past_word(text, "contains") != NULL;
    else if (callee(text))
        px_note_call(state->compiled, state->unit, state->line, callee(text));
    else if (!past_letters(text, "end"))
        read_heading(state, text);
}

static void read_statement(outline *state, const char *text) {
    bool closed = close_labelled(state, px_take_number(&text));
    const char *control = loop_control(text = px_past_blanks(text));
    if (control)
        open_loop(state, control);
    else if (*find_outside(text, "=!;") != '=')
        read_unassigning(state, text, closed);
    state->titled = false;
}

static bool is_comment(const outline *state, const char *text) {
    const char *first = px_past_blanks(text);
    return !*first || *first == '!' || *first == '#' || (state->fixed_form && strchr("cC*", *text));
}

static void read_line(outline *state, const char *text) {
    bool continuation =
        state->fixed_form ? strspn(text, " ") == 5 && !strchr("0\t", text[5]) : state->continued;
    text += continuation && state->fixed_form ? 6 : 0;
    if (!*px_past_blanks(text))
        return;
    state->continued = *find_outside(px_past_blanks(text) + 1, "&!") == '&';
    for (; !is_over(text = px_past_blanks(text)); text += *text == ';', continuation = false) {
        if (!continuation)
            read_statement(state, text);
        text = find_outside(text, ";!");
    }
}

static void open_title(outline *state, const px_procedure *title) {
    while (state->procedure_depth && !state->contains)
        close_procedure(state);
    open_procedure(state, *title);
    state->titled = true;
}

static bool is_fixed_form(const char *file) {
    const char *suffix = strrchr(file, '.');
    return suffix && (px_text_equal_nocase(suffix, ".f") || px_text_equal_nocase(suffix, ".for"));
}

void px_outline_fortran(px_compiled *compiled, px_unit *unit, const px_procedure *titles, size_t count) {
    outline state = {compiled, unit, .first_loop = unit->loop_count,
                     .fixed_form = is_fixed_form(px_compiled_text(compiled, unit->file))};
    for (size_t i = 0, title = 0; i < unit->row_count && !compiled->failed; i++) {
        while (title < count && titles[title].first <= unit->rows[i].line)
            open_title(&state, &titles[title++]);
        state.line = unit->rows[i].line;
        if (!is_comment(&state, px_row_text(unit, &unit->rows[i])))
            read_line(&state, px_row_text(unit, &unit->rows[i]));
    }
}
