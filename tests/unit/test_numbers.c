/* Numbers to and from text. The references are strtod, strtoull and printf. */
#include "jobs.h"

#include "base/number.h"
#include "io/digits.h"
#include "model/packed.h"

#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static px_number real_text(double value) {
    px_number number;
    number.text[px_write_real(number.text, value)] = '\0';
    return number;
}

static uint64_t count_of_any_length(void) {
    uint64_t bits = unit_random();
    return bits >> unit_below(64);
}

static void require_round_trip(double value) {
    char *end;
    px_number number = real_text(value);
    REQUIRE_THAT(strtod(number.text, &end) == value && !*end, "%a was written as %s", value, number.text);
}

static void reals_round_trip(void) {
    for (int i = 0; i < 1000000; i++) {
        double mantissa = (double)(unit_random() >> 11), count = (double)count_of_any_length();
        require_round_trip(ldexp(i % 2 ? mantissa : -mantissa, (int)unit_below(110) - 103));
        require_round_trip(count / (1 + (double)count_of_any_length()));
    }
    for (int i = 0; i < 20000; i++) {
        double mantissa = (double)(unit_random() >> 11);
        require_round_trip(ldexp(mantissa, (int)unit_below(2090) - 1120));
    }
}

static void reals_round_trip_at_the_edges(void) {
    for (int exponent = -1074; exponent < 1024; exponent++) {
        double edges[] = {ldexp(1, exponent), pow(10, exponent % 308)};
        for (size_t i = 0; i < PX_COUNT(edges); i++) {
            require_round_trip(edges[i]);
            require_round_trip(nextafter(edges[i], 0));
            require_round_trip(nextafter(edges[i], INFINITY));
        }
    }
    require_round_trip(DBL_MAX);
}

static void short_decimals_stay_short(void) {
    for (int i = 0; i < 100000; i++) {
        char text[40];
        size_t whole = unit_below(100000), fraction = unit_below(1000);
        snprintf(text, sizeof text, "%zu.%03zu%zu", whole, fraction, 1 + unit_below(9));
        REQUIRE_TEXT(real_text(strtod(text, NULL)).text, text);
    }
    REQUIRE_TEXT(real_text(0.1 + 0.2).text, "0.30000000000000004");
    REQUIRE_TEXT(real_text(-1.5e-7).text, "-1.5e-07");
    REQUIRE_TEXT(real_text(1e15).text, "1000000000000000");
    REQUIRE_TEXT(real_text(-0.0).text, "0");
}

static void counts_round_trip(void) {
    for (int i = 0; i < 200000; i++) {
        char ours[PX_NUMBER_SIZE], theirs[PX_NUMBER_SIZE];
        uint64_t value = i ? count_of_any_length() : UINT64_MAX, back;
        ours[px_write_u64(ours, value)] = '\0';
        snprintf(theirs, sizeof theirs, "%" PRIu64, value);
        REQUIRE_TEXT(ours, theirs);
        REQUIRE(!px_parse_count(ours, strlen(ours), &back) && back == value);
    }
    char text[PX_NUMBER_SIZE];
    text[px_write_i64(text, INT64_MIN)] = '\0';
    REQUIRE_TEXT(text, "-9223372036854775808");
}

static void what_is_no_count_is_refused_by_name(void) {
    static const char *const cases[][2] = {{"18446744073709551616", "64 bits"},
                                           {"6.18213E+12", "lost digits"},
                                           {"6,18213E+12", "lost digits"},
                                           {"1e5", "lost digits"},
                                           {"1,234", "thousands"},
                                           {"1.234", "thousands"},
                                           {"1'234", "thousands"},
                                           {"1\302\240234", "thousands"},
                                           {"1\240234", "thousands"},
                                           {"1\342\200\257234", "thousands"},
                                           {"1\342\200\231234", "thousands"},
                                           {"-5", "negative"},
                                           {"####", "not a whole number"},
                                           {"12 cycles", "not a whole number"},
                                           {"", "empty"}};
    for (size_t i = 0; i < PX_COUNT(cases); i++) {
        uint64_t value;
        const char *why = px_parse_count(cases[i][0], strlen(cases[i][0]), &value);
        REQUIRE_THAT(why && strstr(why, cases[i][1]), "%s %s", cases[i][0], why ? why : "is accepted");
    }
}

static void reals_are_parsed_strictly(void) {
    static const char *const refused[] = {"", ".", "-", "1e", "1e+", "1.2.3", "1,5", "nan", "0x10", "1e999"};
    double value;
    REQUIRE(px_parse_real("-12.5e-1", 8, &value) && value == -1.25);
    REQUIRE(px_parse_real(".5", 2, &value) && value == 0.5);
    for (size_t i = 0; i < PX_COUNT(refused); i++)
        REQUIRE_THAT(!px_parse_real(refused[i], strlen(refused[i]), &value), "%s", refused[i]);
}

/* What px_scan_counts must do, a byte at a time. */
static char *scan_slowly(char *at, uint64_t *values, int count) {
    for (int i = 0; i < count; i++) {
        size_t digits = px_text_starts(at, "\",\"") ? strspn(at + 3, "0123456789") : 0;
        if (digits == 0 || digits > 19)
            return NULL;
        values[i] = strtoull(at + 3, &at, 10);
    }
    return at;
}

