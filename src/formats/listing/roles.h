/* What the reader must know of a message's meaning. */
#ifndef PX_LISTING_ROLES_H
#define PX_LISTING_ROLES_H

#include "model/compiled.h"

typedef enum px_role {
    PX_ROLE_WHOLE, /* it stands alone */
    PX_ROLE_UNKNOWN,
    PX_ROLE_NOISE,   /* it tells nothing of a loop */
    PX_ROLE_REFUSAL, /* it names a loop, whose reason is another message */
    PX_ROLE_REASON,
    PX_ROLE_ASIDE,     /* a reason against one form of SIMD, which counts only if no better form is found */
    PX_ROLE_COMPROMISE /* it names a loop that got a poorer form, which an aside may explain */
} px_role;

typedef struct px_reading {
    uint32_t meaning; /* as in px_remark */
    px_role role;
    bool quoted; /* its own words will be needed */
} px_reading;

/* Tells what a message means, so that the reader keeps only what counts. */
typedef struct px_judge {
    px_reading (*read)(void *context, const char *code, const char *text);
    void *context;
} px_judge;

#endif
