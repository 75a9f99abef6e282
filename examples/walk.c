/* Walks a table: its warnings, then every cell by its type.
 *
 *     cc walk.c $(pkg-config --cflags --libs proffx) -o walk
 *     ./walk data flop,elapsed_time
 */
#include <inttypes.h>
#include <proffx.h>

static void print_cell(const proffx_table *table, size_t column, size_t row) {
    const char *reason = proffx_table_missing_reason(table, column, row);
    proffx_type type = proffx_table_column_type(table, column);
    printf("%s = ", proffx_table_column_name(table, column));
    if (reason)
        printf("missing: %s\n", reason);
    else if (type == PROFFX_TYPE_STRING)
        printf("%s\n", proffx_table_string(table, column, row));
    else if (type == PROFFX_TYPE_U64)
        printf("%" PRIu64 "\n", proffx_table_u64(table, column)[row]);
    else if (type == PROFFX_TYPE_I64)
        printf("%" PRId64 "\n", proffx_table_i64(table, column)[row]);
    else
        printf("%g %s\n", proffx_table_f64(table, column)[row], proffx_table_column_unit(table, column));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s PATH NAME[,NAME...]\n", argv[0]);
        return 2;
    }
    proffx_error error;
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    int failed =
        proffx_profile_open(argv[1], &profile, &error) || proffx_get(profile, argv[2], NULL, &table, &error);
    proffx_profile_free(profile); /* the table owns its data */
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (size_t i = 0; i < proffx_table_warning_count(table); i++)
        fprintf(stderr, "warning: %s\n", proffx_table_warning(table, i));
    for (size_t row = 0; row < proffx_table_row_count(table); row++)
        for (size_t column = 0; column < proffx_table_column_count(table); column++)
            print_cell(table, column, row);
    proffx_table_free(table);
    return 0;
}
