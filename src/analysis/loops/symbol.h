/* From the name that fipp prints to the one in the source. */
#ifndef PX_LOOPS_SYMBOL_H
#define PX_LOOPS_SYMBOL_H

#include "model/compiled.h"

typedef struct px_word {
    const char *text;
    size_t length;
} px_word;

/* The last two parts of a qualified name, without template arguments. It points into the printed name. */
typedef struct px_symbol {
    px_word name, scope;
} px_symbol;

/* Takes m.f_, f._OMP_1, void n::f<int>(int) and _ZN1n1fIiEEvT_. A lambda gives the function that holds it. */
px_symbol px_symbol_of(const char *printed);
bool px_symbol_names(px_symbol symbol, const px_compiled *compiled, const px_unit *unit,
                     const px_procedure *procedure);

#endif
