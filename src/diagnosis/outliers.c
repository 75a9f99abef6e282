#include "diagnosis/outliers.h"

#include "base/memory.h"

void px_podium_enter(px_podium *best, size_t row, double score) {
    size_t at = PX_MIN(best->count, PX_PODIUM_SIZE);
    best->entrants++;
    for (; at > 0 && best->scores[at - 1] < score; at--) {
        if (at < PX_PODIUM_SIZE) {
            best->scores[at] = best->scores[at - 1];
            best->rows[at] = best->rows[at - 1];
        }
    }
    if (at < PX_PODIUM_SIZE) {
        best->scores[at] = score;
        best->rows[at] = row;
    }
    best->count = PX_MIN(best->count + 1, PX_PODIUM_SIZE);
}

void px_podium_count_rest(px_buffer *text, const px_podium *best, size_t place, const char *what) {
    if (place + 1 == best->count && best->entrants > best->count)
        px_buffer_printf(text, " (and %zu more %s)", best->entrants - best->count, what);
}

bool px_is_same_work(const px_limits *limits, double time, double instructions, double flop) {
    double most = 1 + limits->same_work_percent / 100 * (time - 1);
    return time > 1 && instructions < most && !(flop >= most);
}

void px_add_outlier(proffx_table *outliers, const px_summary *summary, px_outlier outlier,
                    px_buffer *detail) {
    px_add_region_row(outliers, summary->job, outlier.region);
    px_set_id(outliers, PX_OUTLIERS.process, outlier.process);
    px_set_id(outliers, PX_OUTLIERS.thread, outlier.thread);
    px_set_real(outliers, PX_OUTLIERS.excess, 100 * (outlier.ratio - 1));
    px_set_text(outliers, PX_OUTLIERS.cause, outlier.cause);
    px_set_buffer(outliers, PX_OUTLIERS.detail, detail);
}
