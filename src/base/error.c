#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void px_error_set(proffx_error *error, proffx_status code, const char *file, uint64_t line,
                  const char *format, ...) {
    if (!error)
        return;
    char raw[sizeof error->message];
    int used = 0;
    if (file) {
        /* A very long path gives way at its front, so that the cause always fits. */
        size_t length = strlen(file);
        const char *cut = length > 400 ? "..." : "";
        file += length > 400 ? length - 400 : 0;
        used = line ? snprintf(raw, sizeof raw, "%s%s:%llu: ", cut, file, (unsigned long long)line)
                    : snprintf(raw, sizeof raw, "%s%s: ", cut, file);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw + used, sizeof raw - (size_t)used, format, arguments);
    va_end(arguments);
    error->code = code;
    px_text_make_printable(error->message, sizeof error->message, raw);
}

bool px_error_set_errno(proffx_error *error, const char *file, const char *action, int number) {
    char text[128];
#ifdef __GLIBC__
    const char *reason = strerror_r(number, text, sizeof text);
#else
    const char *reason = strerror_r(number, text, sizeof text) == 0 ? text : "unknown error";
#endif
    bool memory = number == ENOMEM;
    px_error_set(error, memory ? PROFFX_ERROR_MEMORY : PROFFX_ERROR_IO, file, 0, "cannot %s: %s", action,
                 memory ? "out of memory" : reason);
    return memory;
}

const char *proffx_version(void) {
    return PX_VERSION;
}
