#include "cli/cli.h"

static unsigned flags_of(const cli_arguments *arguments) {
    bool details =
        arguments->format == PROFFX_FORMAT_HTML || arguments->processes_given || arguments->threads_given;
    return (arguments->full ? PROFFX_FULL : 0) | (details ? PROFFX_DETAILS : 0);
}

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_report(profile, arguments->query, flags_of(arguments), &table, &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_report = {
    "report",
    "[OPTION...] [PATH...]",
    "Why it is slow and what to try, on one screen",
    "It shows the costliest regions, and the answer for the main one. -r gives each chosen region's answer\n"
    "and figures, and --full everything. \n"
    "The HTML report is one file that works offline. -p and -t choose the single threads that it shows,\n"
    "and add them to the text and JSON; all other figures stay those of the whole job.\n\n"
    "Examples:\n"
    "  proffx report ./data\n"
    "  proffx report data/a64fx -r dense_kernel --full\n"
    "  proffx report ./data --format html -o report.html\n",
    CLI_OUTPUT | CLI_RULES | CLI_PROFILE | CLI_IDS | CLI_REGION | CLI_REPORT | CLI_LISTING,
    "table|html|json|csv|markdown",
    run,
};
