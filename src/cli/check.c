#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_check(profile, arguments->query, &table, &arguments->error);
    proffx_profile_free(profile);
    cli_regions doubted = cli_regions_where(table, "severity", false, "info");
    int code = cli_deliver(arguments, status, table);
    if (code != CLI_DONE || !arguments->strict || !*doubted.text)
        return code;
    fprintf(stderr, "proffx: --strict fails on the findings about %s\n", doubted.text);
    return CLI_TRIPPED;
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
    "table|csv|json|markdown",
    run,
};
