#include "answers/diff/rows.h"

#include <math.h>

void px_put_diff_row(const px_diff *diff, size_t region, const px_diff_row *row, px_buffer *note) {
    static const char *const changes[] = {
        [PX_SAME] = "same",           [PX_FASTER] = "faster",     [PX_SLOWER] = "slower",
        [PX_ONLY_BASE] = "only_base", [PX_ONLY_NEW] = "only_new", [PX_UNKNOWN_CHANGE] = "unknown"};
    proffx_table *table = diff->table;
    double base = row->seconds[PX_BASE], changed = row->seconds[PX_NEW],
           ratio = changed > 0 && base >= 0 ? base / changed : NAN;
    px_add_matched_row(&diff->matching, region, table);
    px_set_text(table, PX_DIFF.name, row->name);
    px_set_real(table, PX_DIFF.base, base);
    px_set_real(table, PX_DIFF.new, changed);
    px_set_real(table, PX_DIFF.ratio, ratio);
    px_set_text(table, PX_DIFF.change, changes[row->change]);
    px_set_real(table, PX_DIFF.saved, px_saved(row));
    px_set_real(table, PX_DIFF.ratio_low, ratio * exp(-row->margin));
    px_set_real(table, PX_DIFF.ratio_high, ratio * exp(row->margin));
    px_set_text(table, PX_DIFF.kind, row->kind);
    px_set_buffer(table, PX_DIFF.note, note);
}
