#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_report(profile, arguments->query,
                               (arguments->full ? PROFFX_FULL : 0) | arguments->language, &table,
                               &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_report = {
    "report",
    "[OPTION...] [PATH...]",
    "Why it is slow: one screen per region, costliest first",
    "The HTML report is one file that works offline.\n\n"
    "Examples:\n"
    "  proffx report ./data\n"
    "  proffx report data/a64fx -r dense_kernel --full\n"
    "  proffx report ./data --format html -o report.html\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_REPORT | CLI_LISTING,
    "table|html|json|csv",
    run,
};
