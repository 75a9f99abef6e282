#include "formats/a64fx/mpi_digest.h"

#include "base/text.h"
#include "formats/a64fx/header.h"

enum { FIELDS = 1 + PX_MPI_BINS };

static inline uint64_t take(uint64_t hash, char byte) {
    return px_is_digit(byte) || byte == ',' ? hash * 31 + (unsigned char)byte : hash;
}

static inline uint64_t term_of_line(const char *start, const char *end) {
    uint64_t hash = 0;
    for (int commas = 0; commas < FIELDS && end > start; commas += *end == ',')
        hash = take(hash, *--end);
    return px_mix(hash);
}

uint64_t px_a64fx_skim_mpi(px_lines *lines) {
    uint64_t sum = 0;
    while (lines->at != lines->end && memcmp(lines->at, PX_A64FX_MPI_ROW, strlen(PX_A64FX_MPI_ROW)) == 0) {
        char *end = memchr(lines->at, '\n', (size_t)(lines->end - lines->at));
        sum += term_of_line(lines->at, end);
        lines->at = end + 1;
        lines->number++;
    }
    return sum;
}

uint64_t px_a64fx_mpi_term(const px_csv *csv) {
    uint64_t hash = 0;
    for (size_t field = csv->count; field > 1 && field + FIELDS > csv->count; hash = take(hash, ',')) {
        const px_field *text = &csv->fields[--field];
        for (size_t i = text->length; i--;)
            hash = take(hash, text->text[i]);
    }
    return px_mix(hash);
}
