/* The options of every command: one table gives both the parser and --help. */
#include "cli/cli.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Options without a letter. */
enum {
    FORMAT = 256,
    METRICS,
    CPU,
    CMG,
    NODE,
    TIMEBASE,
    UNIT,
    STATS,
    WHY,
    REPORT,
    NAMES,
    STRICT,
    FULL,
    SLOWDOWN,
    WEAK,
    BY,
    ALL,
    FOLD,
    THRESHOLD
};

typedef struct option_spec {
    int key;
    unsigned group;
    const char *name, *value, *help;
} option_spec;

static const option_spec specs[] = {
    {'A', CLI_LEVEL, "application", NULL, "one row for the whole application"},
    {'P', CLI_LEVEL, "per-process", NULL, "one row per process"},
    {'T', CLI_LEVEL, "per-thread", NULL, "one row per thread"},
    {CMG, CLI_LEVEL, "cmg", NULL, "one row per CMG (A64FX)"},
    {NODE, CLI_LEVEL, "node", NULL, "one row per node (A64FX)"},
    {'p', CLI_IDS, "process", "LIST", "processes, like 1, 0-7, 0,2,8-11 or 0-47:12; implies -P"},
    {'t', CLI_IDS, "thread", "LIST", "threads; implies -T"},
    {'r', CLI_REGION, "region", "REGION", "a label, label:number or a glob; repeatable"},
    {TIMEBASE, CLI_TIMEBASE, "timebase", "BASE", "time counters by their own run, the first, or the median"},
    {UNIT, CLI_TIMEBASE, "unit", "UNIT", "percent, sec or cycle, for wait_* and commit_*"},
    {'e', CLI_DEFINE, "define", "NAME=FORMULA", "define a metric; repeatable"},
    {STATS, CLI_VALUES, "stats", NULL, "min, median, mean, max and who holds the max"},
    {WHY, CLI_VALUES, "why", NULL, "say why values are missing"},
    {REPORT, CLI_PLAN, "report", NULL, "plan the runs that 'proffx report' needs"},
    {NAMES, CLI_LIST, "names", NULL, "bare names, one a line, for scripts and completion"},
    {STRICT, CLI_CHECK, "strict", NULL, "exit with 3 if there is a warning or an error"},
    {FULL, CLI_REPORT, "full", NULL, "add every metric, by group"},
    {SLOWDOWN, CLI_DIFF, "fail-on-slowdown", "PERCENT",
     "exit with 3 if a region is slower by more than this"},
    {WEAK, CLI_SCALE, "weak", NULL, "the work per process is fixed, not the total"},
    {BY, CLI_TOP, "by", "WHAT", "procedure (the default), loop or line"},
    {'n', CLI_TOP, "limit", "N", "at most N rows of each table, and one for the rest; 0 for no limit"},
    {ALL, CLI_TOP, "all", NULL, "every procedure of the call graph, with its inclusive cost"},
    {FOLD, CLI_FOLD, "fold", NULL, "count outlined OpenMP regions as their procedure"},
    {THRESHOLD, CLI_CALLS, "threshold", "PERCENT", "gather the branches that cost less than this"},
    {FORMAT, CLI_OUTPUT, "format", "FORMAT", NULL},
    {'o', CLI_OUTPUT, "output", "FILE", "write FILE, whole or not at all; its ending can set the format"},
    {METRICS, CLI_PROFILE, "metrics", "FILE", "add the metrics of a JSON file; repeatable"},
    {CPU, CLI_PROFILE, "cpu", "NAME", "k, fx10, a64fx or a64fx-2.6, instead of inferring it"},
    {'j', CLI_OUTPUT, "jobs", "N", "threads to use (default: one per core, at most 8)"},
    {'h', CLI_OUTPUT, "help", NULL, "show this help"},
};

enum { SPEC_COUNT = sizeof specs / sizeof *specs };

static const char *const format_names[] = {
    [PROFFX_FORMAT_TABLE] = "table", [PROFFX_FORMAT_COLOR_TABLE] = "", [PROFFX_FORMAT_CSV] = "csv",
    [PROFFX_FORMAT_JSON] = "json",   [PROFFX_FORMAT_HTML] = "html",    [PROFFX_FORMAT_FOLDED] = "folded",
    [PROFFX_FORMAT_SVG] = "svg",
};

