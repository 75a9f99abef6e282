#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    proffx_status status = arguments->word_count ? cli_open(arguments, 0, &profile) : PROFFX_OK;
    if (status == PROFFX_OK)
        status = proffx_loops(profile, arguments->query, &table, &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_loops = {
    "loops",
    "[SAMPLES] --listing PATH [OPTION...]",
    "What the compiler did to each loop, or to the hot ones, and why",
    "Compile with these options, and save the build's output:\n"
    "  Fujitsu        -Nlst=t -Koptmsg=2\n"
    "  GCC            -fopt-info-vec-optimized-missed\n"
    "  clang, flang   -fsave-optimization-record, or -Rpass=loop -Rpass-missed=loop -Rpass-analysis=loop\n"
    "SAMPLES is a fipp report, or the output of perf script -F +srcline. '-' means that the compiler was "
    "silent.\n\n"
    "Examples:\n"
    "  proffx loops --listing data/loops\n"
    "  proffx loops data/loops/fipp.txt --listing data/loops\n"
    "  proffx loops perf.txt --listing make.log --source src\n",
    CLI_OUTPUT | CLI_RULES | CLI_LISTING,
    "table|csv|json|markdown",
    run,
};
