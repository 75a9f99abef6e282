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

/* C++ programs can show MPI::Intracomm::Bcast for MPI_Bcast. */
static const char *verb_of(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : px_text_starts(name, "MPI_") ? name + strlen("MPI_") : "";
}

px_mpi_kind px_mpi_kind_of(const char *name) {
    static const char *const collectives[] = {"Barrier", "Bcast",   "Reduce",    "Allreduce",
                                              "Gather",  "Scatter", "Allgather", "Alltoall",
                                              "Scan",    "Exscan",  "Neighbor_"};
    const char *verb = verb_of(name);
    if (strcmp(verb, "Init") == 0 || strcmp(verb, "Init_thread") == 0 || strcmp(verb, "Finalize") == 0)
        return PX_MPI_STARTUP;
    if (px_text_starts(name, "MPI_Start") || px_text_starts(verb, "Start"))
        return PX_MPI_START;
    if (px_text_starts(verb, "Wait") || px_text_starts(verb, "Test") || strcmp(verb, "Recv") == 0 ||
        px_text_contains(verb, "probe"))
        return PX_MPI_AWAIT;
    for (size_t i = 0; i < PX_COUNT(collectives); i++)
        if (px_text_starts(verb, collectives[i]) && !strstr(verb, "_init") && !strstr(verb, "_local"))
            return PX_MPI_COLLECTIVE;
    return PX_MPI_OTHER;
}
