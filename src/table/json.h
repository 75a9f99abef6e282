/* JSON text by cJSON, for attributes and for output. */
#ifndef PX_TABLE_JSON_H
#define PX_TABLE_JSON_H

#include "base/buffer.h"

#include <cjson/cJSON.h>

/* Adds the value on one line, and frees it. NULL, which cJSON gives when out of memory, fails the buffer. */
void px_put_json(px_buffer *text, cJSON *value);
/* A string in quotes, or null for NULL. */
void px_put_json_text(px_buffer *text, const char *value);

#endif
