/* The CPU Performance Analysis Report, saved with its data: which runs it holds, and what it says of the job.
 */
#include "formats/a64fx/format.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/workbook/book.h"
#include "formats/workbook/runs.h"

#include <string.h>

enum { NEWEST_CSV_VERSION = 2, MOST_BLOCKS = 32, MOST_THREADS = 64 };
enum { LABELS, RECORDS, LOADED, TIMER_HZ, VECTOR_BITS, CSV_VERSION, DATE, NODE, CMG, PLACE_COUNT };

/* The addresses are those of report 4.2.1, for a book that has lost its names. */
static const px_named_area usual_places[PLACE_COUNT] = {
    [LABELS] = {"data_ES_Label", "AC29:LV29"},
    [RECORDS] = {"data_ES_CsvData", "AC30:LV41"},
    [LOADED] = {"data_Navi_pa1_pa17", "L4:L20"},
    [TIMER_HZ] = {"data_Hcl_CNTFREQ", "C4"},
    [VECTOR_BITS] = {"data_Hcl_VectorLengthBit", "C10"},
    [CSV_VERSION] = {"data_Hcl_CSV_Ver", "C21"},
    [DATE] = {"data_Info_Measured_time", "G4"},
    [NODE] = {"data_Info_Node_name", "G5"},
    [CMG] = {"data_Info_CmgNo", "G11"},
};

typedef struct report {
    px_book book;
    px_area places[PLACE_COUNT];
    px_cells cells;
} report;

/* An Office file starts with one of its own members, whichever program zipped it. Other archives are left to
 * be refused as such. */
static bool probe(const unsigned char *bytes, size_t size) {
    static const char *const members[] = {
        "[Content_Types].xml", "_rels/", "docProps/", "xl/", "custom", "[trash]/"};
    enum { NAME_AT = 30 };
    bool known = false;
    for (size_t i = 0; i < PX_COUNT(members); i++)
        known |=
            size >= NAME_AT + strlen(members[i]) && !memcmp(bytes + NAME_AT, members[i], strlen(members[i]));
    return known && memcmp(bytes, "PK\x03\x04", 4) == 0;
}

static px_cell fact(const report *in, int place) {
    return px_cells_at(&in->cells, in->places[place].row, in->places[place].column);
}

/* 0 if the cell is empty. */
static proffx_status read_number(const report *in, int place, const char *what, uint64_t *value,
                                 proffx_error *error) {
    px_cell cell = fact(in, place);
    *value = 0;
    return !*cell.text || strcmp(cell.text, "-") == 0 || (px_cell_count(cell, value) && *value < PX_NONE)
               ? PROFFX_OK
               : px_cell_refuse(cell, what, PX_BOOK_ADVICE, error);
}

static proffx_status read_machine(const report *in, px_header *header, proffx_error *error) {
    uint64_t version, hz, bits;
    PX_TRY(read_number(in, CSV_VERSION, "the CSV version", &version, error));
    PX_TRY(read_number(in, TIMER_HZ, "the timer's frequency", &hz, error));
    PX_TRY(read_number(in, VECTOR_BITS, "the vector length", &bits, error));
    if (version > NEWEST_CSV_VERSION)
        return px_cell_refuse(fact(in, CSV_VERSION), "a CSV version up to 2", "Use a newer proffx", error);
    if (hz == 0)
        return px_cell_refuse(fact(in, TIMER_HZ), "the timer's frequency", PX_BOOK_ADVICE, error);
    if (bits % 128 || bits > 2048)
        return px_cell_refuse(fact(in, VECTOR_BITS), "the vector length", PX_BOOK_ADVICE, error);
    header->ticks_per_second = (double)hz;
    header->vector_bits = (unsigned)bits;
    return PROFFX_OK;
}

static px_block block_at(const report *in, uint32_t index) {
    const px_area *records = &in->places[RECORDS];
    return (px_block){
        .cells = &in->cells,
        .label_row = in->places[LABELS].row,
        .records = {records->row, records->column + index * PX_BLOCK_WIDTH, records->rows, PX_BLOCK_WIDTH},
        .node = *fact(in, NODE).text ? fact(in, NODE).text : "unknown"};
}

