#include "cli/options.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const format_names[] = {
    [PROFFX_FORMAT_TABLE] = "table", [PROFFX_FORMAT_COLOR_TABLE] = "",      [PROFFX_FORMAT_CSV] = "csv",
    [PROFFX_FORMAT_JSON] = "json",   [PROFFX_FORMAT_HTML] = "html",         [PROFFX_FORMAT_FOLDED] = "folded",
    [PROFFX_FORMAT_SVG] = "svg",     [PROFFX_FORMAT_MARKDOWN] = "markdown",
};

/* The place of `word` among choices separated by '|', or -1. */
static int choose(const char *choices, const char *word) {
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncasecmp(choices, word, length) == 0)
            return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

bool cli_set_format(cli_arguments *arguments, const char *name) {
    name = strcasecmp(name, "text") == 0  ? "table"
           : strcasecmp(name, "htm") == 0 ? "html"
           : strcasecmp(name, "md") == 0  ? "markdown"
                                          : name;
    for (size_t i = 0; i < sizeof format_names / sizeof *format_names; i++) {
        if (strcasecmp(name, format_names[i]) == 0 && choose(arguments->command->formats, name) >= 0) {
            arguments->format = (proffx_format)i;
            return true;
        }
    }
    return false;
}

static int outcome(cli_arguments *arguments, proffx_status status) {
    if (status == PROFFX_OK)
        return CLI_GO_ON;
    return status == PROFFX_ERROR_ARGUMENT ? cli_usage(arguments->command, "%s", arguments->error.message)
                                           : cli_fail(&arguments->error);
}

static int refuse(cli_arguments *arguments, const cli_option *option, const char *wanted, const char *value) {
    return cli_usage(arguments->command, "--%s takes %s, not '%s'", option->name, wanted, value);
}

static int set_flag(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)value;
    *(bool *)((char *)arguments + option->detail) = true;
    return CLI_GO_ON;
}

static int set_level(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)value;
    proffx_level level = (proffx_level)option->detail;
    if (arguments->level != PROFFX_LEVEL_AUTO && arguments->level != level)
        return cli_usage(arguments->command, "give only one of -A, -P, -T, --cmg and --node");
    arguments->level = level;
    proffx_query_set_level(arguments->query, level);
    return CLI_GO_ON;
}

static int add_processes(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    arguments->processes_given = true;
    return outcome(arguments, proffx_query_add_processes(arguments->query, value, &arguments->error));
}

static int add_threads(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    arguments->threads_given = true;
    return outcome(arguments, proffx_query_add_threads(arguments->query, value, &arguments->error));
}

static int add_region(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_region(arguments->query, value, &arguments->error));
}

static int add_match(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    arguments->matched = true;
    return outcome(arguments, proffx_query_add_match(arguments->query, value, &arguments->error));
}

static int set_language(cli_arguments *arguments, const cli_option *option, const char *value) {
    static const char choices[] = "fortran|c|clang";
    if (choose(choices, value) < 0)
        return refuse(arguments, option, choices, value);
    return outcome(arguments, proffx_query_set_language(arguments->query, value, &arguments->error));
}

static int set_compiler(cli_arguments *arguments, const cli_option *option, const char *value) {
    static const char choices[] = "fujitsu|gcc|llvm";
    if (choose(choices, value) < 0)
        return refuse(arguments, option, choices, value);
    return outcome(arguments, proffx_query_set_compiler(arguments->query, value, &arguments->error));
}

static int add_columns(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_columns(arguments->query, value, &arguments->error));
}

static int set_parameters(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_set_parameters(arguments->query, value, &arguments->error));
}

static int set_encoding(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    proffx_status status = proffx_options_set_encoding(arguments->options, value, &arguments->error);
    return outcome(arguments, status == PROFFX_OK
                                  ? proffx_query_set_encoding(arguments->query, value, &arguments->error)
                                  : status);
}

static int set_sort(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_set_sort(arguments->query, value, &arguments->error));
}

static int add_groups(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_groups(arguments->query, value, &arguments->error));
}

static int add_label(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_label(arguments->query, value, &arguments->error));
}

static int set_title(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_set_title(arguments->query, value, &arguments->error));
}

static int set_axis(cli_arguments *arguments, const cli_option *option, const char *value) {
    return outcome(arguments, proffx_query_set_axis(arguments->query, (proffx_axis)option->detail, value,
                                                    &arguments->error));
}

