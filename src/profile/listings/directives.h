/* Rows of source text that stand for a loop without being its first line. */
#ifndef PX_LISTINGS_DIRECTIVES_H
#define PX_LISTINGS_DIRECTIVES_H

#include "model/compiled.h"

/* The line of the loop that a directive at `line` stands above, or else `line`. */
uint32_t px_line_of_loop(const px_unit *unit, uint32_t line);
/* Whether the line is a macro or an include, which may bring any code. */
bool px_may_bring_code(const px_unit *unit, uint32_t line);
/* The same, or an array statement, a directive or the end of a do-while. */
bool px_may_hide_a_loop(const px_unit *unit, uint32_t line);

#endif
