#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_info(profile, &table, &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_info = {
    "info",
    "[OPTION...] [PATH...]",
    "The CPU, the size of the job, its runs and its labels",
    "Every file is read and held against its own totals.\n\n"
    "Examples:\n"
    "  proffx info ./data\n"
    "  proffx info data/a64fx/pa1.csv data/a64fx/pa2.csv --format json\n",
    CLI_OUTPUT | CLI_PROFILE,
    "table|csv|json|markdown",
    run,
};
