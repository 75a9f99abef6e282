#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    size_t count = arguments->word_count;
    if (count < 2)
        return cli_usage(arguments->command, "give at least two profiles, of jobs of different sizes");
    proffx_table *table;
    proffx_status status = proffx_scale_paths(arguments->words, count, arguments->options, arguments->query,
                                              arguments->weak ? PROFFX_WEAK : 0, &table, &arguments->error);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_scale = {
    "scale",
    "PATH PATH... [OPTION...]",
    "Speed-up and efficiency over jobs of different sizes",
    "Each PATH is one job. Its size is processes x threads, and the smallest is the baseline.\n"
    "Jobs of equal size are repeats, and count with their median time.\n\n"
    "Examples:\n"
    "  proffx scale nodes-1/ nodes-4/ nodes-16/\n"
    "  proffx scale weak-*.txt --weak --format html -o scaling.html\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_SCALE,
    "table|csv|json|html|markdown",
    run,
};
