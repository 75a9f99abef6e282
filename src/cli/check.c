#include "cli/cli.h"

#include <string.h>

static bool has_trouble(const proffx_table *findings) {
    size_t severity = proffx_table_find_column(findings, "severity");
    for (size_t row = 0; row < proffx_table_row_count(findings); row++)
        if (strcmp(proffx_table_string(findings, severity, row), "info") != 0)
            return true;
    return false;
}

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_check(profile, arguments->query, &table, &arguments->error);
    proffx_profile_free(profile);
    bool tripped = arguments->strict && has_trouble(table);
    int code = cli_deliver(arguments, status, table);
    return code == CLI_DONE && tripped ? CLI_TRIPPED : code;
}

const cli_command cli_check = {
    "check",
    "[OPTION...] [PATH...]",
    "Whether the numbers can be trusted",
    "Looks for disturbed runs, runs of two builds, shares out of range, missing runs, short regions,\n"
    "uncounted time, too few samples, unpinned threads and more, and ends with the runs to repeat.\n\n"
    "Examples:\n"
    "  proffx check ./data\n"
    "  proffx check data/a64fx --strict --format json\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_CHECK,
    "table|csv|json",
    run,
};