static int print_help(const cli_command *command) {
    printf("Usage: proffx %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage, command->summary);
    for (const option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++) {
        char spelling[64];
        if (!(spec->group & command->groups))
            continue;
        snprintf(spelling, sizeof spelling, "%s --%s %s",
                 spec->key < FORMAT ? (char[]){'-', (char)spec->key, ',', 0} : "   ", spec->name,
                 spec->value ? spec->value : "");
        printf("  %-30s %s%s\n", spelling, spec->help ? spec->help : command->formats,
               spec->help ? "" : " (the first is the default)");
    }
    printf("\n%s", command->details);
    return CLI_DONE;
}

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

static bool set_format(cli_arguments *arguments, const char *name) {
    name = strcasecmp(name, "text") == 0 ? "table" : name;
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
        return -1;
    return status == PROFFX_ERROR_ARGUMENT ? cli_usage(arguments->command, "%s", arguments->error.message)
                                           : cli_fail(&arguments->error);
}

static int set_level(cli_arguments *arguments, proffx_level level, proffx_level *chosen) {
    if (arguments->level_given && *chosen != level)
        return cli_usage(arguments->command, "give only one of -A, -P, -T, --cmg and --node");
    arguments->level_given = true;
    proffx_query_set_level(arguments->query, *chosen = level);
    return -1;
}

static int set_choice(cli_arguments *arguments, int key, const char *value) {
    const char *choices = key == UNIT ? "percent|sec|cycle" : "own|first|median";
    int index = choose(choices, value);
    if (index < 0)
        return cli_usage(arguments->command, "--%s takes %s, not '%s'", key == UNIT ? "unit" : "timebase",
                         choices, value);
    if (key == UNIT)
        proffx_query_set_unit(arguments->query, (proffx_unit)index);
    else
        proffx_query_set_timebase(arguments->query, (proffx_timebase)index);
    return -1;
}

static int set_jobs(cli_arguments *arguments, const char *value) {
    char *end;
    long jobs = strtol(value, &end, 10);
    if (*end || jobs < 1 || jobs > 65536)
        return cli_usage(arguments->command, "--jobs takes a whole number from 1, not '%s'", value);
    proffx_options_set_jobs(arguments->options, (unsigned)jobs);
    return -1;
}

static int set_by(cli_arguments *arguments, const char *value) {
    int index = choose("procedure|loop|line|procedures|loops|lines", value);
    if (index < 0)
        return cli_usage(arguments->command, "--by takes procedure|loop|line, not '%s'", value);
    arguments->by = (proffx_by)(index % 3);
    return -1;
}

static int set_limit(cli_arguments *arguments, const char *value) {
    char *end;
    long limit = strtol(value, &end, 10);
    if (end == value || *end || limit < 0)
        return cli_usage(arguments->command, "-n takes a whole number from 0, not '%s'", value);
    arguments->limit = (size_t)limit;
    return -1;
}

static bool read_percentage(const char *value, double *percent) {
    char *end;
    *percent = strtod(value, &end);
    return end > value && (!*end || strcmp(end, "%") == 0) && isfinite(*percent) && *percent >= 0;
}

static int set_threshold(cli_arguments *arguments, const char *value) {
    if (!read_percentage(value, &arguments->threshold) || arguments->threshold > 100)
        return cli_usage(arguments->command, "--threshold takes a percentage from 0 to 100, not '%s'", value);
    return -1;
}

static int set_slowdown(cli_arguments *arguments, const char *value) {
    if (!read_percentage(value, &arguments->slowdown))
        return cli_usage(arguments->command, "--fail-on-slowdown takes a percentage from 0, not '%s'", value);
    return -1;
}

static int define(cli_arguments *arguments, const char *value) {
    if (arguments->definition_count == CLI_MOST_DEFINITIONS)
        return cli_usage(arguments->command, "too many -e options; put the metrics in a file for --metrics");
    arguments->definitions[arguments->definition_count++] = value;
    return outcome(arguments, proffx_query_define(arguments->query, value, &arguments->error));
}

static bool *flag_of(cli_arguments *arguments, int key) {
    switch (key) {
    case STATS:
        return &arguments->stats;
    case WHY:
        return &arguments->why;
    case REPORT:
        return &arguments->report;
    case NAMES:
        return &arguments->names_only;
    case STRICT:
        return &arguments->strict;
    case ALL:
        return &arguments->all;
    case FOLD:
        return &arguments->fold;
    case FULL:
        return &arguments->full;
    default:
        return &arguments->weak;
    }
}

static int apply(cli_arguments *arguments, int key, const char *value, proffx_level *level) {
    proffx_error *error = &arguments->error;
    switch (key) {
    case 'h':
        return print_help(arguments->command);
    case 'A':
        return set_level(arguments, PROFFX_LEVEL_APPLICATION, level);
    case 'P':
        return set_level(arguments, PROFFX_LEVEL_PROCESS, level);
    case 'T':
        return set_level(arguments, PROFFX_LEVEL_THREAD, level);
    case CMG:
        return set_level(arguments, PROFFX_LEVEL_CMG, level);
    case NODE:
        return set_level(arguments, PROFFX_LEVEL_NODE, level);
    case 'p':
        return outcome(arguments, proffx_query_add_processes(arguments->query, value, error));
    case 't':
        arguments->threads_given = true;
        return outcome(arguments, proffx_query_add_threads(arguments->query, value, error));
    case 'r':
        return outcome(arguments, proffx_query_add_region(arguments->query, value, error));
    case 'e':
        return define(arguments, value);
    case TIMEBASE:
    case UNIT:
        return set_choice(arguments, key, value);
    case 'j':
        return set_jobs(arguments, value);
    case BY:
        return set_by(arguments, value);
    case 'n':
        return set_limit(arguments, value);
    case THRESHOLD:
        return set_threshold(arguments, value);
    case SLOWDOWN:
        return set_slowdown(arguments, value);
    case METRICS:
        return outcome(arguments, proffx_options_add_metrics(arguments->options, value, error));
    case CPU:
        arguments->cpu = value;
        return outcome(arguments, proffx_options_set_cpu(arguments->options, value, error));
    case 'o':
        arguments->output = strcmp(value, "-") == 0 ? NULL : value;
        return -1;
    case FORMAT:
        return set_format(arguments, value)
                   ? -1
                   : cli_usage(arguments->command, "--format takes %s here, not '%s'",
                               arguments->command->formats, value);
    default:
        *flag_of(arguments, key) = true;
        return -1;
    }
}

/* The leading '-' hands over the other words in order, even under POSIXLY_CORRECT. */
static void list_options(const cli_command *command, struct option *options, char *letters) {
    letters = stpcpy(letters, "-:");
    for (const option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++) {
        if (!(spec->group & command->groups))
            continue;
        *options++ =
            (struct option){spec->name, spec->value ? required_argument : no_argument, NULL, spec->key};
        if (spec->key < FORMAT)
            letters += sprintf(letters, "%c%s", spec->key, spec->value ? ":" : "");
    }
}

static void choose_default_format(cli_arguments *arguments) {
    const char *ending = arguments->output ? strrchr(arguments->output, '.') : NULL;
    char first[16];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(arguments->command->formats, "|"),
             arguments->command->formats);
    if (!ending || !set_format(arguments, ending + 1))
        set_format(arguments, first);
}

