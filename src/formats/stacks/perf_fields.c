#include "formats/stacks/perf_fields.h"

#include "base/frames.h"
#include "base/map.h"

#include <math.h>

/* perf pads a period to ten columns, and an id to at most seven. */
enum { PERIOD_WIDTH = 10, MOST_DIGITS = 19, ADDRESS_WIDTH = 16 };

static px_field between(const char *start, const char *end) {
    return (px_field){start, (size_t)(end - start)};
}

static const char *past_blanks(const char *at, const char *end) {
    while (end - at >= 4 && memcmp(at, "    ", 4) == 0)
        at += 4;
    while (at < end && px_is_blank(*at))
        at++;
    return at;
}

static const char *before_blanks(const char *start, const char *at) {
    while (at > start && px_is_blank(at[-1]))
        at--;
    return at;
}

static const char *before_digits(const char *start, const char *at) {
    while (at > start && px_is_digit(at[-1]))
        at--;
    return at;
}

static bool starts_word(const char *start, const char *at) {
    return at == start || px_is_blank(at[-1]);
}

static bool ends_word(const char *at, const char *end) {
    return at == end || px_is_blank(*at);
}

/* Of digits alone. A number that is too long for 64 bits gives the largest. */
static uint64_t value_of(const char *at, const char *end) {
    uint64_t value = 0;
    if (end - at > MOST_DIGITS)
        return UINT64_MAX;
    for (; at < end; at++)
        value = value * 10 + (uint64_t)(*at - '0');
    return value;
}

static bool is_hex(char c) {
    return px_is_digit(c) || (c >= 'a' && c <= 'f');
}

/* Returns where the time starts that ends at `colon`, or NULL. It is in microseconds, or with --ns finer. */
static const char *read_time(const char *start, const char *colon, double *time) {
    const char *fraction = before_digits(start, colon);
    if ((colon - fraction != 6 && colon - fraction != 9) || fraction == start || fraction[-1] != '.')
        return NULL;
    const char *whole = before_digits(start, fraction - 1);
    if (whole == fraction - 1 || !starts_word(start, whole))
        return NULL;
    *time = (double)value_of(whole, fraction - 1) +
            (double)value_of(fraction, colon) * (colon - fraction == 6 ? 1e-6 : 1e-9);
    return whole;
}

/* These take a field off the end of the text from `start` to `at`, if it is there, and return the new end. */

static const char *take_period(const char *start, const char *at, uint64_t *period) {
    const char *digits = before_digits(start, at), *before = before_blanks(start, digits);
    if (digits == at || !starts_word(start, digits) || at - before < PERIOD_WIDTH + (before > start))
        return at;
    *period = value_of(digits, at);
    return before;
}

/* The letters of -F +misc. */
static const char *take_mode(const char *start, const char *at) {
    const char *letters = at;
    while (letters > start && letters[-1] > '9' && strchr("KUHGgMESp", letters[-1]))
        letters--;
    return letters < at && starts_word(start, letters) ? before_blanks(start, letters) : at;
}

static const char *take_cpu(const char *start, const char *at) {
    const char *digits = at > start && at[-1] == ']' ? before_digits(start, at - 1) : start;
    digits -= digits > start && digits[-1] == '-';
    return digits > start && digits[-1] == '[' ? before_blanks(start, digits - 1) : at;
}

/* perf writes -1 for a task that has gone. */
static const char *take_id(const char *start, const char *at, uint32_t *id) {
    const char *digits = before_digits(start, at);
    if (digits == at || value_of(digits, at) > INT32_MAX)
        return at;
    bool gone = at - digits == 1 && *digits == '1' && digits > start && digits[-1] == '-';
    *id = gone ? INT32_MAX : (uint32_t)value_of(digits, at);
    return digits - gone;
}

static void read_owner(const char *start, const char *end, px_perf_head *head) {
    uint32_t pid = PX_NONE, tid = PX_NONE;
    const char *at = take_id(start, take_cpu(start, take_mode(start, before_blanks(start, end))), &tid);
    if (tid != PX_NONE && at > start && at[-1] == '/')
        at = take_id(start, at - 1, &pid);
    if (!starts_word(start, at))
        return;
    head->pid = pid;
    head->tid = tid;
}

static const char *end_of_word(const char *at, const char *end) {
    const char *blank = memchr(at, ' ', (size_t)(end - at));
    return blank ? blank : end;
}

