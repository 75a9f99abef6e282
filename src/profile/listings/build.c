#include "profile/listings/build.h"

void px_make_stale(px_build *build, px_unit *unit, px_buffer *reason) {
    unit->stale = px_compiled_name(&build->compiled, px_buffer_text(reason), reason->length);
    build->compiled.failed |=
        reason->failed || !px_warn(&build->warnings, PX_W_stale_listing, "%s", px_buffer_text(reason));
    px_buffer_clear(reason);
}