int cli_parse(cli_arguments *arguments, const cli_command *command, int argc, char **argv) {
    struct option options[SPEC_COUNT + 1] = {0};
    char letters[2 * SPEC_COUNT + 3];
    proffx_level level = PROFFX_LEVEL_AUTO;
    bool format_given = false;
    *arguments = (cli_arguments){
        .command = command, .slowdown = -1, .threshold = -1, .words = (const char *const *)argv};
    arguments->options = proffx_options_new();
    arguments->query = proffx_query_new();
    if (!arguments->options || !arguments->query)
        return cli_no_memory();
    cli_watch_progress(arguments->options);
    list_options(command, options, letters);
    for (int key, code; (key = getopt_long(argc, argv, letters, options, NULL)) != -1;) {
        if (key == '?' && optopt > 0 && optopt < FORMAT)
            return cli_usage(command, "unknown option '-%c'", optopt);
        if (key == '?' || key == ':')
            return cli_usage(command, key == '?' ? "unknown option '%s'" : "'%s' needs a value",
                             argv[optind - 1]);
        format_given |= key == FORMAT;
        /* Words move to the front of argv, over what has been read already. */
        if (key == 1)
            argv[arguments->word_count++] = optarg;
        else if ((code = apply(arguments, key, optarg, &level)) >= 0)
            return code;
    }
    while (optind < argc)
        argv[arguments->word_count++] = argv[optind++];
    if (!format_given)
        choose_default_format(arguments);
    return -1;
}

void cli_clear(cli_arguments *arguments) {
    proffx_options_free(arguments->options);
    proffx_query_free(arguments->query);
}
