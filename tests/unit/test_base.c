#include "unit.h"

#include "base/parallel.h"
#include "base/strings.h"
#include "base/text.h"

static void map_keeps_what_it_is_given(void) {
    px_map map = {0};
    REQUIRE(px_map_get(&map, 0) == PX_NONE);
    for (uint32_t i = 0; i < 5000; i++)
        REQUIRE(px_map_put(&map, px_pair(i, 0), i));
    REQUIRE(px_map_put(&map, px_pair(7, 0), 70) && map.count == 5000);
    for (uint32_t i = 0; i < 5000; i++)
        REQUIRE(px_map_get(&map, px_pair(i, 0)) == (i == 7 ? 70 : i) &&
                px_map_get(&map, px_pair(i, 1)) == PX_NONE);
    px_map_clear(&map);
}

static void strings_are_numbered_once_and_stay_valid(void) {
    px_strings strings = {0};
    REQUIRE(px_strings_add_text(&strings, "solver") == 0 && px_strings_add_text(&strings, "") == 1);
    REQUIRE(px_strings_add(&strings, "solver_2", 6) == 0 && px_strings_find(&strings, "solve", 5) == PX_NONE);
    REQUIRE(px_strings_add(&strings, "a\xff\0z", 4) == 2 && px_strings_add(&strings, "a\xff\0z", 4) == 2);
    REQUIRE_TEXT(strings.items[2].text, "a\\xff\\x00z");
    REQUIRE(px_strings_note(&strings, "%s", "\x1b[2J"));
    REQUIRE_TEXT(strings.items[3].text, "\\x1b[2J");
    px_strings_clear(&strings);
}

static void sizes_that_overflow_are_refused(void) {
    uint64_t *items = NULL;
    size_t capacity = 0;
    REQUIRE(px_array(SIZE_MAX / 2, 4) == NULL);
    REQUIRE(!PX_RESERVE(items, capacity, SIZE_MAX / 4) && !items && capacity == 0);
}

static int compare_keyed(const void *a, const void *b) {
    const px_keyed *x = a, *y = b;
    return x->key != y->key ? PX_ORDER(x->key, y->key) : PX_ORDER(x->value, y->value);
}

static uint64_t key_of_keyed(const void *item) {
    return ((const px_keyed *)item)->key;
}

static void keys_sort_as_with_qsort(void) {
    enum { MOST = 200 };
    for (int round = 0; round < 3000; round++) {
        px_keyed items[MOST], others[MOST], expected[MOST];
        uint64_t base = unit_random(), high = ((uint64_t)1 << unit_below(33)) - 1;
        uint64_t varying = high << 32 | (((uint64_t)1 << unit_below(33)) - 1);
        size_t count = unit_below(MOST);
        for (size_t i = 0; i < count; i++)
            items[i] = others[i] = expected[i] = (px_keyed){base ^ (unit_random() & varying), i};
        qsort(expected, count, sizeof *expected, compare_keyed);
        REQUIRE(px_sort_keyed(items, count) && memcmp(items, expected, count * sizeof *items) == 0);
        REQUIRE(px_sort_by(others, count, sizeof *others, key_of_keyed) &&
                memcmp(others, expected, count * sizeof *others) == 0);
    }
}

static void ids_are_written_as_ranges(void) {
    static const uint32_t ids[] = {0, 1, 2, 3, 7, 9, 10, 20, 30};
    px_buffer text = {0};
    px_buffer_ids(&text, ids, PX_COUNT(ids), 9);
    REQUIRE_TEXT(px_buffer_text(&text), "0-3, 7, 9, 10, 20, 30");
    text.length = 0;
    px_buffer_ids(&text, ids, PX_COUNT(ids), 2);
    REQUIRE_TEXT(px_buffer_text(&text), "0-3, 7 and 4 more up to 30");
    px_buffer_clear(&text);
}

static void only_well_formed_utf8_is_valid(void) {
    REQUIRE(px_utf8_is_valid("a\u00e9\u5bcc\U0010ffff", 10) && !px_utf8_is_valid("\xed\xa0\x80", 3));
    static const char *const invalid[] = {"\xc0\xaf", "\xe0\x80\xaf", "\xf4\x90\x80\x80", "\x80", "\xe6\x97"};
    for (size_t i = 0; i < PX_COUNT(invalid); i++)
        REQUIRE(!px_utf8_is_valid(invalid[i], strlen(invalid[i])));
}

static void printable_text_fits_and_is_valid(void) {
    for (int round = 0; round < 20000; round++) {
        char raw[24] = {0}, out[64];
        for (size_t i = 0; i + 1 < sizeof raw; i++)
            raw[i] = (char)unit_random();
        size_t size = 1 + unit_below(sizeof out), length = px_text_make_printable(out, size, raw);
        REQUIRE(length < size && strlen(out) == length);
        for (size_t i = 0; i < length;) {
            uint32_t point;
            i += px_utf8_decode(out + i, length - i, &point);
            REQUIRE(point != PX_NOT_UTF8 && !px_is_control(point));
        }
    }
}

