/* A dialect is one compiler for one language. A technique has a spelling in each. */
#ifndef PX_DIALECTS_H
#define PX_DIALECTS_H

#include <stdbool.h>

typedef enum px_compiler { PX_FUJITSU, PX_GCC, PX_LLVM, PX_ANY_COMPILER } px_compiler;
/* PX_CLANG_MODE is C or C++ in Fujitsu's clang mode. To the other compilers that is C. */
typedef enum px_language { PX_FORTRAN = 1, PX_C = 2, PX_CLANG_MODE = 4, PX_ALL_LANGUAGES = 7 } px_language;

typedef struct px_dialect {
    const char *name; /* of its column, and of its member in a file of spellings */
    const char *title;
    px_compiler compiler;
    unsigned languages;
} px_dialect;

/* What a user asks for. A zeroed one leaves both open. */
typedef struct px_choice {
    unsigned languages;
    px_compiler compiler;
    bool has_compiler;
} px_choice;

enum { PX_DIALECT_COUNT = 7 };

/* Each compiler's Fortran comes before its C. */
extern const px_dialect px_dialects[PX_DIALECT_COUNT];
extern const char *const px_compiler_names[PX_ANY_COMPILER];

/* A bit for each dialect of the compiler in one of the languages. */
unsigned px_dialects_of(px_compiler compiler, unsigned languages);
/* PX_ANY_COMPILER if none has that name. */
px_compiler px_compiler_named(const char *name);

#endif