/* An address can be all digits too, but is padded to more columns. */
static void read_after_time(const char *at, const char *end, px_perf_head *head) {
    const char *word = past_blanks(at, end), *stop = word;
    while (stop < end && px_is_digit(*stop))
        stop++;
    if (stop > word && ends_word(stop, end) && stop - at <= ADDRESS_WIDTH) {
        head->period = value_of(word, stop);
        word = past_blanks(at = stop, end);
    }
    stop = end_of_word(word, end);
    if (stop - word > 1 && stop[-1] == ':')
        head->event = between(word, (at = stop) - 1);
    head->rest = between(at, end);
}

static void read_before_event(const char *start, const char *end, px_perf_head *head) {
    read_owner(start, take_period(start, before_blanks(start, end), &head->period), head);
}

/* The first colon that ends a word, from `at` on; NULL if there is none. */
static const char *next_colon(const char *at, const char *end) {
    while ((at = memchr(at, ':', (size_t)(end - at))) && !ends_word(at + 1, end))
        at++;
    return at;
}

/* A command can hold such a colon too, so a time is sought first. */
static bool read_timed(const char *start, const char *end, px_perf_head *head) {
    for (const char *colon = start; (colon = next_colon(colon, end)); colon++) {
        const char *time = read_time(start, colon, &head->time);
        if (!time)
            continue;
        read_owner(start, time, head);
        read_after_time(colon + 1, end, head);
        return true;
    }
    return false;
}

bool px_perf_read_head(px_field line, px_perf_head *head) {
    const char *start = line.text, *end = start + line.length;
    *head = (px_perf_head){PX_NONE, PX_NONE, 0, NAN, {end, 0}, {end, 0}};
    if (read_timed(start, end, head))
        return true;
    const char *colon = next_colon(start, end), *event = colon ? colon : end;
    while (colon && !starts_word(start, event))
        event--;
    read_before_event(start, event, head);
    if (colon) {
        head->event = between(event, colon);
        head->rest = between(colon + 1, end);
    }
    return colon != NULL;
}

bool px_perf_take_address(px_field *text, px_field *address) {
    const char *end = text->text + text->length, *start = past_blanks(text->text, end), *at = start;
    while (at < end && is_hex(*at))
        at++;
    *address = between(start, at);
    if (at == start || address->length > ADDRESS_WIDTH || !ends_word(at, end))
        return false;
    *text = between(at + (at < end), end);
    return true;
}

bool px_perf_take_inlined(px_field *text) {
    size_t length = strlen(PX_INLINED);
    bool inlined =
        text->length >= length && memcmp(text->text + text->length - length, PX_INLINED, length) == 0;
    text->length -= inlined ? length : 0;
    return inlined;
}

/* A path, [kernel.kallsyms], or a plain name after an offset. A parameter list follows no blank, but one in
 * it can: f(int (*)(int)). */
static bool opens_object(const char *start, const char *at, const char *end) {
    if (*at != '(' || !starts_word(start, at))
        return false;
    const char *name = at + 1;
    while (name < end - 1 && !strchr(" ()*&,:<", *name))
        name++;
    return at[1] == '/' || at[1] == '[' || name == end - 1;
}

static const char *take_object(const char *start, const char *end, px_field *object) {
    for (const char *at = start; at < end && end[-1] == ')'; at++) {
        if (opens_object(start, at, end)) {
            *object = between(at + 1, end - 1);
            return before_blanks(start, at);
        }
    }
    return end;
}

static const char *take_offset(const char *start, const char *end) {
    const char *at = end;
    while (at > start && is_hex(at[-1]))
        at--;
    return at < end && at - start >= 3 && memcmp(at - 3, "+0x", 3) == 0 ? at - 3 : end;
}

px_perf_frame px_perf_read_frame(px_field text) {
    text = px_field_trimmed(text.text, text.text + text.length);
    px_perf_frame frame = {.object = {"", 0}, .inlined = px_perf_take_inlined(&text)};
    const char *end = text.text + text.length,
               *stop = take_offset(text.text, take_object(text.text, end, &frame.object));
    frame.symbol = between(text.text, stop);
    frame.unmistakable = stop < end;
    return frame;
}

/* addr2line can add " (discriminator 2)". */
uint32_t px_perf_read_source_line(px_field line, px_field *file) {
    const char *end = line.text + line.length, *start = past_blanks(line.text, end);
    const char *colon = memrchr(start, ':', (size_t)(end - start)), *stop = colon ? colon + 1 : end;
    while (stop < end && px_is_digit(*stop))
        stop++;
    if (!colon || !ends_word(stop, end) || *start == '?' || value_of(colon + 1, stop) > INT32_MAX)
        return 0;
    *file = between(start, colon);
    return (uint32_t)value_of(colon + 1, stop);
}
