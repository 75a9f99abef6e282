#include "render/output.h"

#include <errno.h>

enum { DRAIN_BYTES = 128 << 10 };

static void write_out(px_out *out) {
    errno = 0;
    if (!out->failure && !out->text.failed && out->text.length &&
        fwrite(out->text.bytes, 1, out->text.length, out->stream) != out->text.length)
        out->failure = errno ? errno : EIO;
    out->text.length = 0;
}

bool px_out_drain(px_out *out) {
    if (out->stream && out->text.length >= DRAIN_BYTES)
        write_out(out);
    return !out->failure && !out->text.failed;
}

proffx_status px_out_finish(px_out *out, proffx_error *error) {
    write_out(out);
    bool no_memory = out->text.failed;
    px_buffer_clear(&out->text);
    if (!out->failure && fflush(out->stream) != 0)
        out->failure = errno;
    if (no_memory || out->failure == ENOMEM)
        return px_no_memory(error);
    return out->failure ? px_fail_errno(error, NULL, "write the output", out->failure) : PROFFX_OK;
}

void px_out_release(px_out *out, px_buffer *scratch) {
    out->text.failed |= scratch->failed;
    px_buffer_clear(scratch);
}
