#include "model/mpi_names.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static bool ends_with(const char *word, size_t length, const char *end) {
    return length > strlen(end) && memcmp(word + length - strlen(end), end, strlen(end)) == 0;
}

static void spell_word(const char *word, size_t length, px_buffer *out) {
    static const char *const fortran_endings[] = {"_", "_", "_f08", "_f08ts"};
    size_t start = out->length, prefix = strlen("mpi_");
    px_buffer_add(out, word, length);
    if (out->failed || length <= prefix || word[3] != '_' || px_lower(word[0]) != 'm' ||
        px_lower(word[1]) != 'p' || px_lower(word[2]) != 'i')
        return;
    char *text = out->bytes + start;
    for (size_t i = 0; i < length; i++) {
        text[i] = px_lower(text[i]);
        if (i <= prefix && text[i] >= 'a' && text[i] <= 'z')
            text[i] = (char)(text[i] - 'a' + 'A');
    }
    for (size_t i = 0; i < PX_COUNT(fortran_endings); i++)
        if (ends_with(text, out->length - start, fortran_endings[i]))
            out->length -= strlen(fortran_endings[i]);
}

/* MPI_Start(MPI_Send_init) has two names. */
void px_mpi_spell(const char *name, size_t length, px_buffer *out) {
    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && name[end] != '(' && name[end] != ')')
            continue;
        spell_word(name + start, end - start, out);
        px_buffer_add(out, name + end, end < length);
        start = end + 1;
    }
}

/* C++ programs can show MPI::Intracomm::Bcast for MPI_Bcast, and parameters that have colons of their own. */
static const char *verb_of(const char *name) {
    const char *verb = name + strcspn(name, "(");
    while (verb > name && verb[-1] != ':')
        verb--;
    return verb > name ? verb : px_text_starts(name, "MPI_") ? name + strlen("MPI_") : "";
}

/* A pattern is a whole verb, or with a last '*' its start. */
static bool fits(const char *verb, const char *pattern) {
    size_t length = strcspn(pattern, "*");
    return strncmp(verb, pattern, length) == 0 && (pattern[length] || strcspn(verb, "(") == length);
}

px_mpi_kind px_mpi_kind_of(const char *name) {
    static const struct {
        px_mpi_kind kind;
        const char *patterns[16];
    } kinds[] = {{PX_MPI_STARTUP, {"Init", "Init_thread", "Finalize"}},
                 {PX_MPI_START, {"Start*"}},
                 {PX_MPI_AWAIT, {"Wait*", "Test*", "Recv", "Probe", "Iprobe", "Mprobe", "Improbe"}},
                 {PX_MPI_FILE, {"File_*"}},
                 {PX_MPI_SETUP,
                  {"Comm_*", "Intercomm_*", "Group_*", "Cart_*", "Graph_*", "Dist_graph_*", "Type_*",
                   "Win_create*", "Win_allocate*", "Win_free", "Split", "Dup", "Create*", "Commit", "Free"}},
                 {PX_MPI_COLLECTIVE,
                  {"Barrier", "Bcast", "Reduce*", "Allreduce", "Gather*", "Scatter*", "Allgather*",
                   "Alltoall*", "Scan", "Exscan", "Neighbor_*"}}};
    const char *verb = verb_of(name);
    if (px_text_starts(name, "MPI::File::"))
        return PX_MPI_FILE;
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        for (const char *const *pattern = kinds[i].patterns; *pattern; pattern++)
            if (fits(verb, *pattern))
                return kinds[i].kind == PX_MPI_COLLECTIVE && (strstr(verb, "_init") || strstr(verb, "_local"))
                           ? PX_MPI_OTHER
                           : kinds[i].kind;
    return PX_MPI_OTHER;
}

static bool fits_any(const char *name, const char *const *patterns) {
    const char *verb = verb_of(name);
    while (*patterns && !fits(verb, *patterns))
        patterns++;
    return *patterns != NULL;
}

bool px_mpi_regroups(const char *name) {
    static const char *const patterns[] = {"Comm_split*",
                                           "Comm_create*",
                                           "Comm_spawn*",
                                           "Comm_accept",
                                           "Comm_connect",
                                           "Comm_join",
                                           "Cart_create",
                                           "Cart_sub",
                                           "Graph_create",
                                           "Dist_graph_create*",
                                           "Intercomm_*",
                                           "Split*",
                                           "Create",
                                           "Create_cart",
                                           "Create_graph",
                                           "Create_intercomm",
                                           "Sub",
                                           "Spawn*",
                                           "Accept",
                                           "Connect",
                                           NULL};
    return fits_any(name, patterns);
}

bool px_mpi_polls(const char *name) {
    static const char *const patterns[] = {
        "Test*", "Iprobe", "Improbe", "Waitsome", "Win_test", "Request_get_status", "Wtime", NULL};
    return fits_any(name, patterns);
}

bool px_mpi_finalizes(const char *name) {
    return fits(verb_of(name), "Finalize");
}
