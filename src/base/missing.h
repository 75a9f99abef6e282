#ifndef PX_MISSING_H
#define PX_MISSING_H

/* Why a value is missing. Bits, so that a result inherits the reasons of its inputs. */
typedef enum px_missing {
    PX_MISSING_NO_ROW = 1,
    PX_MISSING_NO_VALUE = 2,
    PX_MISSING_ZERO_DIVISOR = 4,
    PX_MISSING_OVERFLOW = 8,
    PX_MISSING_NO_CONSTANT = 16,
    PX_MISSING_NO_PLACEMENT = 32,
    PX_MISSING_NOT_PRINTED = 64,
    PX_MISSING_NOT_APPLICABLE = 128
} px_missing;

#endif
