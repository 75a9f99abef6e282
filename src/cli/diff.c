#include "cli/cli.h"

#include <string.h>

static bool cell_is(const proffx_table *table, const char *column, size_t row, const char *text) {
    const char *cell = proffx_table_string(table, proffx_table_find_column(table, column), row);
    return cell && strcmp(cell, text) == 0;
}

static size_t count_slowdowns(const proffx_table *table, double percent) {
    size_t count = 0, base = proffx_table_find_column(table, "base"),
           changed = proffx_table_find_column(table, "new");
    for (size_t row = 0; percent >= 0 && row < proffx_table_row_count(table); row++)
        count += cell_is(table, "kind", row, "time") && cell_is(table, "change", row, "slower") &&
                 proffx_table_number(table, changed, row) >
                     proffx_table_number(table, base, row) * (1 + percent / 100);
    return count;
}

static int run(cli_arguments *arguments) {
    if (arguments->word_count != 2)
        return cli_usage(arguments->command,
                         "give two profiles: the one before the change and the one after");
    proffx_profile *profiles[2] = {0};
    proffx_table *table = NULL;
    proffx_status status = PROFFX_OK;
    for (size_t i = 0; status == PROFFX_OK && i < 2; i++)
        status = proffx_profile_open_paths(&arguments->words[i], 1, arguments->options, &profiles[i],
                                           &arguments->error);
    if (status == PROFFX_OK)
        status = proffx_diff(profiles[0], profiles[1], arguments->query, &table, &arguments->error);
    proffx_profile_free(profiles[0]);
    proffx_profile_free(profiles[1]);
    size_t slower = count_slowdowns(table, arguments->slowdown);
    int code = cli_deliver(arguments, status, table);
    if (code != CLI_DONE || slower == 0)
        return code;
    fprintf(stderr, "proffx: %zu region%s slower by more than %g %%\n", slower, slower == 1 ? " is" : "s are",
            arguments->slowdown);
    return CLI_TRIPPED;
}

const cli_command cli_diff = {
    "diff",
    "BASE NEW [OPTION...]",
    "Did my change help?",
    "Compares median times, and says 'same' within the noise that the runs show. The ratio is base\n"
    "over new, so 2 means twice as fast. Two fipp reports are compared procedure by procedure.\n\n"
    "Examples:\n"
    "  proffx diff before/ after/\n"
    "  proffx diff before/ after/ -r solver --fail-on-slowdown 5\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_DIFF,
    "table|csv|json|html",
    run,
};
