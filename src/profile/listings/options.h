/* The options that a file was compiled with. */
#ifndef PX_LISTINGS_OPTIONS_H
#define PX_LISTINGS_OPTIONS_H

#include "profile/listings/build.h"

/* Whether the listing shows the option, or one that implies it, or it is a default that nothing turns off.
 * The option ends at a blank, a comma or a semicolon. One with a value must have that value. */
bool px_option_is_on(const px_build *build, const px_unit *unit, const char *option);
bool px_level_is_zero(const char *options, bool by_default);
/* Whether the listing's last level is -O0. */
bool px_is_unoptimised(const px_unit *unit);

#endif
