/* Folded stacks, as flame graph tools write them: "main;solve;triad 42". */
#include "base/frames.h"
#include "base/number.h"
#include "formats/stacks/profile.h"
#include "io/field.h"

#include <math.h>

#define ADVICE "Copy it again, or fold the stacks again"

typedef struct folded_line {
    px_field stack, count;
} folded_line;

static bool is_comment(px_field line) {
    return line.length == 0 || (*line.text == '#' && !memchr(line.text, ';', line.length)) ||
           (line.length > 1 && memcmp(line.text, "# ", 2) == 0);
}

/* False unless the line ends in a blank and a number, whole or not. */
static bool split(px_field line, folded_line *parts) {
    const char *end = line.text + line.length, *at = end;
    while (at > line.text && (px_is_digit(at[-1]) || at[-1] == '.'))
        at--;
    *parts = (folded_line){px_field_trimmed(line.text, at), {at, (size_t)(end - at)}};
    return at < end && px_is_digit(*at) && parts->stack.length && px_is_blank(at[-1]);
}

static proffx_status split_stack(px_stacks_input *input, px_field stack, size_t *depth) {
    for (const char *end = stack.text + stack.length, *mark = end; mark; end = mark) {
        mark = memrchr(stack.text, ';', (size_t)(end - stack.text));
        px_field name = px_field_trimmed(mark ? mark + 1 : stack.text, end);
        if (*depth == PX_MAX_CALL_DEPTH)
            return px_stacks_refuse_depth(input);
        input->stack[*depth] = name.length ? px_strings_add(&input->tally->names, name.text, name.length)
                                           : px_strings_add_text(&input->tally->names, PX_UNNAMED);
        if (input->stack[(*depth)++] == PX_NONE)
            return px_no_memory(input->error);
    }
    return PROFFX_OK;
}

static proffx_status add_stack(px_stacks_input *input, px_field text, const px_sample *sample) {
    px_stack stack = {.names = input->stack, .has_callers = true};
    uint32_t track;
    PX_TRY(split_stack(input, text, &stack.depth));
    PX_TRY(px_stacks_count(input, sample, &track));
    return px_tally_weigh(input->tally, track, &stack, sample->period) ? PROFFX_OK
                                                                       : px_no_memory(input->error);
}

/* Counts the lines with a second number before the count, and those without. */
static proffx_status read_line(px_stacks_input *input, px_field line, uint64_t *lines_by_numbers) {
    px_sample sample = {.owner = {input->file, PX_NONE, PX_NONE, PX_NONE}, .time = NAN};
    folded_line parts, before;
    if (!split(line, &parts))
        return px_lines_fail(
            &input->lines, input->error,
            "expected folded stacks, as in 'main;solve 42', but the line ends in no count. " ADVICE);
    const char *fault = px_parse_count(parts.count.text, parts.count.length, &sample.period);
    if (fault)
        return px_lines_fail(&input->lines, input->error,
                             "the count '%.*s' %s; fold the stacks with whole counts",
                             (int)PX_MIN(parts.count.length, 40), parts.count.text, fault);
    lines_by_numbers[split(parts.stack, &before)]++;
    return sample.period ? add_stack(input, parts.stack, &sample) : PROFFX_OK;
}

static proffx_status read_lines(px_stacks_input *input, uint64_t *lines_by_numbers) {
    for (;;) {
        char *text;
        size_t length;
        PX_TRY(px_lines_next(&input->lines, &text, &length, input->error));
        if (!text)
            return PROFFX_OK;
        if (px_lines_may_be_cut(&input->lines))
            return px_lines_fail(
                &input->lines, input->error,
                "the file seems cut short, since its last line has no line end. Copy it again, "
                "or if it is whole, end the line");
        px_field line = px_field_trimmed(text, text + length);
        if (!is_comment(line))
            PX_TRY(read_line(input, line, lines_by_numbers));
    }
}

static proffx_status read_file(px_stacks_input *input) {
    uint64_t lines_by_numbers[2] = {0}, before = input->tally->weight;
    PX_TRY(px_lines_open_whole(&input->lines, input->source, input->error));
    PX_TRY(read_lines(input, lines_by_numbers));
    if (lines_by_numbers[1] > 1 && !lines_by_numbers[0])
        return px_fail_at(input->error, PROFFX_ERROR_INPUT, input->source->name, 1,
                          "each line has two counts, as difffolded.pl writes them; give the two profiles to "
                          "'proffx diff'");
    return input->tally->weight > before ? PROFFX_OK
                                         : px_fail_at(input->error, PROFFX_ERROR_INPUT, input->source->name,
                                                      1, "every count is 0; let the program run longer");
}

/* The semicolons in a stack. 0 if one stands as in prose or code, or between the numbers of a table. */
static size_t count_joints(px_field stack) {
    size_t joints = 0;
    const char *end = stack.text + stack.length;
    for (const char *at = stack.text, *frame = at; at < end; at++) {
        if (*at != ';')
            continue;
        if (at == frame || px_is_blank(at[-1]) || (at + 1 < end && px_is_blank(at[1])) ||
            frame + strspn(frame, "0123456789.,:-/ ") >= at)
            return 0;
        joints++;
        frame = at + 1;
    }
    return joints;
}

static bool is_text(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if ((unsigned char)text[i] < ' ' && text[i] != '\t' && text[i] != '\n' && text[i] != '\r')
            return false;
    return true;
}

/* One such line proves little, so all at the start must be stacks, and one must have a caller. A first line
 * that is longer than the probe needs several. */
static bool probe(const unsigned char *bytes, size_t size) {
    enum { LEAST_JOINTS = 2 };
    char text[PX_PROBE_BYTES + 1] = {0};
    size_t joints = 0, stacks = 0;
    const char *at = memcpy(text, bytes, size);
    for (size_t length; at[length = strcspn(at, "\r\n")]; at += length + 1) {
        px_field line = px_field_trimmed(at, at + length);
        folded_line parts;
        if (is_comment(line))
            continue;
        if (!split(line, &parts))
            return false;
        joints += count_joints(parts.stack);
        stacks++;
    }
    folded_line last = {{at, strlen(at)}, {0}};
    bool goes_on = size == PX_PROBE_BYTES && !strchr(at, '"') && count_joints(last.stack) >= LEAST_JOINTS;
    return is_text(text, size) &&
           (joints || goes_on || (!stacks && split(last.stack, &last) && count_joints(last.stack)));
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    return px_scan_stacks(job, files, PX_BY_FOLDED, read_file, error);
}

/* It is mostly made from a profile beside it, which tells more. */
const px_format px_format_folded = {
    .name = "folded stacks",
    .written_by = "stackcollapse",
    .advice = ADVICE,
    .precedence = 6,
    .gathers = true,
    .of_any_cpu = true,
    .probe = probe,
    .scan = scan,
};
