/* The output of `perf script`. A sample is a head and a frame on one line, or a head, a line for each frame
 * and an empty line. A source line can follow each frame. */
#include "base/frames.h"
#include "formats/stacks/memo.h"
#include "formats/stacks/perf_fields.h"
#include "formats/stacks/perf_names.h"
#include "formats/stacks/profile.h"

#include <math.h>

#define ADVICE "Write it again with '" PX_PERF_SCRIPT "'"

/* A frame's line starts with a tab, the address in 16 columns, and a blank. */
enum { SYMBOL_COLUMN = 18 };

typedef struct reader {
    px_stacks_input *input;
    px_perf_names frames;
    px_memo memo;
    uint32_t unknown, unknown_stack, event; /* names; the last sample's event */
    bool named;                             /* some frame of the file has a symbol or an object */

    /* The sample that is being read. */
    bool open;
    uint32_t track;
    uint64_t weight;
    px_stack stack;
    uint64_t hash;        /* of its text after the head */
    const char *text_end; /* of that text among the lines; NULL if it is not all at hand */
    bool anchored;        /* its head has a time or an event, and so cannot be other text */
    bool after_frame;     /* a source line may follow */
    bool inlined;         /* the last frame is, if its host follows */
    size_t host;          /* the first frame that is not inlined */
    uint64_t address;     /* of the last frame: enough of its text to tell it from the next */
    uint64_t head_line;
} reader;

static bool has_frame_columns(px_field line) {
    return line.length >= SYMBOL_COLUMN && line.text[0] == '\t' && line.text[SYMBOL_COLUMN - 1] == ' ' &&
           line.text[SYMBOL_COLUMN - 2] != ' ';
}

static uint64_t tag_of(px_field address) {
    uint64_t tag = 0;
    size_t length = PX_MIN(address.length, sizeof tag);
    memcpy(&tag, address.text + address.length - length, length);
    return tag;
}

static proffx_status refuse_line(reader *state, uint64_t number) {
    return px_fail_at(state->input->error, PROFFX_ERROR_INPUT, state->input->source->name, number,
                      "this line is no part of a sample: the file is damaged, or other output is mixed into "
                      "it. " ADVICE ", without 2>&1");
}

static proffx_status refuse_cut(reader *state) {
    return px_lines_fail(&state->input->lines, state->input->error,
                         "the file is cut short in a sample, as by a full disk. " ADVICE);
}

/* An inlined frame has its host's address. perf also marks a procedure as inlined if its symbol differs from
 * its name in the source, and then no host follows. */
static bool settle_inlined(reader *state, uint64_t next_address) {
    uint32_t *last = &state->input->stack[state->stack.depth - 1];
    if (!state->inlined || state->address != next_address)
        return true;
    state->host += state->host == state->stack.depth - 1;
    return (*last = px_name_inlined(&state->frames, *last)) != PX_NONE;
}

static proffx_status add_frame(reader *state, px_field text, uint64_t address) {
    px_stack *stack = &state->stack;
    if (stack->depth == PX_MAX_CALL_DEPTH)
        return px_stacks_refuse_depth(state->input);
    const px_frame_name *frame = px_name_frame(&state->frames, text);
    if (!frame || (stack->depth && !settle_inlined(state, address)))
        return px_no_memory(state->input->error);
    state->input->stack[stack->depth++] = frame->name == PX_NONE ? state->unknown : frame->name;
    state->named |= frame->name != PX_NONE;
    state->inlined = frame->inlined;
    state->address = address;
    state->after_frame = true;
    return PROFFX_OK;
}

/* What stood beside the head of a sample with a stack was a tracepoint's text. */
static proffx_status add_caller(reader *state, px_field text, uint64_t address) {
    if (!state->open)
        return px_lines_fail(
            &state->input->lines, state->input->error,
            "this frame follows no sample's head: the file has lost lines, or -F left out the "
            "thread, time and event. " ADVICE);
    if (!state->stack.has_callers)
        state->stack.depth = 0;
    state->stack.has_callers = true;
    return add_frame(state, text, address);
}

