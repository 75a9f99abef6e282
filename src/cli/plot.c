#include "cli/cli.h"

#include <string.h>

static int plot(cli_arguments *arguments, proffx_chart chart) {
    size_t count = arguments->word_count - 1;
    if (count == 0)
        return cli_usage(arguments->command, "give the profiles to plot, a path each");
    proffx_table *table;
    arguments->first_path = 1;
    proffx_status status = proffx_plot(chart, arguments->words + 1, count, arguments->options,
                                       arguments->query, &table, &arguments->error);
    return cli_deliver(arguments, status, table);
}

static int run(cli_arguments *arguments) {
    static const char *const charts[] = {[PROFFX_CHART_ACCOUNTING] = "accounting",
                                         [PROFFX_CHART_ROOFLINE] = "roofline",
                                         [PROFFX_CHART_MIX] = "mix",
                                         [PROFFX_CHART_BALANCE] = "balance",
                                         [PROFFX_CHART_COMPARE] = "compare"};
    for (size_t i = 0; arguments->word_count && i < sizeof charts / sizeof *charts; i++)
        if (strcmp(arguments->words[0], charts[i]) == 0)
            return plot(arguments, (proffx_chart)i);
    return cli_usage(arguments->command,
                     "name the chart first: accounting, roofline, mix, balance or compare");
}

const cli_command cli_plot = {
    "plot",
    "accounting|roofline|mix|balance|compare PATH... [OPTION...]",
    "A chart as an SVG file, for a paper or a slide",
    "Each PATH is one job. Each region gets a panel; -r chooses. The accounting of one job shows\n"
    "the threads of its first CMG, or those of -p and -t. The other formats give the figures.\n\n"
    "Examples:\n"
    "  proffx plot roofline ./data -o roofline.svg\n"
    "  proffx plot accounting ./data -r dense_kernel -p 1 -o threads.svg\n"
    "  proffx plot accounting before/ after/ -r kernel -o tuning.svg\n"
    "  proffx plot accounting before/ after/ --label 'as it was' --label split --title Fission\n"
    "  proffx plot compare runs/*/ --params variants.csv -x block -y gflops --y-range 0:100\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_IDS | CLI_DEFINE | CLI_COLUMNS | CLI_PLOT,
    "svg|table|csv|json|markdown",
    run,
};
