#include "formats/listing/rows.h"

#include "base/memory.h"
#include "formats/listing/words.h"

bool px_row_layout_read(px_row_layout *layout, const char *line, bool fortran) {
    const char *number = *px_past_blanks(line) == '(' ? strstr(line, "(line-no.)") : NULL;
    if (!number)
        return false;
    const char *marks = strstr(number, "(optimize)");
    size_t start = (size_t)(number - line), at = marks ? (size_t)(marks - line) : 0;
    *layout = (px_row_layout){start, start + strlen("(line-no."), 0, (size_t)(strrchr(line, ')') + 1 - line)};
    if (marks) {
        layout->simd = at + (fortran ? 7 : 9);
        layout->source = at + (fortran ? 14 : 12);
    }
    return true;
}

static px_done simd_of(char mark) {
    return mark == 'v'   ? PX_DONE_YES
           : mark == 'm' ? PX_DONE_PARTLY
           : mark == 's' ? PX_DONE_NO
                         : PX_DONE_UNSAID;
}

/* The count, or f, stands just before the SIMD mark. */
static uint32_t unrolling_of(const char *line, const char *mark) {
    const char *start = mark;
    while (start > line && px_is_digit(start[-1]))
        start--;
    uint32_t count = start < mark ? px_take_number(&start) : PX_NONE;
    return mark[-1] == 'f' ? PX_UNROLLED_FULLY : count == PX_NONE ? PX_UNROLLED_UNSAID : count;
}

/* Returns by how much a long count has pushed the rest to the right. */
static size_t read_marks(const char *line, size_t column, px_source_row *row) {
    size_t pushed = strspn(line + column, "0123456789");
    row->simd = simd_of(line[column + pushed]);
    row->unrolled = unrolling_of(line, line + column + pushed);
    return pushed;
}

const char *px_row_read(const px_row_layout *layout, const char *line, size_t length, px_source_row *row) {
    if (!layout->number_end || length < layout->number_end)
        return NULL;
    const char *at = line + layout->number_start;
    *row = (px_source_row){.line = px_take_number(&at)};
    if (row->line == PX_NONE || at != line + layout->number_end || (*at && *at != ' '))
        return NULL;
    if (strspn(line, " ") < layout->number_start)
        row->line = PX_NONE;
    size_t pushed = layout->simd && layout->simd <= length ? read_marks(line, layout->simd, row) : 0;
    return line + PX_MIN(layout->source + pushed, length);
}
