#include "cli/cli.h"

#include <string.h>

/* What the column `gate` holds. */
typedef struct tally {
    size_t passed, tripped, lost;
    cli_regions slower, unpaired;
} tally;

static tally count_outcomes(const proffx_table *table) {
    tally counts = {.slower = cli_regions_where(table, "gate", true, "tripped"),
                    .unpaired = cli_regions_where(table, "gate", true, "lost")};
    size_t column = proffx_table_find_column(table, "gate");
    for (size_t row = 0; row < proffx_table_row_count(table); row++) {
        const char *cell = proffx_table_string(table, column, row);
        counts.passed += cell && strcmp(cell, "passed") == 0;
        counts.tripped += cell && strcmp(cell, "tripped") == 0;
        counts.lost += cell && strcmp(cell, "lost") == 0;
    }
    return counts;
}

static int close_gate(tally counts, double percent) {
    static const char advice[] = "the rows say why, and --match OLD=NEW pairs a renamed region";
    if (counts.tripped)
        fprintf(stderr, "proffx: %zu region%s slower by more than %g %%: %s\n", counts.tripped,
                counts.tripped == 1 ? " is" : "s are", percent, counts.slower.text);
    if (counts.lost)
        fprintf(stderr, "proffx: the gate could not compare %zu of the regions that -r names (%s); %s\n",
                counts.lost, counts.unpaired.text, advice);
    else if (counts.passed + counts.tripped == 0)
        fprintf(stderr, "proffx: the gate compared no region; %s\n", advice);
    else
        return counts.tripped ? CLI_TRIPPED : CLI_DONE;
    return CLI_FAILED;
}

static int run(cli_arguments *arguments) {
    size_t count = arguments->word_count;
    if (count > 2)
        return cli_usage(arguments->command, "give two profiles, a path each; 'proffx compare' takes more");
    if (count < 2 && !(count && arguments->matched))
        return cli_usage(
            arguments->command,
            "give two profiles: the one before the change and the one after; or one, and two of its "
            "regions with --match OLD=NEW");
    proffx_profile *profiles[2] = {0};
    proffx_table *table = NULL;
    proffx_status status = PROFFX_OK;
    proffx_query_set_by(arguments->query, arguments->by);
    proffx_query_set_fold(arguments->query, arguments->fold);
    proffx_query_set_slowdown(arguments->query, arguments->slowdown);
    for (size_t i = 0; status == PROFFX_OK && i < count; i++)
        status = proffx_profile_open_paths(&arguments->words[i], 1, arguments->options, &profiles[i],
                                           &arguments->error);
    if (status == PROFFX_OK)
        status = proffx_diff(profiles[0], profiles[count - 1], arguments->query, &table, &arguments->error);
    proffx_profile_free(profiles[0]);
    proffx_profile_free(profiles[1]);
    tally counts = count_outcomes(table);
    int code = cli_deliver(arguments, status, table);
    return code == CLI_DONE && arguments->slowdown >= 0 ? close_gate(counts, arguments->slowdown) : code;
}

const cli_command cli_diff = {
    "diff",
    "BASE NEW | PATH --match OLD=NEW [OPTION...]",
    "Whether a change helped, and what it did",
    "Compares median times, and says 'same' within the noise that the runs show. The ratio is base\n"
    "over new, so 2 means twice as fast. Two fipp reports are compared procedure by procedure.\n"
    "A label that has one number on each side is paired whatever the numbers. With --fail-on-slowdown,\n"
    "the exit code is 1 if nothing was compared, or if a region that -r names is lost.\n\n"
    "Examples:\n"
    "  proffx diff before/ after/\n"
    "  proffx diff before/ after/ -r solver --fail-on-slowdown 5\n"
    "  proffx diff before/ after/ --match solve=solver\n"
    "  proffx diff data/a64fx --match stream_triad=dense_kernel\n"
    "  proffx diff before.txt after.txt --fold --by loop\n",
    CLI_OUTPUT | CLI_RULES | CLI_PROFILE | CLI_REGION | CLI_DIFF | CLI_MATCH | CLI_BY | CLI_FOLD,
    "table|csv|json|html|markdown",
    run,
};