static void globs_match_characters(void) {
    REQUIRE(px_text_glob("*", "") && px_text_glob("a*b*c", "a_b_b_c") && !px_text_glob("a*b", "a_b_c"));
    REQUIRE(px_text_glob("?", "\xe6\x97\xa5") && !px_text_glob("??", "\xe6\x97\xa5"));
    REQUIRE(px_text_glob("[\xe6\x97\xa4\xe6\x97\xa5]", "\xe6\x97\xa5") && px_text_glob("*\\xff", "a\\xff"));
    REQUIRE(px_text_glob("r[0-3]", "r2") && !px_text_glob("r[!0-3]", "r2") && px_text_glob("[]]", "]"));
    REQUIRE(px_text_glob("a[", "a[") && !px_text_glob("", "a"));
}

static void names_are_compared_as_people_do(void) {
    REQUIRE(px_text_compare_natural("pa2", "pa10") < 0 && px_text_compare_natural("pa10", "pa10") == 0);
    REQUIRE(px_text_compare_natural("b1", "a20") > 0 && px_text_compare_natural("a", "a0") < 0);
    REQUIRE(px_text_distance("kitten", "SITTING", 3) == 3 && px_text_distance("", "abc", 3) == 3);
    REQUIRE(px_text_equal_nocase("L2_MISS", "l2_miss") && !px_text_equal_nocase("L2", "L2_miss"));
    REQUIRE(px_text_width("a\xe6\x97\xa5\xcc\x81", 6) == 3);
}

static unsigned distance_by_definition(const char *a, const char *b) {
    if (!*a || !*b)
        return (unsigned)(strlen(a) + strlen(b));
    unsigned replaced = distance_by_definition(a + 1, b + 1) + (*a != *b);
    unsigned dropped = distance_by_definition(a + 1, b) + 1, added = distance_by_definition(a, b + 1) + 1;
    return PX_MIN(replaced, PX_MIN(dropped, added));
}

static void edit_distances_follow_their_definition(void) {
    for (int round = 0; round < 3000; round++) {
        char words[2][8] = {0};
        for (size_t w = 0; w < 2; w++)
            for (size_t i = unit_below(8); i--;)
                words[w][i] = "abc"[unit_below(3)];
        unsigned most = (unsigned)unit_below(8), edits = distance_by_definition(words[0], words[1]);
        unsigned found = px_text_distance(words[0], words[1], most);
        REQUIRE(edits <= most ? found == edits : found > most);
    }
}

static void a_long_path_leaves_room_for_the_cause(void) {
    char path[3000] = {0};
    memset(path, 'p', sizeof path - 1);
    REQUIRE(px_fail_at(&unit_error, PROFFX_ERROR_INPUT, path, 12, "the cause") == unit_error.code);
    REQUIRE(px_text_starts(unit_error.message, "...ppp") && strstr(unit_error.message, "p:12: the cause"));
}

static proffx_status fail_from_40(void *context, size_t index, proffx_error *error) {
    ((int *)context)[index]++;
    return index >= 40 ? px_fail(error, PROFFX_ERROR_INPUT, "task %zu", index) : PROFFX_OK;
}

static void the_first_failing_task_is_reported(void) {
    for (unsigned jobs = 0; jobs < 10; jobs++) {
        int runs[100] = {0};
        REQUIRE(px_parallel(jobs, PX_COUNT(runs), fail_from_40, runs, &unit_error) == PROFFX_ERROR_INPUT);
        REQUIRE_TEXT(unit_error.message, "task 40");
        for (size_t i = 0; i <= 40; i++)
            REQUIRE(runs[i] == 1);
    }
    REQUIRE(px_default_jobs() >= 1 && px_default_jobs() <= 8);
}

const unit_case unit_cases[] = {
    UNIT_CASE(map_keeps_what_it_is_given),
    UNIT_CASE(strings_are_numbered_once_and_stay_valid),
    UNIT_CASE(sizes_that_overflow_are_refused),
    UNIT_CASE(keys_sort_as_with_qsort),
    UNIT_CASE(ids_are_written_as_ranges),
    UNIT_CASE(only_well_formed_utf8_is_valid),
    UNIT_CASE(printable_text_fits_and_is_valid),
    UNIT_CASE(globs_match_characters),
    UNIT_CASE(names_are_compared_as_people_do),
    UNIT_CASE(edit_distances_follow_their_definition),
    UNIT_CASE(a_long_path_leaves_room_for_the_cause),
    UNIT_CASE(the_first_failing_task_is_reported),
    {0},
};
