/* proffx-synth: the generator's command line. Exits 1 if it cannot write, and 2 on bad usage. */
#include "causes.h"
#include "synth.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: proffx-synth --cpu fx10|k|a64fx -o DIR [OPTION...]\n"
    "Writes a synthetic counter profile.\n"
    "\n"
    "  --ranks N, --threads N, --regions N   default 4; 16 (fx10), 8 (k) or 12 (a64fx); 3\n"
    "  --layout hybrid|flat|threads|serial\n"
    "  --runs LIST                           such as 1-5,7; default all\n"
    "  --seed N                              changes the noise\n"
    "  --order-seed N                        changes the order of ranks and threads, and no value\n"
    "  --scale FACTOR                        multiplies all work\n"
    "  --disturb RUN:RANK|all:FACTOR[:barrier|memory]\n"
    "                                        stretches the time in one run; repeatable\n"
    "  --slow-rank RANK:FACTOR               multiplies a rank's work in every run; repeatable\n"
    "  --causes STRENGTH                     a region for each cause of slowness; from 0 to 1\n"
    "  --truth FILE                          writes the true totals as TSV\n"
    "A64FX only:\n"
    "  --ranks-per-node N, --spawns N, --no-frequency, --unpinned, --eco\n"
    "  --format csv|xml|fipp-xml|fipp-text   fapp's paN.csv or paN.xml, or fipp.xml or fipp.txt\n"
    "  --tuned                               dense_kernel waits less, and takes 60 % of its time\n"
    "  --deal                                deals a node's ranks round its CMGs\n"
    "  --mpi                                 writes MPI records, as do these three:\n"
    "  --mpi-latency S, --mpi-transfer S, --mpi-startup S\n"
    "                                        seconds in small messages, large ones and MPI_Init\n";

