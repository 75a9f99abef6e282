/* A build as its listings, messages and source files show it. */
#ifndef PX_BUILD_H
#define PX_BUILD_H

#include "catalog/glossary.h"
#include "model/compiled.h"

/* A zeroed build is empty. */
typedef struct px_build {
    px_compiled compiled;
    px_glossary glossary;
    px_messages warnings;
    unsigned vectors;    /* the px_vectors of all messages */
    size_t record_files; /* of LLVM's, that were read */
} px_build;

#define PX_BUILD_WARN(build, list, ...) ((build)->compiled.failed |= !px_warn(list, __VA_ARGS__))

static inline const char *px_build_text(const px_build *build, uint32_t name) {
    return px_compiled_text(&build->compiled, name);
}

/* NULL if the message is unknown. */
static inline const px_meaning *px_meaning_of(const px_build *build, const px_remark *remark) {
    return remark->meaning == PX_NONE ? NULL : &build->glossary.meanings[remark->meaning];
}

/* Bars the unit from any join, and warns. Takes the text of the reason and clears it. */
void px_make_stale(px_build *build, px_unit *unit, px_buffer *reason);

#endif
