#include "cli/cli.h"

static void say_why(const proffx_table *table) {
    for (size_t column = 0; column < proffx_table_column_count(table); column++) {
        const uint8_t *missing = proffx_table_missing(table, column);
        size_t counts[256] = {0}, example[256] = {0};
        for (size_t row = 0; missing && row < proffx_table_row_count(table); row++)
            example[missing[row]] = counts[missing[row]]++ ? example[missing[row]] : row;
        for (size_t reason = 1; reason < 256; reason++)
            if (counts[reason])
                fprintf(stderr, "proffx: %s is missing in %zu of %zu rows (first in row %zu): %s\n",
                        proffx_table_column_name(table, column), counts[reason],
                        proffx_table_row_count(table), example[reason] + 1,
                        proffx_table_missing_reason(table, column, example[reason]));
    }
}

static int deliver_whole(cli_arguments *arguments, const proffx_profile *profile, const char *names) {
    proffx_table *values, *summary = NULL;
    /* Over the single row of -A there would be nothing to summarize. */
    if (arguments->stats && names && arguments->level == PROFFX_LEVEL_AUTO && !arguments->threads_given)
        proffx_query_set_level(arguments->query, PROFFX_LEVEL_PROCESS);
    proffx_status status = names ? proffx_get(profile, names, arguments->query, &values, &arguments->error)
                                 : proffx_export(profile, arguments->query, &values, &arguments->error);
    if (arguments->why)
        say_why(values);
    if (status != PROFFX_OK || !arguments->stats)
        return cli_deliver(arguments, status, values);
    status = proffx_summarize(values, &summary, &arguments->error);
    proffx_table_free(values);
    return cli_deliver(arguments, status, summary);
}

int cli_deliver_values(cli_arguments *arguments, const char *names, size_t first_path) {
    proffx_profile *profile;
    proffx_cursor *cursor;
    int code;
    if (cli_open(arguments, first_path, &profile) != PROFFX_OK)
        return cli_fail(&arguments->error);
    if (arguments->stats || arguments->why) {
        code = deliver_whole(arguments, profile, names);
    } else {
        proffx_status status =
            proffx_cursor_open(profile, names, arguments->query, &cursor, &arguments->error);
        code = cli_deliver_cursor(arguments, status, cursor);
    }
    proffx_profile_free(profile);
    return code;
}
