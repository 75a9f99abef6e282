/* From the name that fipp prints to the one in the source. */
#ifndef PX_HOTSPOTS_SYMBOL_H
#define PX_HOTSPOTS_SYMBOL_H

#include "model/compiled.h"

typedef struct px_word {
    const char *text;
    size_t length;
} px_word;

/* The last two parts of a qualified name, without template arguments. It points into the printed name. */
typedef struct px_qualified {
    px_word name, scope;
} px_qualified;

/* Takes m.f_, f._OMP_1, void n::f<int>(int) and _ZN1n1fIiEEvT_. A lambda gives the function that holds it. */
px_qualified px_qualified_of(const char *printed);
bool px_qualified_names(px_qualified symbol, const px_compiled *compiled, const px_unit *unit,
                        const px_procedure *procedure);
/* Whether a Fortran symbol is of that program unit: it is the procedure, its host or its module. */
bool px_qualified_is_within(const char *printed, const char *program);
/* Whether it is of a main program, whose name no symbol has. */
bool px_qualified_is_of_main(px_qualified symbol);

#endif
