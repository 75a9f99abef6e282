/* The rows that a preprocessor keeps, under one setting of a file's conditions. */
#ifndef PX_LISTING_CONDITIONS_H
#define PX_LISTING_CONDITIONS_H

#include "model/compiled.h"

enum { PX_SETTINGS = 8 };

bool px_has_conditions(const px_unit *unit);
/* Sets the bit `setting` in `kept`, which has a byte for each row. Later settings seek the rows that earlier
 * ones have left out. One condition has one value throughout. */
void px_keep_rows(px_compiled *compiled, const px_unit *unit, unsigned setting, uint8_t *kept);

#endif
