/* perf prints numbers in the user's locale in every layout, so -x, can split one in two, and -j is not always
 * JSON. */
#include "formats/perf/stat_line.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "io/field.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_WORDS = 24, NS_DIGITS = 9 };

typedef struct words {
    px_field items[MOST_WORDS];
    size_t count, at;
} words;

static px_field peek(const words *list, size_t ahead) {
    return list->at + ahead < list->count ? list->items[list->at + ahead] : (px_field){"", 0};
}

static px_field take(words *list) {
    px_field first = peek(list, 0);
    list->at++;
    return first;
}

static size_t digits_in(px_field a) {
    size_t count = 0;
    while (count < a.length && px_is_digit(a.text[count]))
        count++;
    return count;
}

static bool is_whole(px_field a) {
    return a.length && digits_in(a) == a.length;
}

static px_field past(px_field a, size_t count) {
    return (px_field){a.text + count, a.length - count};
}

static px_field joined(px_field first, px_field last) {
    return (px_field){first.text, (size_t)(last.text + last.length - first.text)};
}

static size_t digits_at_end(px_field a) {
    size_t count = 0;
    while (count < a.length && px_is_digit(a.text[a.length - 1 - count]))
        count++;
    return count;
}

/* The number times 10^scale. Any mark between digits groups them, but for the last, which does so only before
 * three digits: perf prints counts with 0, 2 or 6 decimals. Times have a `fraction` of any length, and no
 * groups. */
static bool read_number(px_field a, size_t scale, bool fraction, uint64_t *value) {
    size_t tail = digits_at_end(a), decimals = tail < a.length && (fraction || tail != 3) ? tail : 0;
    if (!tail || !px_is_digit(*a.text) || (decimals && !strchr(".,", a.text[a.length - tail - 1])))
        return false;
    px_u128 sum = 0;
    for (size_t i = 0; i < a.length - decimals + PX_MIN(decimals, scale) && sum <= UINT64_MAX; i++)
        if (px_is_digit(a.text[i]))
            sum = 10 * sum + (unsigned)(a.text[i] - '0');
        else if (!strchr(".,' ", a.text[i]) && (unsigned char)a.text[i] < 0x80)
            return false;
    for (size_t i = decimals; i < scale; i++)
        sum *= 10;
    *value = (uint64_t)sum;
    return sum <= UINT64_MAX;
}

static bool read_value(px_field value, px_field unit, px_stat_line *out) {
    out->is_count = px_field_is(unit, "") || px_field_is(unit, "ns") || px_field_is(unit, "msec");
    out->refused = px_field_is(value, "<not supported>");
    out->counted = read_number(value, px_field_is(unit, "msec") ? 6 : 0, false, &out->value);
    return out->counted || out->refused || px_field_is(value, "<not counted>");
}

static bool read_percent(px_field a, px_stat_line *out) {
    uint64_t hundredths;
    if (!read_number(a, 2, true, &hundredths))
        return false;
    out->percent = (double)hundredths / 100;
    return true;
}

static bool read_event(px_field a, px_stat_line *out) {
    snprintf(out->event, sizeof out->event, "%.*s", (int)PX_MIN(a.length, sizeof out->event), a.text);
    return a.length && !is_whole(a) && !strchr(out->event, ' ');
}

static bool read_interval(px_field a, px_stat_line *out) {
    return digits_at_end(a) == NS_DIGITS && digits_in(a) + 1 + NS_DIGITS == a.length &&
           read_number(a, NS_DIGITS, true, &out->interval_ns);
}

/* S0-D0-C12, S1 or N4 */
static bool read_part(px_field a, px_stat_line *out) {
    uint64_t id = 0, number;
    for (const char *letters = "SN"; a.length > 1 && strchr(letters, *a.text); letters = "DCLSI") {
        size_t digits = digits_in(past(a, 1));
        if (!read_number((px_field){a.text + 1, digits}, 0, false, &number))
            return false;
        id = id << 16 | (number & 0xffff);
        a = past(a, 1 + digits);
        if (!a.length) {
            out->owner = PX_STAT_PART, out->id = id;
            return true;
        }
        a = past(a, *a.text == '-');
    }
    return false;
}

/* CPU12, or a thread as NAME-ID. */
static bool read_owner(px_field a, px_stat_line *out) {
    size_t digits = digits_at_end(a);
    bool cpu = px_field_is((px_field){a.text, a.length - digits}, "CPU");
    if (!digits || digits == a.length || !(cpu || a.text[a.length - digits - 1] == '-'))
        return false;
    out->owner = cpu ? PX_STAT_CPU : PX_STAT_THREAD;
    return read_number(past(a, a.length - digits), 0, false, &out->id);
}

/* A thread's name can hold blanks and commas. */
static void take_front(words *list, px_stat_line *out) {
    list->at += read_interval(peek(list, 0), out) || px_field_is(peek(list, 0), "summary");
    if (is_whole(peek(list, 1)) && read_part(peek(list, 0), out)) {
        read_number(peek(list, 1), 0, false, &out->cpus);
        list->at += 2;
        return;
    }
    px_field first = peek(list, 0);
    bool value = *first.text == '<' || read_number(first, 0, false, &(uint64_t){0});
    for (size_t i = 0; !value && i < 4; i++)
        if (read_owner(peek(list, i), out)) {
            list->at += i + 1;
            return;
        }
}

