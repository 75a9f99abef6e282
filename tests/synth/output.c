#include "output.h"

#include <errno.h>
#include <stdarg.h>

void synth_flush(struct synth_output *out) {
    errno = 0;
    if (!out->error && fwrite(out->buffer, 1, out->used, out->file) != out->used)
        out->error = errno ? errno : EIO;
    out->used = 0;
}

void synth_put_number(struct synth_output *out, uint64_t value) {
    static const char pairs[] =
        "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
        "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
        "8081828384858687888990919293949596979899";
    /* Twice the longest number, so that the copy can have a fixed length. */
    char digits[40] = {0};
    size_t start = 20;
    do {
        start -= 2;
        memcpy(digits + start, pairs + 2 * (value % 100), 2);
        value /= 100;
    } while (value);
    start += digits[start] == '0';
    memcpy(out->buffer + out->used, digits + start, 20);
    out->used += 20 - start;
}

void synth_put_line(struct synth_output *out, const char *format, ...) {
    char line[SYNTH_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    synth_put(out, line);
    synth_end_line(out);
}
