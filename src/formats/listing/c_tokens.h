/* C and C++ source as words and punctuation, without comments, literals and preprocessor lines. */
#ifndef PX_LISTING_C_TOKENS_H
#define PX_LISTING_C_TOKENS_H

#include "model/compiled.h"

enum { PX_TOKEN_WORD = 'w', PX_TOKEN_SCOPE = 'S' /* two colons */ };

typedef struct px_token {
    const char *text; /* in the unit */
    uint32_t length, line;
    uint32_t last; /* the index of the closing bracket if it opens one, else its own */
    char kind;     /* the punctuation itself, or one of the above */
} px_token;

typedef struct px_tokens {
    px_token *items;
    size_t count, capacity;
    bool balanced; /* every bracket has its partner; a macro can spoil that */
} px_tokens;

/* False when out of memory. The caller frees the items. */
bool px_tokenise_c(const px_unit *unit, px_tokens *tokens);

#endif