static proffx_status add_source_line(reader *state, px_field line) {
    px_code_line *leaf = &state->stack.line;
    px_field file;
    state->after_frame = false;
    line = px_field_trimmed(line.text, line.text + line.length);
    state->inlined |= px_perf_take_inlined(&line);
    if (state->stack.depth > 1 || !(leaf->number = px_perf_read_source_line(line, &file)))
        return PROFFX_OK;
    leaf->file = px_strings_add(&state->input->tally->names, file.text, file.length);
    return leaf->file == PX_NONE ? px_no_memory(state->input->error) : PROFFX_OK;
}

static proffx_status close_sample(reader *state) {
    const px_lines *lines = &state->input->lines;
    px_stack *stack = &state->stack;
    uint32_t *names = state->input->stack;
    if (!state->open)
        return PROFFX_OK;
    if (!state->anchored && !stack->has_callers)
        return refuse_line(state, state->head_line);
    if (stack->depth == 0)
        names[stack->depth++] = state->unknown;
    if (!stack->has_callers)
        names[stack->depth++] = state->unknown_stack;
    stack->line.name = names[state->host];
    bool as_foreseen = state->text_end && state->text_end == lines->at;
    state->open = state->after_frame = false;
    state->text_end = NULL;
    bool sound = px_tally_weigh(state->input->tally, state->track, stack, state->weight) &&
                 (!as_foreseen || px_memo_learn(&state->memo, state->hash, stack,
                                                (uint32_t)(lines->number - state->head_line)));
    return sound ? PROFFX_OK : px_no_memory(state->input->error);
}

/* Mostly it is the last sample's. */
static bool name_event(reader *state, px_field event) {
    px_strings *names = &state->input->tally->names;
    if (state->event == PX_NONE || names->items[state->event].length != event.length ||
        memcmp(names->items[state->event].text, event.text, event.length) != 0)
        state->event = px_strings_add(names, event.text, event.length);
    return state->event != PX_NONE;
}

/* Other text can hold a colon, but has neither a time nor a frame. */
static bool is_anchored(const px_perf_head *head) {
    px_field rest = head->rest, address;
    return !isnan(head->time) || (head->event.length && (head->tid != PX_NONE || head->period ||
                                                         px_perf_take_address(&rest, &address)));
}

static bool is_head(px_field line) {
    px_perf_head head;
    return px_perf_read_head(line, &head) && is_anchored(&head);
}

static bool has_source_indent(const char *line) {
    return line[0] == ' ' && line[1] == ' ' && line[2] != ' ';
}

/* The text that decides a sample's stack and line: its frames and the empty line, or else what stands beside
 * its head and any source line. It is empty if there is none, or if it goes beyond the lines at hand. */
static px_field foresee_text(const px_lines *lines, const px_perf_head *head) {
    const char *start = head->rest.text, *end = lines->at;
    if (lines->at == lines->end || (*end != '\t' && head->rest.length < SYMBOL_COLUMN))
        return (px_field){0};
    if (*end == '\t') {
        start = end;
        end = px_lines_past_empty(lines);
    } else if (has_source_indent(end)) {
        const char *stop = memchr(end, '\n', (size_t)(lines->end - end));
        end = is_head((px_field){end, (size_t)(stop - end)}) ? end : stop + 1;
    }
    return (px_field){start, end ? (size_t)(end - start) : 0};
}

/* Passes over the sample's lines if their text is known; otherwise the sample stays open. */
static bool recall(reader *state, px_field text) {
    px_lines *lines = &state->input->lines;
    uint32_t count = PX_NONE;
    state->hash = px_hash(text.text, text.length);
    if (!px_memo_add(&state->memo, state->hash, state->track, state->weight, &count))
        return false;
    if (count == PX_NONE) {
        state->text_end = text.text + text.length;
        return true;
    }
    lines->at += text.text + text.length - lines->at;
    lines->number += count;
    state->open = false;
    return true;
}

