#include "cli/record/whole.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBRARY "libproffx-whole.so"
#define HIDDEN ".whole,"

static void extend(const char *variable, const char *more) {
    const char *old = getenv(variable);
    char *value;
    if (asprintf(&value, "%s%s%s", old ? old : "", old && *old ? ":" : "", more) < 0)
        return;
    setenv(variable, value, 1);
    free(value);
}

/* Beside the command in a wheel, below it in a build folder, and otherwise among the libraries. */
static char *find_library(void) {
    static const char *const places[] = {".", "src/mark", CLI_LIBDIR};
    char *command = realpath("/proc/self/exe", NULL), *found = NULL, path[PATH_MAX];
    for (size_t i = 0; command && !found && i < sizeof places / sizeof *places; i++) {
        snprintf(path, sizeof path, "%.*s/%s/" LIBRARY, (int)(strrchr(command, '/') - command), command,
                 places[i]);
        found = realpath(path, NULL);
    }
    free(command);
    return found;
}

void record_whole_prepare(void) {
    char *library = find_library();
    if (!library)
        return;
    bool blanks = strchr(library, ' '); /* which LD_PRELOAD takes for separators */
    extend("LD_PRELOAD", blanks ? LIBRARY : library);
    *strrchr(library, '/') = '\0';
    if (blanks)
        extend("LD_LIBRARY_PATH", library);
    /* Or a program that is built with AddressSanitizer would refuse to start. */
    extend("ASAN_OPTIONS", "verify_asan_link_order=0");
    free(library);
}

/* A marker leaves a row, a process that did not finish, or a warning on why it was ignored. */
static bool shows_markers(const char *path) {
    FILE *file = fopen(path, "re");
    bool found = false;
    for (char line[256]; file && !found && fgets(line, sizeof line, file);)
        found = strncmp(line, "row\t", 4) == 0 || strcmp(line, "state\tstarted\n") == 0 ||
                (strncmp(line, "warning\t", 8) == 0 && strncmp(line, "warning\tfork", 12) != 0);
    if (file)
        fclose(file);
    return found;
}

static bool has_markers(const record_files *files) {
    bool found = false;
    for (int i = 0; i < files->count && !found; i++)
        found = shows_markers(files->paths[i]);
    return found;
}

typedef struct {
    const char *path;
    uint64_t cpu_ns;
    long rank;
    size_t hidden; /* the length of what hides its name */
    bool kept;
} process;

static process read_name(const char *path) {
    const char *name = strrchr(path, '/') + 1;
    char *at;
    process found = {.path = path, .cpu_ns = strtoull(name + strlen(HIDDEN), &at, 10)};
    found.rank = strtol(at + (*at == ','), &at, 10);
    found.hidden = (size_t)(at + (*at == ',') - name);
    return found;
}

/* The highest rank first, and in each the busiest process. */
static int compare_processes(const void *a, const void *b) {
    const process *x = a, *y = b;
    return x->rank != y->rank ? (x->rank < y->rank) - (x->rank > y->rank)
                              : (x->cpu_ns < y->cpu_ns) - (x->cpu_ns > y->cpu_ns);
}

/* A script's small helpers are not the program. Returns the CPU time of those that are. */
static uint64_t choose(process *all, size_t count) {
    enum { SMALLNESS = 20 };
    uint64_t cpu_ns = 0;
    qsort(all, count, sizeof *all, compare_processes);
    for (size_t i = 0; i < count; i++) {
        all[i].kept = all->rank < 0 ? all[i].cpu_ns >= all->cpu_ns / SMALLNESS
                                    : all[i].rank >= 0 && (i == 0 || all[i].rank != all[i - 1].rank);
        cpu_ns += all[i].kept ? all[i].cpu_ns : 0;
    }
    return cpu_ns;
}

/* Where most of the work was done elsewhere, as by a static or a forked process, the rest must not pass for
 * it. */
bool record_whole_choose(const record_folder *folder, const record_job *job, const char *start,
                         uint64_t cpu_ns) {
    const uint64_t launch_ns = 50000000;
    record_files files = record_folder_files(folder, job, HIDDEN),
                 others = record_folder_files(folder, job, start);
    process *all = files.count > 0 ? calloc((size_t)files.count, sizeof *all) : NULL;
    for (int i = 0; all && i < files.count; i++)
        all[i] = read_name(files.paths[i]);
    bool keep = all && !has_markers(&others) && 2 * choose(all, (size_t)files.count) + launch_ns >= cpu_ns;
    for (int i = 0; keep && i < others.count; i++)
        record_file_settle(others.paths[i], false, 0);
    for (int i = 0; all && i < files.count; i++)
        record_file_settle(all[i].path, keep && all[i].kept, all[i].hidden);
    free(all);
    record_files_clear(&files);
    record_files_clear(&others);
    return keep;
}