static void scanners_agree_with_strtoull(void) {
    const px_count_scanner scanners[] = {px_scan_counts, px_best_count_scanner()};
    for (int round = 0; round < 100000; round++) {
        char line[400 + PX_LINES_SLACK] = {0}, *end = line;
        int count = 1 + (int)unit_below(12);
        unsigned shift = round % 4 ? 11 : 0;
        for (int i = 0; i < count; i++)
            end += snprintf(end, 32, "\",\"%" PRIu64, count_of_any_length() >> shift);
        end = stpcpy(end, round % 3 ? "\"\n\"7\",\"8\"\n" : "\"\n");
        size_t spoilt = unit_below(2 * (size_t)(end - line));
        if (line + spoilt < end)
            line[spoilt] = "\",\n -/:05\xb5"[unit_below(10)];
        uint64_t expected[12], values[12];
        char *stop = px_scan_line_end(scan_slowly(line, expected, count));
        for (size_t i = 0; i < PX_COUNT(scanners); i++) {
            REQUIRE_THAT(px_scan_line_end(scanners[i](line, values, count)) == stop, "%s", line);
            REQUIRE_THAT(!stop || !memcmp(values, expected, (size_t)count * sizeof *values), "%s", line);
        }
    }
}

static void texts_end_where_strcspn_says(void) {
    for (int round = 0; round < 100000; round++) {
        char line[40 + PX_LINES_SLACK] = {0};
        for (size_t i = unit_below(40); i--;)
            line[i] = "aaaaaaaaaaaa #!\t\x01\x80\xa2\xff\"\n"[unit_below(22)];
        REQUIRE_THAT(px_find_text_end(line) == line + strcspn(line, "\"\n"), "%s", line);
    }
}

static void packed_counts_come_back(void) {
    enum { MOST = 3 * PX_PACK_COUNTS };
    for (int round = 0; round < 2000; round++) {
        uint64_t counts[MOST], back[MOST], base = count_of_any_length(),
                                           spread = round % 8 ? count_of_any_length() : 0;
        size_t count = 1 + unit_below(MOST), first = unit_below(count);
        for (size_t i = 0; i < count; i++)
            counts[i] = base + (unit_random() & spread);
        px_packed *packed = px_pack_counts(counts, count), *same = px_pack_counts(counts, count);
        px_unpack_counts(packed, first, count - first, back);
        REQUIRE(memcmp(back, counts + first, (count - first) * sizeof *back) == 0);
        REQUIRE(px_packed_at(packed, first) == counts[first]);
        counts[first] ^= (uint64_t)1 << unit_below(64);
        px_packed *other = px_pack_counts(counts, count);
        REQUIRE(px_packed_equal(packed, same, count) && !px_packed_equal(packed, other, count));
        free(packed);
        free(same);
        free(other);
    }
}

/* Compiled here, since few machines have such a locale installed. */
static void use_comma_locale(void) {
    static const char characters[] = "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n"
                                     "<U0000>..<U007F> /x00\nEND CHARMAP\n";
    static const char numeric[] =
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3;3\nEND LC_NUMERIC\n";
    char *folder = (char *)unit_path();
    char *words[] = {"localedef", "--quiet",
                     "-c",        folder,
                     "-f",        (char *)unit_file(characters, strlen(characters)),
                     "-i",        (char *)unit_file(numeric, strlen(numeric)),
                     NULL};
    pid_t child;
    REQUIRE(posix_spawnp(&child, words[0], NULL, NULL, words, environ) == 0 && waitpid(child, NULL, 0) > 0);
    char parent[4200], text[8];
    const char *name = strrchr(folder, '/') + 1;
    snprintf(parent, sizeof parent, "%.*s", (int)(name - folder), folder);
    REQUIRE(setenv("LOCPATH", parent, 1) == 0 && setlocale(LC_NUMERIC, name));
    snprintf(text, sizeof text, "%.1f", 1.5);
    REQUIRE_TEXT(text, "1,5");
}

static char *export_of(const char *folder) {
    proffx_table *table;
    proffx_profile *profile = job_open(folder, 1);
    REQUIRE_OK(proffx_export(profile, NULL, &table, &unit_error));
    proffx_profile_free(profile);
    return job_json(table);
}

static void a_decimal_comma_changes_nothing(void) {
    struct synth_options job = job_of(SYNTH_A64FX, 2, 2, 1);
    const char *folder = job_folder(&job);
    char *plain = export_of(folder);
    use_comma_locale();
    for (int i = 0; i < 20000; i++) {
        double mantissa = (double)(unit_random() >> 11), back;
        double value = ldexp(mantissa, (int)unit_below(300) - 200);
        px_number number = real_text(value);
        REQUIRE(px_parse_real(number.text, strlen(number.text), &back) && back == value);
    }
    REQUIRE_TEXT(real_text(1.5e300).text, "1.5e+300");
    REQUIRE_TEXT(px_fixed(1234.56, 1).text, "1234.6");
    REQUIRE_TEXT(px_fixed(-0.01, 1).text, "0.0");
    REQUIRE_TEXT(px_rounded(0.012345, 3).text, "0.0123");
    char *with_comma = export_of(folder);
    REQUIRE_TEXT(with_comma, plain);
    proffx_string_free(plain);
    proffx_string_free(with_comma);
    setlocale(LC_NUMERIC, "C");
}

const unit_case unit_cases[] = {
    UNIT_CASE(reals_round_trip),
    UNIT_CASE(reals_round_trip_at_the_edges),
    UNIT_CASE(short_decimals_stay_short),
    UNIT_CASE(counts_round_trip),
    UNIT_CASE(what_is_no_count_is_refused_by_name),
    UNIT_CASE(reals_are_parsed_strictly),
    UNIT_CASE(scanners_agree_with_strtoull),
    UNIT_CASE(texts_end_where_strcspn_says),
    UNIT_CASE(packed_counts_come_back),
    UNIT_CASE(a_decimal_comma_changes_nothing),
    {0},
};