static proffx_status open_sample(reader *state, px_perf_head *head) {
    if (!name_event(state, head->event))
        return px_no_memory(state->input->error);
    px_sample sample = {{state->input->file, state->event, head->pid, head->tid}, head->period, head->time};
    px_field text = foresee_text(&state->input->lines, head), address;
    PX_TRY(px_stacks_count(state->input, &sample, &state->track));
    state->weight = px_weight_of(&sample);
    state->anchored = is_anchored(head);
    state->open = true;
    if (text.length && state->anchored && !recall(state, text))
        return px_no_memory(state->input->error);
    if (!state->open)
        return PROFFX_OK;
    state->stack = (px_stack){.names = state->input->stack};
    state->host = 0;
    state->head_line = state->input->lines.number;
    return px_perf_take_address(&head->rest, &address) ? add_frame(state, head->rest, 0) : PROFFX_OK;
}

/* The records of --show-task-events and its like are no samples. */
static bool is_record(const px_perf_head *head) {
    const char *word = head->event.length ? head->event.text : head->rest.text + (head->rest.length > 0);
    return *word == 'P' && px_text_starts(word, "PERF_RECORD_");
}

static proffx_status note_record(reader *state, px_field line) {
    bool sound =
        !strstr(line.text, "PERF_RECORD_LOST") ||
        px_warn(state->input->warnings, PX_W_rows_left_out,
                "perf lost samples, so the shares may be skewed; sample less often (perf record -F 99)");
    return sound ? PROFFX_OK : px_no_memory(state->input->error);
}

static proffx_status read_head(reader *state, px_field line) {
    px_perf_head head;
    if (state->open && state->stack.has_callers)
        return refuse_line(state, state->input->lines.number);
    PX_TRY(close_sample(state));
    px_perf_read_head(line, &head);
    if (is_record(&head) || (*line.text == 'P' && px_text_starts(line.text, "PERF_RECORD_")))
        return note_record(state, line);
    return open_sample(state, &head);
}

/* Without stacks, a long command is indented as a source line is. */
static bool is_source_line(const reader *state, px_field line) {
    return state->after_frame && has_source_indent(line.text) && line.length > 2 &&
           (state->stack.has_callers || !is_head(line));
}

/* An editor or a terminal can have turned the tab into blanks. */
static bool is_loose_frame(const reader *state, px_field *line, px_field *address) {
    bool awaited = state->open && (state->stack.has_callers || state->stack.depth == 0);
    return (*line->text == '\t' || (awaited && *line->text == ' ' && !is_head(*line))) &&
           px_perf_take_address(line, address);
}

/* '#' starts a line of --header, and '|' one of -F +srccode. */
static proffx_status read_line(reader *state, px_field line) {
    px_field address;
    if (has_frame_columns(line))
        return add_caller(state, (px_field){line.text + SYMBOL_COLUMN, line.length - SYMBOL_COLUMN},
                          tag_of((px_field){line.text, SYMBOL_COLUMN - 1}));
    if (is_source_line(state, line))
        return add_source_line(state, line);
    if (line.length == 0 || (px_is_blank(line.text[line.length - 1]) && !line.text[strspn(line.text, " \t")]))
        return close_sample(state);
    if (*line.text == '#' || *line.text == '|')
        return PROFFX_OK;
    if (is_loose_frame(state, &line, &address))
        return add_caller(state, line, tag_of(address));
    return read_head(state, line);
}

/* What stood beside a head and is no frame may yet be followed by some. */
static proffx_status reach_text_end(reader *state) {
    if (state->stack.depth && !state->stack.has_callers)
        return close_sample(state);
    state->text_end = NULL;
    return PROFFX_OK;
}

