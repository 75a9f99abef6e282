#include "base/dialects.h"

#include <string.h>

const px_dialect px_dialects[PX_DIALECT_COUNT] = {
    {"fortran", "Fortran", PX_FUJITSU, PX_FORTRAN},
    {"c", "C, trad", PX_FUJITSU, PX_C},
    {"clang", "C, clang", PX_FUJITSU, PX_CLANG_MODE},
    {"gcc_fortran", "GCC, Fortran", PX_GCC, PX_FORTRAN},
    {"gcc_c", "GCC, C", PX_GCC, PX_C | PX_CLANG_MODE},
    {"llvm_fortran", "LLVM, Fortran", PX_LLVM, PX_FORTRAN},
    {"llvm_c", "LLVM, C", PX_LLVM, PX_C | PX_CLANG_MODE},
};

const char *const px_compiler_names[PX_ANY_COMPILER] = {"fujitsu", "gcc", "llvm"};

unsigned px_dialects_of(px_compiler compiler, unsigned languages) {
    unsigned bits = 0;
    for (unsigned i = 0; i < PX_DIALECT_COUNT; i++)
        if ((compiler == PX_ANY_COMPILER || px_dialects[i].compiler == compiler) &&
            (px_dialects[i].languages & languages))
            bits |= 1U << i;
    return bits;
}

px_compiler px_compiler_named(const char *name) {
    px_compiler compiler = PX_FUJITSU;
    while (compiler < PX_ANY_COMPILER && strcmp(px_compiler_names[compiler], name) != 0)
        compiler++;
    return compiler;
}