/* The flags are results of formulas too. Where one was dropped, the rows alone decide. */
static bool is_loaded(const report *in, uint32_t index) {
    px_cell flag = px_cells_at(&in->cells, in->places[LOADED].row + index, in->places[LOADED].column);
    px_block block = block_at(in, index);
    return (flag.dropped || px_text_equal_nocase(flag.text, "True")) && px_block_has_threads(&block);
}

static proffx_status add_run(const report *in, uint32_t index, px_job *job, const px_files *files,
                             proffx_error *error) {
    px_block block = block_at(in, index);
    px_stored_run *run;
    uint64_t cmg;
    PX_TRY(read_number(in, CMG, "the number of a CMG", &cmg, error));
    block.cmg = (uint32_t)cmg;
    PX_TRY(px_job_add_run(job, files, &run, error));
    PX_TRY(read_machine(in, &run->header, error));
    PX_TRY(px_block_read(&block, run, error));
    run->header.measured_mhz = px_block_measured_hz(job->runs) / 1e6;
    /* Only the date of pa1 is kept. */
    if (index == 0 && *fact(in, DATE).text && !(run->header.measured_time = strdup(fact(in, DATE).text)))
        return px_no_memory(error);
    return PROFFX_OK;
}

static bool note_extent(const report *in, const char *file, px_messages *warnings) {
    return px_warn(warnings, PX_W_one_cmg,
                   "%s holds one CMG and one region of a larger job, so other ranks may be slower; the "
                   "job's CSV files have all ranks and regions",
                   file) &&
           (*fact(in, CMG).text ||
            px_warn(warnings, PX_W_cmg_unknown, "%s does not say which CMG; it is shown as 0", file));
}

static proffx_status refuse_empty(const report *in, const char *file, proffx_error *error) {
    px_block first = block_at(in, 0);
    if (in->book.named && in->book.sheet_part.length == 0)
        return px_fail_at(
            error, PROFFX_ERROR_NO_PROFILE, file, 0,
            "the sheet with this report's counters, usually 'data', was deleted, or renamed by a "
            "program that left the defined names behind. Use the original workbook");
    if (in->book.named || px_block_is_labelled(&first))
        return px_fail_at(
            error, PROFFX_ERROR_NO_PROFILE, file, 0,
            "this is an unfilled template of the CPU Performance Analysis Report: no run is loaded "
            "in it. Save it after loading the CSV files, or give proffx those files");
    return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, file, 0,
                      "this workbook is not a CPU Performance Analysis Report: it has no sheet 'data' with "
                      "counter records. If it is a CSV file that was saved as a workbook, use the CSV file");
}

static proffx_status read_report(report *in, px_job *job, const px_files *files, proffx_error *error) {
    const char *file = files->sources->name;
    const px_area *records = &in->places[RECORDS];
    PX_TRY(px_book_open(&in->book, files->sources, error));
    PX_TRY(px_book_locate(&in->book, "data", usual_places, PLACE_COUNT, in->places, error));
    if (records->rows > MOST_THREADS || records->columns > MOST_BLOCKS * PX_BLOCK_WIDTH)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, file, 0,
                          "%s spans more than the limit of %d threads or %d runs", usual_places[RECORDS].name,
                          MOST_THREADS, MOST_BLOCKS);
    PX_TRY(px_cells_read(&in->cells, &in->book, in->places, PLACE_COUNT, error));
    for (uint32_t i = 0; i < records->columns / PX_BLOCK_WIDTH; i++)
        if (is_loaded(in, i))
            PX_TRY(add_run(in, i, job, files, error));
    if (job->run_count == 0)
        return refuse_empty(in, file, error);
    return note_extent(in, file, &job->runs->header.warnings) ? PROFFX_OK : px_no_memory(error);
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    report in = {0};
    job->cpu_hint = "a64fx";
    proffx_status status = read_report(&in, job, files, error);
    px_cells_clear(&in.cells);
    px_book_close(&in.book);
    return status;
}

/* A book is made from the CSV files that may lie beside it, and tells least: hence the precedence. */
const px_format px_format_workbook = {
    .name = "workbook (Excel)",
    .advice = PX_BOOK_ADVICE,
    .extent = "one CMG and one region of a larger job",
    .form_of = &px_format_a64fx,
    .usual_suffix = ".xls",
    .precedence = 9,
    .read_by_scan = true,
    .probe = probe,
    .scan = scan,
    .read_rows = px_block_read_rows,
};
