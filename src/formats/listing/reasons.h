/* GCC and LLVM refuse a loop in one message, on its line, and give the reason in another, on any line. Only
 * their order ties the two: GCC's reason follows, and LLVM's come first. */
#ifndef PX_LISTING_REASONS_H
#define PX_LISTING_REASONS_H

#include "formats/listing/roles.h"

enum { PX_MOST_WAITING = 256 };

typedef struct px_remark_site {
    uint32_t unit, index;
} px_remark_site;

/* The messages that wait for their other half; those of several files under make -j. A zeroed one is empty.
 */
typedef struct px_reasons {
    px_remark_site waiting[PX_MOST_WAITING];
    size_t count;
    size_t run; /* how many of them came last, with no other message between */
} px_reasons;

/* Each adds the remark to the unit, or what it says to the one that waits for it. A remark that has moved to
 * another unit is left with the line PX_NONE. */
void px_add_gcc_remark(px_reasons *reasons, px_compiled *compiled, uint32_t unit, px_remark remark,
                       px_role role);
void px_add_llvm_remark(px_reasons *reasons, px_compiled *compiled, uint32_t unit, px_remark remark,
                        px_role role);

#endif