static proffx_status read_lines(reader *state) {
    px_lines *lines = &state->input->lines;
    for (;;) {
        char *line;
        size_t length;
        PX_TRY(px_lines_next(lines, &line, &length, state->input->error));
        if (!line)
            return PROFFX_OK;
        if (px_lines_may_be_cut(lines))
            return refuse_cut(state);
        PX_TRY(read_line(state, (px_field){line, length}));
        if (state->text_end == lines->at)
            PX_TRY(reach_text_end(state));
    }
}

/* A head without a frame beside it awaits a stack and an empty line. */
static proffx_status finish(reader *state) {
    if (state->open && state->anchored && state->named && state->stack.depth == 0)
        return refuse_cut(state);
    if (state->open && state->stack.has_callers)
        return refuse_cut(state);
    PX_TRY(close_sample(state));
    if (!px_memo_flush(&state->memo))
        return px_no_memory(state->input->error);
    return state->named
               ? PROFFX_OK
               : px_fail_at(
                     state->input->error, PROFFX_ERROR_INPUT, state->input->source->name,
                     state->input->source->first_line,
                     "no sample has a symbol: the file is cut short, or -F left out ip or sym. " ADVICE);
}

/* If a frame gave the format away, its head is the line above. `above` is to outlast the reading. */
static proffx_status open_at_head(px_stacks_input *input, px_source *above) {
    px_lines *lines = &input->lines;
    PX_TRY(px_lines_open_whole(lines, input->source, input->error));
    if (lines->at == lines->end)
        PX_TRY(px_lines_refill(lines, input->error));
    if (!lines->at || *lines->at != '\t' || above->first_line < 2)
        return PROFFX_OK;
    above->first_line--;
    px_lines_close(lines);
    return px_lines_open_whole(lines, above, input->error);
}

static proffx_status read_samples(reader *state, px_source *above) {
    state->unknown = px_strings_add_text(state->frames.names, PX_UNKNOWN_SYMBOL);
    state->unknown_stack = px_strings_add_text(state->frames.names, PX_UNKNOWN_STACK);
    if (state->unknown == PX_NONE || state->unknown_stack == PX_NONE ||
        !px_memo_open(&state->memo, state->input->tally, above->size))
        return px_no_memory(state->input->error);
    PX_TRY(open_at_head(state->input, above));
    PX_TRY(read_lines(state));
    return finish(state);
}

static proffx_status read_file(px_stacks_input *input) {
    reader state = {.input = input, .frames.names = &input->tally->names, .event = PX_NONE};
    px_source above = *input->source;
    proffx_status status = read_samples(&state, &above);
    px_lines_close(&input->lines);
    px_perf_names_clear(&state.frames);
    px_memo_clear(&state.memo);
    return status;
}

static bool is_full_head(const px_perf_head *head) {
    return !isnan(head->time) && head->event.length && head->tid != PX_NONE && head->period;
}

/* A log can have a time and a word with a colon, or a backtrace, but not in these columns. */
static bool probe(const char *text) {
    px_field line = {text, strlen(text)}, address;
    px_perf_head head;
    if (has_frame_columns(line))
        return px_perf_take_address(&line, &address) && line.text == text + SYMBOL_COLUMN &&
               *line.text > ' ' && !px_is_digit(*line.text);
    if (!px_perf_read_head(line, &head) || *text == '#')
        return false;
    const char *rest = head.rest.text;
    if (!px_perf_take_address(&head.rest, &address))
        return is_full_head(&head) && !rest[strspn(rest, " ")];
    bool padded = address.text + address.length - rest > 16;
    return is_full_head(&head)
               ? padded || px_perf_read_frame(head.rest).unmistakable
               : padded && (head.tid != PX_NONE || px_perf_read_frame(head.rest).unmistakable);
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    return px_scan_stacks(job, files, PX_BY_PERF, read_file, error);
}

const px_format px_format_perf_script = {
    .name = "perf script",
    .written_by = "perf script",
    .advice = ADVICE,
    .precedence = 5,
    .gathers = true,
    .of_any_cpu = true,
    .probes_indent = true,
    .probe_line = probe,
    .scan = scan,
};
