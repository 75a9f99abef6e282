/* Schemas, rows by named column, and attributes. */
#include "unit.h"

#include "table/json.h"
#include "table/rows.h"

#include <math.h>

static proffx_table *finished(proffx_table *table) {
    REQUIRE_OK(px_table_finish(table, PROFFX_OK, &table, &unit_error));
    return table;
}

/* Frees the table. */
static void require_csv(proffx_table *table, const char *expected) {
    char *text;
    REQUIRE_OK(proffx_table_render(finished(table), PROFFX_FORMAT_CSV, &text, &unit_error));
    REQUIRE_TEXT(text, expected);
    proffx_string_free(text);
    proffx_table_free(table);
}

static void a_variant_chooses_the_columns(void) {
    proffx_table *table = px_table_of(&PX_TOP.schema, PX_IF_PER_PROCESS | PX_IF_LINES);
    REQUIRE(proffx_table_key_count(table) == 2);
    px_add_row(table);
    px_set_count(table, PX_TOP.line, 7);
    px_set_count(table, PX_TOP.thread, 5);
    px_set_text(table, PX_TOP.name, "f");
    px_set_id(table, PX_TOP.process, 3);
    require_csv(table, "process,name,cost,percent,seconds,barrier,mpi,line\n3,f,,,,,,7\n");
}

static void numbers_take_the_type_of_their_column(void) {
    proffx_table *table = px_table_of(&PX_DISTRIBUTION.schema, PX_IF_NUMBERED);
    px_add_row(table);
    px_set_region(table, "a", -2, 0);
    px_set_count(table, PX_DISTRIBUTION.from, 3);
    px_set_real(table, PX_DISTRIBUTION.to, INFINITY);
    px_set_real(table, PX_DISTRIBUTION.processes, 12);
    px_add_row(table);
    px_set_count(table, PX_DISTRIBUTION.processes, UINT64_MAX);
    require_csv(table, "region,region_number,from,to,processes\na,-2,3,,12\n,,,,18446744073709551615\n");
}

static void only_a_column_that_lacks_a_value_has_a_mask(void) {
    proffx_table *table = px_table_of(&PX_RANK_SAMPLES.schema, 0);
    for (uint32_t row = 0; row < 3; row++) {
        px_add_row(table);
        px_set_id(table, PX_RANK_SAMPLES.process, row);
        px_set_real(table, PX_RANK_SAMPLES.work, row == 2 ? NAN : 1);
    }
    REQUIRE(proffx_table_missing(finished(table), 0) == NULL);
    REQUIRE(!proffx_table_missing(table, 1)[1] && proffx_table_missing(table, 1)[2]);
    proffx_table_free(table);
}

static void an_unpublished_part_is_for_renderers_only(void) {
    proffx_table *table = px_table_of(&PX_SCALE.schema, 0);
    px_table_add_unpublished(table, px_table_of(&PX_SPEEDUPS.schema, 0));
    REQUIRE_TEXT(proffx_table_kind(px_get_part(finished(table), &PX_SPEEDUPS.schema)), "speedups");
    REQUIRE(proffx_table_part_count(table) == 0 && !proffx_table_find_part(table, "speedups"));
    proffx_table_free(table);
}

static void attributes_are_json_and_plain_text(void) {
    proffx_table *table = px_table_new("info");
    px_table_set_text_attribute(table, "file", "old");
    px_table_set_ids_attribute(table, "ids", (const uint32_t[]){1, 4000000000}, 2);
    px_table_set_number_attribute(table, "clock", NAN);
    px_table_set_text_attribute(table, "file", "a\"b");
    REQUIRE(proffx_table_attribute_count(finished(table)) == 3);
    REQUIRE_TEXT(proffx_table_attribute_json(table, 0), "\"a\\\"b\"");
    REQUIRE_TEXT(proffx_table_attribute_json(table, 1), "[1,4000000000]");
    REQUIRE_TEXT(proffx_table_attribute_json(table, 2), "null");
    REQUIRE_TEXT(px_get_attribute(table, "file"), "a\"b");
    REQUIRE_TEXT(px_get_attribute(table, "clock"), "");
    proffx_table_free(table);
}

static void json_strings_hold_no_control_code(void) {
    px_buffer text = {0};
    px_put_json_text(&text, "\"\\\n\x1b\x7f\xc2\x9b\xe6\x97\xa5\xff");
    REQUIRE_TEXT(px_buffer_text(&text), "\"\\\"\\\\\\n\\u001b\\u007f\\u009b\xe6\x97\xa5\\\\xff\"");
    px_buffer_clear(&text);
}

const unit_case unit_cases[] = {
    UNIT_CASE(a_variant_chooses_the_columns),
    UNIT_CASE(numbers_take_the_type_of_their_column),
    UNIT_CASE(only_a_column_that_lacks_a_value_has_a_mask),
    UNIT_CASE(an_unpublished_part_is_for_renderers_only),
    UNIT_CASE(attributes_are_json_and_plain_text),
    UNIT_CASE(json_strings_hold_no_control_code),
    {0},
};
