/* Files that people type, as UTF-8. */
#ifndef PX_DECODE_H
#define PX_DECODE_H

#include "base/buffer.h"

/* Replaces `*kept` by a copy of the name, if iconv knows it, or by NULL for NULL. */
proffx_status px_keep_encoding(char **kept, const char *name, proffx_error *error);
/* The encoding that a byte-order mark stands for, or NULL if the bytes start with none. */
const char *px_marked_encoding(const void *bytes, size_t size);
/* Converts the text from what its byte-order mark says, else from `encoding`, else from UTF-8. The mark is
 * dropped. Fails with the file and the line of anything that is no text in that encoding. */
proffx_status px_decode(px_buffer *text, const char *encoding, const char *file, proffx_error *error);

#endif
