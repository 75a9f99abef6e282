#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    unsigned flags = (arguments->all ? PROFFX_ALL : 0) | (arguments->fold ? PROFFX_FOLD_OUTLINED : 0);
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_top(profile, arguments->query, arguments->by, arguments->limit, flags, &table,
                            &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_top = {
    "top",
    "PATH [OPTION...]",
    "The costliest procedures, loops or lines in the samples of fipp or perf",
    "A cost is a number of samples, or of events where perf's periods differ. fipp prints ten rows of each\n"
    "table; the last row here is the rest. Samples have no placement, so --cmg and --node are refused.\n"
    "PATH can hold folded stacks, or the file, or a folder with one for each rank, that this makes:\n"
    "  perf record -e cpu-clock -g -o perf.data ./a.out &&\n"
    "    perf script -i perf.data -F +pid,+srcline >perf.txt\n\n"
    "Examples:\n"
    "  proffx top fipp.txt\n"
    "  proffx top fipp.txt --by loop -p 0\n"
    "  proffx top perf.txt --by line\n"
    "  proffx top fipp.txt --all --fold -n 30\n",
    CLI_OUTPUT | CLI_LEVEL | CLI_IDS | CLI_TOP | CLI_BY | CLI_FOLD,
    "table|csv|json|markdown",
    run,
};