static const struct option long_options[] = {
    {"cpu", required_argument, NULL, 'c'},
    {"output", required_argument, NULL, 'o'},
    {"ranks", required_argument, NULL, 'p'},
    {"threads", required_argument, NULL, 't'},
    {"regions", required_argument, NULL, 'r'},
    {"seed", required_argument, NULL, 's'},
    {"runs", required_argument, NULL, 'R'},
    {"layout", required_argument, NULL, 'l'},
    {"order-seed", required_argument, NULL, 'O'},
    {"ranks-per-node", required_argument, NULL, 'n'},
    {"spawns", required_argument, NULL, 'S'},
    {"no-frequency", no_argument, NULL, 'f'},
    {"unpinned", no_argument, NULL, 'u'},
    {"eco", no_argument, NULL, 'e'},
    {"tuned", no_argument, NULL, 'N'},
    {"format", required_argument, NULL, 'F'},
    {"deal", no_argument, NULL, 'D'},
    {"mpi", no_argument, NULL, 'M'},
    {"mpi-latency", required_argument, NULL, 'L'},
    {"mpi-transfer", required_argument, NULL, 'B'},
    {"mpi-startup", required_argument, NULL, 'I'},
    {"scale", required_argument, NULL, 'x'},
    {"disturb", required_argument, NULL, 'd'},
    {"slow-rank", required_argument, NULL, 'w'},
    {"causes", required_argument, NULL, 'C'},
    {"truth", required_argument, NULL, 'T'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

struct command {
    struct synth_options options;
    const char *dir, *truth;
    bool has_cpu, has_threads, has_regions;
};

/* Each take_* consumes its item from the front of `*text`, or returns false. */

static bool take(const char **text, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool take_u64(const char **text, uint64_t *value) {
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return false;
    errno = 0;
    *value = strtoull(*text, &end, 10);
    *text = end;
    return !errno;
}

static bool take_u32(const char **text, uint32_t *value) {
    uint64_t wide = 0;
    bool ok = take_u64(text, &wide) && wide < UINT32_MAX;
    *value = (uint32_t)wide;
    return ok;
}

static bool take_factor(const char **text, double *value) {
    char *end = NULL;
    if (!isdigit((unsigned char)**text) && **text != '.')
        return false;
    *value = strtod(*text, &end);
    *text = end;
    return true;
}

static bool take_runs(const char **text, uint32_t *runs) {
    do {
        uint32_t first = 0;
        if (!take_u32(text, &first))
            return false;
        uint32_t last = first;
        if ((take(text, "-") && !take_u32(text, &last)) || first < 1 || last < first || last > 32)
            return false;
        for (uint32_t run = first; run <= last; run++)
            *runs |= 1U << (run - 1);
    } while (take(text, ","));
    return true;
}

static bool take_cpu(const char **text, enum synth_cpu *cpu) {
    static const char *const names[] = {"fx10", "k", "a64fx"};
    for (*cpu = SYNTH_FX10; *cpu <= SYNTH_A64FX; ++*cpu)
        if (take(text, names[*cpu]))
            return true;
    return false;
}

static bool take_layout(const char **text, enum synth_layout *layout) {
    static const char *const names[] = {"hybrid", "flat", "threads", "serial"};
    for (*layout = SYNTH_HYBRID; *layout <= SYNTH_SERIAL; ++*layout)
        if (take(text, names[*layout]))
            return true;
    return false;
}

static bool take_format(const char **text, enum synth_format *format) {
    static const char *const names[] = {"csv", "xml", "fipp-xml", "fipp-text"};
    for (*format = SYNTH_CSV; *format <= SYNTH_FIPP_TEXT; ++*format)
        if (take(text, names[*format]))
            return true;
    return false;
}

static bool take_disturbance(const char **text, struct synth_options *o) {
    struct synth_disturbance d = {.rank = SYNTH_ALL_RANKS};
    if (o->disturbance_count == SYNTH_MAX_FAULTS || !take_u32(text, &d.run) || !take(text, ":") ||
        !(take(text, "all") || take_u32(text, &d.rank)) || !take(text, ":") || !take_factor(text, &d.factor))
        return false;
    if (take(text, ":barrier"))
        d.wait = SYNTH_WAIT_BARRIER;
    else if (take(text, ":memory"))
        d.wait = SYNTH_WAIT_MEMORY;
    o->disturbances[o->disturbance_count++] = d;
    return true;
}

static bool take_slow_rank(const char **text, struct synth_options *o) {
    if (o->slow_rank_count == SYNTH_MAX_FAULTS)
        return false;
    struct synth_slow_rank *slow = &o->slow_ranks[o->slow_rank_count++];
    return take_u32(text, &slow->rank) && take(text, ":") && take_factor(text, &slow->factor);
}

static bool take_value(const char **text, int option, struct command *command) {
    struct synth_options *o = &command->options;
    switch (option) {
    case 'c':
        command->has_cpu = true;
        return take_cpu(text, &o->cpu);
    case 't':
        command->has_threads = true;
        return take_u32(text, &o->threads);
    case 'p':
        return take_u32(text, &o->ranks);
    case 'C':
        return o->planted = take_factor(text, &o->strength);
    case 'r':
        command->has_regions = true;
        return take_u32(text, &o->regions);
    case 's':
        return take_u64(text, &o->seed);
    case 'O':
        return take_u64(text, &o->order_seed);
    case 'R':
        return take_runs(text, &o->runs);
    case 'F':
        return take_format(text, &o->format);
    case 'l':
        return take_layout(text, &o->layout);
    case 'n':
        return take_u32(text, &o->ranks_per_node);
    case 'S':
        return take_u32(text, &o->spawns);
    case 'x':
        return take_factor(text, &o->scale);
    case 'L':
        return o->mpi = take_factor(text, &o->mpi_latency);
    case 'B':
        return o->mpi = take_factor(text, &o->mpi_transfer);
    case 'I':
        return o->mpi = take_factor(text, &o->mpi_startup);
    case 'd':
        return take_disturbance(text, o);
    case 'w':
        return take_slow_rank(text, o);
    default:
        return false;
    }
}

static bool apply_option(int option, const char *value, struct command *command) {
    if (option == 'o')
        command->dir = value;
    else if (option == 'T')
        command->truth = value;
    else if (option == 'f')
        command->options.no_frequency = true;
    else if (option == 'u')
        command->options.unpinned = true;
    else if (option == 'D')
        command->options.dealt = true;
    else if (option == 'M')
        command->options.mpi = true;
    else if (option == 'e')
        command->options.eco = true;
    else if (option == 'N')
        command->options.tuned = true;
    else
        return take_value(&value, option, command) && !*value;
    return true;
}

static int refuse(const char *problem) {
    fprintf(stderr, "proffx-synth: %s (see --help)\n", problem);
    return 2;
}

static int generate(struct command *command) {
    if (!command->has_cpu || !command->dir)
        return refuse("--cpu and -o are required");
    if (!command->has_threads)
        command->options.threads = synth_defaults(command->options.cpu).threads;
    if (command->options.planted && !command->has_regions)
        command->options.regions = SYNTH_CAUSES;
    const char *problem = synth_check(&command->options);
    if (problem)
        return refuse(problem);
    if (!synth_write_job(&command->options, command->dir, command->truth))
        return 0;
    fprintf(stderr, "proffx-synth: cannot write %s%s%s: %s\n", command->dir, command->truth ? " or " : "",
            command->truth ? command->truth : "", strerror(errno));
    return 1;
}

int main(int argc, char **argv) {
    struct command command = {.options = synth_defaults(SYNTH_FX10)};
    int option = 0;
    int index = 0;
    while ((option = getopt_long(argc, argv, "ho:", long_options, &index)) != -1) {
        if (option == 'h')
            return fputs(usage, stdout) < 0;
        if (option == '?')
            return refuse("bad usage");
        if (!apply_option(option, optarg, &command)) {
            fprintf(stderr, "proffx-synth: bad value for --%s: '%s' (see --help)\n", long_options[index].name,
                    optarg);
            return 2;
        }
    }
    return optind < argc ? refuse("only options are expected") : generate(&command);
}
