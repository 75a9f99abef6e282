/* The output of `perf script`. A sample is a head and a frame on one line, or a head, a line for each frame
 * and an empty line. A source line can follow each frame. */
#include "base/frames.h"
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
    px_sample sample; /* the one that is being read */
    bool open;        /* there is one */
    bool anchored;    /* its head has a time or an event, and so cannot be other text */
    bool after_frame; /* a source line may follow */
    bool inlined;     /* the last frame is, if its host follows */
    bool named;       /* some frame of the file has a symbol or an object */
    size_t host;      /* the first frame that is not inlined */
    uint64_t address; /* of the last frame: enough of its text to tell it from the next */
    uint64_t head_line;
    uint32_t unknown, unknown_stack; /* names */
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
    uint32_t *last = &state->input->stack[state->sample.depth - 1];
    if (!state->inlined || state->address != next_address)
        return true;
    state->host += state->host == state->sample.depth - 1;
    return (*last = px_name_inlined(&state->frames, *last)) != PX_NONE;
}

static proffx_status add_frame(reader *state, px_field text, uint64_t address) {
    px_sample *sample = &state->sample;
    if (sample->depth == PX_MAX_CALL_DEPTH)
        return px_stacks_refuse_depth(state->input);
    const px_frame_name *frame = px_name_frame(&state->frames, text);
    if (!frame || (sample->depth && !settle_inlined(state, address)))
        return px_no_memory(state->input->error);
    state->input->stack[sample->depth++] = frame->name == PX_NONE ? state->unknown : frame->name;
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
    if (!state->sample.has_stack)
        state->sample.depth = 0;
    state->sample.has_stack = true;
    return add_frame(state, text, address);
}

static proffx_status add_source_line(reader *state, px_field line) {
    px_code_line *leaf = &state->sample.line;
    px_field file;
    state->after_frame = false;
    state->inlined |= px_perf_take_inlined(&line);
    if (state->sample.depth > 1 || !(leaf->number = px_perf_read_source_line(line, &file)))
        return PROFFX_OK;
    leaf->file = px_strings_add(&state->input->tally->names, file.text, file.length);
    return leaf->file == PX_NONE ? px_no_memory(state->input->error) : PROFFX_OK;
}

static proffx_status close_sample(reader *state) {
    px_sample *sample = &state->sample;
    uint32_t *stack = state->input->stack;
    if (!state->open)
        return PROFFX_OK;
    if (!state->anchored && !sample->has_stack)
        return refuse_line(state, state->head_line);
    if (sample->depth == 0)
        stack[sample->depth++] = state->unknown;
    if (!sample->has_stack)
        stack[sample->depth++] = state->unknown_stack;
    sample->line.name = stack[state->host];
    state->open = state->after_frame = false;
    return px_stacks_add(state->input, sample);
}

/* Mostly it is the last sample's. */
static bool name_event(reader *state, px_field event) {
    px_strings *names = &state->input->tally->names;
    uint32_t *name = &state->sample.owner.event;
    if (*name == PX_NONE || names->items[*name].length != event.length ||
        memcmp(names->items[*name].text, event.text, event.length) != 0)
        *name = px_strings_add(names, event.text, event.length);
    return *name != PX_NONE;
}

static proffx_status open_sample(reader *state, px_perf_head *head, bool anchored) {
    px_sample *sample = &state->sample;
    px_field address;
    *sample = (px_sample){.owner = {state->input->file, sample->owner.event, head->pid, head->tid},
                          .period = head->period,
                          .time = head->time,
                          .stack = state->input->stack};
    state->open = true;
    state->anchored = anchored;
    state->host = 0;
    state->head_line = state->input->lines.number;
    if (!name_event(state, head->event))
        return px_no_memory(state->input->error);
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

/* Other text can hold a colon, but has neither a time nor a frame. */
static bool is_anchored(const px_perf_head *head) {
    px_field rest = head->rest, address;
    return !isnan(head->time) || (head->event.length && (head->tid != PX_NONE || head->period ||
                                                         px_perf_take_address(&rest, &address)));
}

static proffx_status read_head(reader *state, px_field line) {
    px_perf_head head;
    if (state->open && state->sample.has_stack)
        return refuse_line(state, state->input->lines.number);
    PX_TRY(close_sample(state));
    px_perf_read_head(line, &head);
    if (is_record(&head) || (*line.text == 'P' && px_text_starts(line.text, "PERF_RECORD_")))
        return note_record(state, line);
    return open_sample(state, &head, is_anchored(&head));
}

/* Without stacks, a long command is indented as a source line is. */
static bool is_source_line(const reader *state, px_field line) {
    px_perf_head head;
    if (!state->after_frame || line.length < 3 || line.text[0] != ' ' || line.text[1] != ' ' ||
        line.text[2] == ' ')
        return false;
    return state->sample.has_stack || !px_perf_read_head(line, &head) || !is_anchored(&head);
}

/* An editor or a terminal can have turned the tab into blanks. */
static bool is_loose_frame(const reader *state, px_field *line, px_field *address) {
    bool awaited = state->open && (state->sample.has_stack || state->sample.depth == 0);
    px_perf_head head;
    return (*line->text == '\t' ||
            (awaited && *line->text == ' ' && !(px_perf_read_head(*line, &head) && is_anchored(&head)))) &&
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
    }
}

/* A head without a frame beside it awaits a stack and an empty line. */
static proffx_status finish(reader *state) {
    if (state->open && state->anchored && state->named && state->sample.depth == 0)
        return refuse_cut(state);
    if (state->open && state->sample.has_stack)
        return refuse_cut(state);
    PX_TRY(close_sample(state));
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
    if (state->unknown == PX_NONE || state->unknown_stack == PX_NONE)
        return px_no_memory(state->input->error);
    PX_TRY(open_at_head(state->input, above));
    PX_TRY(read_lines(state));
    return finish(state);
}

static proffx_status read_file(px_stacks_input *input) {
    reader state = {.input = input, .frames.names = &input->tally->names, .sample.owner.event = PX_NONE};
    px_source above = *input->source;
    proffx_status status = read_samples(&state, &above);
    px_lines_close(&input->lines);
    px_perf_names_clear(&state.frames);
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