static int set_range(cli_arguments *arguments, const cli_option *option, const char *value) {
    char *middle, *end = NULL;
    double low = strtod(value, &middle), high = *middle == ':' ? strtod(middle + 1, &end) : 0;
    if (middle == value || !end || end == middle + 1 || *end)
        return refuse(arguments, option, "LOW:HIGH, like 0:2.5", value);
    return outcome(arguments, proffx_query_set_range(arguments->query, (proffx_axis)option->detail, low, high,
                                                     &arguments->error));
}

static int add_listing(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_listing(arguments->query, value, &arguments->error));
}

static int add_rules(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_rules(arguments->query, value, &arguments->error));
}

static int add_source(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_query_add_source(arguments->query, value, &arguments->error));
}

static int set_timebase(cli_arguments *arguments, const cli_option *option, const char *value) {
    static const char choices[] = "own|first|median|auto";
    int index = choose(choices, value);
    if (index < 0)
        return refuse(arguments, option, choices, value);
    proffx_query_set_timebase(arguments->query, (proffx_timebase)index);
    return CLI_GO_ON;
}

static int set_unit(cli_arguments *arguments, const cli_option *option, const char *value) {
    static const char choices[] = "percent|sec|cycle";
    int index = choose(choices, value);
    if (index < 0)
        return refuse(arguments, option, choices, value);
    proffx_query_set_unit(arguments->query, (proffx_unit)index);
    return CLI_GO_ON;
}

static int define(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    if (arguments->definition_count == CLI_MOST_DEFINITIONS)
        return cli_usage(arguments->command, "too many -e options; put the metrics in a file for --metrics");
    arguments->definitions[arguments->definition_count++] = value;
    return outcome(arguments, proffx_query_define(arguments->query, value, &arguments->error));
}

static int set_jobs(cli_arguments *arguments, const cli_option *option, const char *value) {
    char *end;
    long jobs = strtol(value, &end, 10);
    if (*end || jobs < 1 || jobs > 65536)
        return refuse(arguments, option, "a whole number from 1", value);
    proffx_options_set_jobs(arguments->options, (unsigned)jobs);
    return CLI_GO_ON;
}

static int set_by(cli_arguments *arguments, const cli_option *option, const char *value) {
    int index = choose("procedure|loop|line|procedures|loops|lines", value);
    if (index < 0)
        return refuse(arguments, option, "procedure|loop|line", value);
    arguments->by = (proffx_by)(index % 3);
    return CLI_GO_ON;
}

static int set_limit(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    char *end;
    long limit = strtol(value, &end, 10);
    if (end == value || *end || limit < 0)
        return cli_usage(arguments->command, "-n takes a whole number from 0, not '%s'", value);
    arguments->limit = (size_t)limit;
    return CLI_GO_ON;
}

static bool read_percentage(const char *value, double *percent) {
    char *end;
    *percent = strtod(value, &end);
    return end > value && (!*end || strcmp(end, "%") == 0) && isfinite(*percent) && *percent >= 0;
}

static int set_threshold(cli_arguments *arguments, const cli_option *option, const char *value) {
    if (!read_percentage(value, &arguments->threshold) || arguments->threshold > 100)
        return refuse(arguments, option, "a percentage from 0 to 100", value);
    return CLI_GO_ON;
}

static int set_slowdown(cli_arguments *arguments, const cli_option *option, const char *value) {
    if (!read_percentage(value, &arguments->slowdown))
        return refuse(arguments, option, "a percentage from 0", value);
    return CLI_GO_ON;
}

static int set_format(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    arguments->format_given = true;
    if (!cli_set_format(arguments, value))
        return cli_usage(arguments->command, "--format takes %s here, not '%s'", arguments->command->formats,
                         value);
    return CLI_GO_ON;
}

static int set_output(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    arguments->output = strcmp(value, "-") == 0 ? NULL : value;
    return CLI_GO_ON;
}

static int add_metrics(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    return outcome(arguments, proffx_options_add_metrics(arguments->options, value, &arguments->error));
}

static int set_cpu(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option;
    arguments->cpu = value;
    return outcome(arguments, proffx_options_set_cpu(arguments->options, value, &arguments->error));
}

static int set_script(cli_arguments *arguments, const cli_option *option, const char *value) {
    arguments->script = value;
    return choose("pjm|plain", value) < 0 ? refuse(arguments, option, "pjm or plain", value) : CLI_GO_ON;
}