static void split(const char *text, size_t length, const char *marks, bool keep_empty, words *list) {
    list->count = list->at = 0;
    for (const char *end = text + length; text <= end && list->count < MOST_WORDS;) {
        size_t size = PX_MIN(strcspn(text, marks), (size_t)(end - text));
        px_field found = {text, size};
        while (found.length && px_is_blank(*found.text))
            found = past(found, 1);
        if (found.length > 1 && *found.text == '"' && found.text[found.length - 1] == '"')
            found = (px_field){found.text + 1, found.length - 2};
        if (found.length || keep_empty)
            list->items[list->count++] = found;
        text += size + 1;
    }
}

/* With the decimals that a comma has cut off. */
static px_field take_real(words *list) {
    px_field first = take(list), next = peek(list, 0);
    return is_whole(first) && is_whole(next) && first.text[first.length] == ',' ? joined(first, take(list))
                                                                                : first;
}

static size_t count_slashes(px_field a) {
    size_t count = 0;
    for (size_t i = 0; i < a.length; i++)
        count += a.text[i] == '/';
    return count;
}

static bool is_variance(px_field a) {
    return a.length && a.text[a.length - 1] == '%';
}

/* VALUE,UNIT,EVENT[,VARIANCE],TIME COUNTED,PERCENT */
static bool parse_separated(const char *line, const char *separator, px_stat_line *out) {
    words list;
    *out = (px_stat_line){0};
    split(line, strlen(line), separator, true, &list);
    take_front(&list, out);
    px_field value = take_real(&list), unit = take(&list), event = take(&list);
    while (count_slashes(event) % 2 && list.at < list.count)
        event = joined(event, take(&list));
    size_t variance = is_variance(peek(&list, 0)) ? 1 : is_variance(peek(&list, 1)) ? 2 : 0;
    out->repeated = variance > 0;
    list.at += variance;
    if (!is_whole(take(&list)))
        return false;
    px_field percent = take_real(&list);
    return digits_at_end(percent) == 2 && percent.length > 2 && read_percent(percent, out) &&
           read_value(value, unit, out) && read_event(event, out);
}

/* Without its quotes; NULL text if it is absent. */
static px_field member(const char *line, const char *key) {
    const char *at = strstr(line, key);
    if (!at)
        return (px_field){NULL, 0};
    at += strlen(key);
    at += strspn(at, " :");
    if (*at == '"')
        return (px_field){at + 1, strcspn(at + 1, "\"")};
    size_t length = strspn(at, DIGITS ".,");
    return (px_field){at, length - (length && at[length - 1] == ',')};
}

static bool parse_object(const char *line, px_stat_line *out) {
    static const char *const parts[] = {"\"core\"", "\"die\"", "\"socket\"", "\"node\""};
    px_field value = member(line, "\"counter-value\""), unit = member(line, "\"unit\""),
             cpu = member(line, "\"cpu\""), thread = member(line, "\"thread\""),
             interval = member(line, "\"interval\""), percent = member(line, "\"pcnt-running\""),
             event = member(line, "\"event\"");
    *out = (px_stat_line){.repeated = member(line, "\"variance\"").text != NULL};
    if (!value.text || !unit.text || !event.text || !percent.text || !percent.text[percent.length])
        return false;
    if (interval.text)
        read_number(interval, NS_DIGITS, true, &out->interval_ns);
    if (cpu.text && read_number(cpu, 0, false, &out->id))
        out->owner = PX_STAT_CPU;
    if (thread.text)
        read_owner(thread, out);
    for (size_t i = 0; i < PX_COUNT(parts); i++)
        if (member(line, parts[i]).text && read_part(member(line, parts[i]), out))
            read_number(member(line, "\"aggregate-number\""), 0, false, &out->cpus);
    return read_percent(percent, out) && read_value(value, unit, out) && read_event(event, out);
}

bool px_stat_parse_data(const char *line, px_stat_line *out) {
    if (line[strspn(line, " \t")] == '{')
        return parse_object(line, out);
    for (const char *mark = ";\t|,"; *mark; mark++)
        if (strchr(line, *mark) && parse_separated(line, (char[]){*mark, '\0'}, out))
            return true;
    return false;
}

/* VALUE [UNIT] EVENT [# DERIVED FIGURE] [( +- VARIANCE )] [(PERCENT)] */
bool px_stat_parse_plain(const char *line, px_stat_line *out) {
    words list;
    const char *note = strrchr(line, '(');
    *out = (px_stat_line){.percent = 100, .repeated = strstr(line, "+-") != NULL};
    if (note && strstr(note, "%)"))
        read_percent((px_field){note + 1 + strspn(note + 1, " "),
                                strspn(note + 1 + strspn(note + 1, " "), DIGITS ".,")},
                     out);
    split(line, strcspn(line, "#("), " \t", false, &list);
    take_front(&list, out);
    px_field value = take(&list);
    while ((px_field_is(value, "<not") && list.at < list.count) ||
           (is_whole(peek(&list, 0)) && peek(&list, 0).length == 3))
        value = joined(value, take(&list));
    px_field unit = list.at + 2 == list.count
                        ? take(&list)
                        : (px_field){"msec", strstr(line, " (msec)") ? strlen("msec") : 0};
    return list.at + 1 == list.count && read_value(value, unit, out) && read_event(take(&list), out);
}

bool px_stat_parse_elapsed(const char *line, uint64_t *ns) {
    words list;
    split(line, strlen(line), " \t", false, &list);
    return strstr(line, " seconds time elapsed") && read_number(peek(&list, 0), NS_DIGITS, true, ns);
}
