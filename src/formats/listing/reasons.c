#include "formats/listing/reasons.h"

#include <string.h>

static px_remark *remark_at(const px_compiled *compiled, px_remark_site site) {
    return &compiled->units[site.unit].remarks[site.index];
}

static bool is_header(const px_compiled *compiled, uint32_t unit) {
    return !px_is_source_name(px_compiled_text(compiled, compiled->units[unit].file));
}

static void append(px_compiled *compiled, uint32_t unit, px_remark remark) {
    PX_APPEND(compiled, &compiled->units[unit], remark, remark);
}

static void forget(px_reasons *reasons, size_t at) {
    memmove(reasons->waiting + at, reasons->waiting + at + 1,
            (--reasons->count - at) * sizeof *reasons->waiting);
}

static void keep_waiting(px_reasons *reasons, px_compiled *compiled, uint32_t unit, px_remark remark) {
    append(compiled, unit, remark);
    if (compiled->failed)
        return;
    if (reasons->count == PX_MOST_WAITING)
        forget(reasons, 0);
    reasons->waiting[reasons->count++] =
        (px_remark_site){unit, (uint32_t)compiled->units[unit].remark_count - 1};
    reasons->run = PX_MIN(reasons->run + 1, reasons->count);
}

/* Inlining brings a header's code into a file's loop, and the reverse. So the latest messages are taken for
 * one compilation's if they name at most one file that is no header. */
static bool is_one_run(const px_reasons *reasons, const px_compiled *compiled, uint32_t unit, size_t length) {
    uint32_t source = is_header(compiled, unit) ? PX_NONE : unit;
    for (size_t i = reasons->count - length; i < reasons->count; i++) {
        uint32_t other = reasons->waiting[i].unit;
        if (other == source || is_header(compiled, other))
            continue;
        if (source != PX_NONE)
            return false;
        source = other;
    }
    return true;
}

static px_remark moved(px_remark reason, const px_remark *refusal, bool same_file) {
    reason.statement = same_file ? PX_MIN(reason.line, reason.statement) : PX_NONE;
    reason.line = refusal->line;
    reason.column = refusal->column;
    reason.astray = false;
    return reason;
}

/* Where the refusal waits that a message on this unit would answer; `count` if there is none. */
static size_t find_refusal(const px_reasons *reasons, const px_compiled *compiled, uint32_t unit,
                           px_role role) {
    for (size_t i = reasons->count; i--;)
        if (reasons->waiting[i].unit == unit)
            return i;
    bool next = role == PX_ROLE_REASON && reasons->run && is_one_run(reasons, compiled, unit, 1);
    return reasons->count - next;
}

/* A reason that no refusal waits for comes from another pass, and is about no loop. */
void px_add_gcc_remark(px_reasons *reasons, px_compiled *compiled, uint32_t unit, px_remark remark,
                       px_role role) {
    size_t at = find_refusal(reasons, compiled, unit, role);
    px_remark_site site = at < reasons->count ? reasons->waiting[at] : (px_remark_site){PX_NONE, 0};
    reasons->run = 0;
    if (site.unit != PX_NONE)
        forget(reasons, at);
    if (site.unit != PX_NONE && role == PX_ROLE_REASON)
        *remark_at(compiled, site) = moved(remark, remark_at(compiled, site), site.unit == unit);
    else if (site.unit != PX_NONE && role == PX_ROLE_UNKNOWN)
        append(compiled, unit, moved(remark, remark_at(compiled, site), true));
    else if (role == PX_ROLE_REFUSAL)
        keep_waiting(reasons, compiled, unit, remark);
    else if (role == PX_ROLE_WHOLE || role == PX_ROLE_UNKNOWN)
        append(compiled, unit, remark);
}

static void claim(px_compiled *compiled, px_remark_site site, uint32_t unit, const px_remark *refusal) {
    px_remark reason = moved(*remark_at(compiled, site), refusal, site.unit == unit);
    if (site.unit == unit) {
        *remark_at(compiled, site) = reason;
    } else {
        remark_at(compiled, site)->line = PX_NONE;
        append(compiled, unit, reason);
    }
}

/* Without -Rpass-missed no refusal comes, and a reason stays on its own line. An aside has no line until it
 * is claimed, and is dropped without one. */
void px_add_llvm_remark(px_reasons *reasons, px_compiled *compiled, uint32_t unit, px_remark remark,
                        px_role role) {
    if (role == PX_ROLE_NOISE)
        return;
    if (role == PX_ROLE_ASIDE)
        remark.statement = remark.line, remark.line = PX_NONE;
    if (role == PX_ROLE_REASON || role == PX_ROLE_ASIDE) {
        remark.astray = true;
        keep_waiting(reasons, compiled, unit, remark);
        return;
    }
    bool refusal = role == PX_ROLE_REFUSAL;
    size_t first = reasons->count - ((refusal || role == PX_ROLE_COMPROMISE) &&
                                             is_one_run(reasons, compiled, unit, reasons->run)
                                         ? reasons->run
                                         : 0);
    for (size_t i = reasons->count; i--;) {
        if (i < first && reasons->waiting[i].unit != unit)
            continue;
        if (refusal ||
            (role == PX_ROLE_COMPROMISE && remark_at(compiled, reasons->waiting[i])->line == PX_NONE))
            claim(compiled, reasons->waiting[i], unit, &remark);
        forget(reasons, i);
    }
    reasons->run = 0;
    append(compiled, unit, remark);
}