static int set_tool(cli_arguments *arguments, const cli_option *option, const char *value) {
    static const char choices[] = "fapp|record|perf";
    if (choose(choices, value) < 0)
        return refuse(arguments, option, choices, value);
    return outcome(arguments, proffx_query_set_tool(arguments->query, value, &arguments->error));
}

static int add_have(cli_arguments *arguments, const cli_option *option, const char *value) {
    if (arguments->have_count == CLI_MOST_HAVE)
        return cli_usage(arguments->command, "--%s is given too often; name the folder", option->name);
    arguments->have[arguments->have_count++] = value;
    return CLI_GO_ON;
}

static void print_option(const cli_command *command, const cli_option *option) {
    char spelling[64];
    snprintf(spelling, sizeof spelling, "%s --%s %s",
             option->letter ? (char[]){'-', option->letter, ',', 0} : "   ", option->name,
             option->value ? option->value : "");
    printf("  %-30s %s%s\n", spelling, option->help ? option->help : command->formats,
           option->help ? "" : " (the first is the default)");
}

static int print_help(cli_arguments *arguments, const cli_option *option, const char *value) {
    (void)option, (void)value;
    const cli_command *command = arguments->command;
    printf("Usage: proffx %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage, command->summary);
    for (const cli_option *each = cli_options; each->name; each++)
        if (each->group & command->groups)
            print_option(command, each);
    printf("\n%s", command->details);
    return CLI_DONE;
}

#define FLAG(field) set_flag, offsetof(cli_arguments, field)

const cli_option cli_options[] = {
    {'A', CLI_LEVEL, "application", NULL, "one row for the whole application", set_level,
     PROFFX_LEVEL_APPLICATION},
    {'P', CLI_LEVEL, "per-process", NULL, "one row per process (the default with -p)", set_level,
     PROFFX_LEVEL_PROCESS},
    {'T', CLI_LEVEL, "per-thread", NULL, "one row per thread (the default with -t)", set_level,
     PROFFX_LEVEL_THREAD},
    {0, CLI_LEVEL, "cmg", NULL, "one row per CMG (A64FX)", set_level, PROFFX_LEVEL_CMG},
    {0, CLI_LEVEL, "node", NULL, "one row per node (A64FX)", set_level, PROFFX_LEVEL_NODE},
    {'p', CLI_IDS, "process", "LIST", "processes, like 1, 0-7, 0,2,8-11 or 0-47:12", add_processes, 0},
    {'t', CLI_IDS, "thread", "LIST", "threads, written the same way", add_threads, 0},
    {'r', CLI_REGION, "region", "REGION", "a label, label:number or a glob; repeatable", add_region, 0},
    {0, CLI_TIMEBASE, "timebase", "BASE", "what times a counter: auto (the default), own, first or median",
     set_timebase, 0},
    {0, CLI_TIMEBASE, "unit", "UNIT", "percent, sec or cycle, for wait_* and commit_*", set_unit, 0},
    {'e', CLI_DEFINE, "define", "NAME=FORMULA", "define a metric; repeatable", define, 0},
    {0, CLI_VALUES, "stats", NULL, "min, median, mean, max and who holds the max", FLAG(stats)},
    {0, CLI_VALUES, "why", NULL, "say why values are missing", FLAG(why)},
    {0, CLI_PLAN, "report", NULL, "plan the runs that 'proffx report' needs", FLAG(report)},
    {0, CLI_PLAN, "fipp", NULL, "plan the sampling run, for 'proffx top' and 'proffx calls'", FLAG(fipp)},
    {0, CLI_PLAN, "have", "PATH", "leave out the runs that this folder or file has; repeatable", add_have, 0},
    {0, CLI_PLAN, "script", "KIND", "pjm for a whole Fugaku job script, or plain (the default)", set_script,
     0},
    {0, CLI_PLAN, "tool", "NAME", "whose commands: fapp, record or perf (default: as --have shows, or fapp)",
     set_tool, 0},
    {0, CLI_LIST, "names", NULL, "bare names, one a line, for scripts and completion", FLAG(names_only)},
    {0, CLI_CHECK, "strict", NULL, "exit with 3 if there is a warning or an error", FLAG(strict)},
    {0, CLI_REPORT, "full", NULL, "every region, with all its metrics and techniques", FLAG(full)},
    {0, CLI_DIFF, "fail-on-slowdown", "PERCENT", "exit with 3 if a region is slower by more than this",
     set_slowdown, 0},
    {0, CLI_SCALE, "weak", NULL, "the work per process is fixed, not the total", FLAG(weak)},
    {'m', CLI_COMPARE, "columns", "NAME[,NAME...]", "more columns, as in 'proffx get'; repeatable",
     add_columns, 0},
    {0, CLI_COLUMNS, "params", "FILE", "a CSV with the column 'profile', and one for each parameter",
     set_parameters, 0},
    {0, CLI_COMPARE, "sort", "NAME", "best first, if the metric says which way is better; else ascending",
     set_sort, 0},
    {0, CLI_COMPARE, "reverse", NULL, "turn the order round", FLAG(reverse)},
    {0, CLI_COMPARE, "keep-going", NULL, "give a profile that cannot be read a row that says why",
     FLAG(keep_going)},
    {'n', CLI_COMPARE, "limit", "N", "only the first N rows of each region; 0 for all", set_limit, 0},
    {0, CLI_COMPARE, "group-by", "NAME[,NAME...]",
     "a row for each set of values: count, median, least and most", add_groups, 0},
    {0, CLI_COLUMNS, "label", "TEXT", "what to call a profile; one for each path, in their order", add_label,
     0},
    {0, CLI_PLOT, "title", "TEXT", "a heading for the picture", set_title, 0},
    {'x', CLI_PLOT, "x-column", "NAME", "for the chart compare (default: the first numeric parameter)",
     set_axis, PROFFX_AXIS_X},
    {'y', CLI_PLOT, "y-column", "NAME", "likewise: any column or metric (default: the time)", set_axis,
     PROFFX_AXIS_Y},
    {0, CLI_PLOT, "x-range", "LOW:HIGH", "the range of the horizontal axis", set_range, PROFFX_AXIS_X},
    {0, CLI_PLOT, "y-range", "LOW:HIGH", "the range of the vertical axis", set_range, PROFFX_AXIS_Y},
    {0, CLI_MATCH, "match", "OLD=NEW", "pair a region with its new label or label:number; repeatable",
     add_match, 0},
    {0, CLI_BY, "by", "WHAT", "procedure (the default), loop or line", set_by, 0},
    {'n', CLI_TOP, "limit", "N", "at most N rows of each table, and one for the rest; 0 for no limit",
     set_limit, 0},
    {0, CLI_TOP, "all", NULL, "every procedure of the call graph, with its inclusive cost", FLAG(all)},
    {0, CLI_FOLD, "fold", NULL, "count outlined OpenMP regions as their procedure", FLAG(fold)},
    {0, CLI_CALLS, "threshold", "PERCENT", "gather the branches that cost less than this", set_threshold, 0},
    {0, CLI_LISTING, "listing", "PATH", "a compiler's listing or messages, or a folder of them; repeatable",
     add_listing, 0},
    {0, CLI_LISTING, "compiler", "NAME",
     "whose options to show: fujitsu, gcc or llvm (default: as the files show)", set_compiler, 0},
    {0, CLI_LISTING, "language", "NAME", "fortran, c, or clang for Fujitsu's clang mode (the same default)",
     set_language, 0},
    {0, CLI_LISTING, "source", "DIR", "a folder of the source files; repeatable", add_source, 0},
    {0, CLI_OUTPUT, "format", "FORMAT", NULL, set_format, 0},
    {'o', CLI_OUTPUT, "output", "FILE", "write FILE, whole or not at all; its ending can set the format",
     set_output, 0},
    {0, CLI_PROFILE, "metrics", "FILE", "add the metrics of a JSON file; repeatable", add_metrics, 0},
    {0, CLI_RULES, "rules", "FILE", "add the causes, rules and techniques of a JSON file; repeatable",
     add_rules, 0},
    {0, CLI_PROFILE, "encoding", "NAME", "of files that people type, such as CP932 (default: UTF-8)",
     set_encoding, 0},
    {0, CLI_PROFILE, "cpu", "NAME",
     "a chip's name, or a JSON file that describes one, instead of inferring it", set_cpu, 0},
    {'j', CLI_OUTPUT, "jobs", "N", "threads to use (default: one per core, at most 8)", set_jobs, 0},
    {'h', CLI_OUTPUT, "help", NULL, "show this help", print_help, 0},
    {0},
};

_Static_assert(sizeof cli_options / sizeof *cli_options <= CLI_MOST_OPTIONS, "raise CLI_MOST_OPTIONS");
