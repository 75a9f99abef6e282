/* Cut and damaged XML, through both readers. */
#include "jobs.h"

static px_buffer small_file(enum synth_format format) {
    struct synth_options job = job_of(SYNTH_A64FX, 1, 2, 1);
    job.format = format;
    return job_text(&job, 1);
}

static proffx_status read_text(const char *bytes, size_t size) {
    px_rows *rows;
    proffx_status status = job_read(bytes, size, (px_read_options){0}, &rows, &unit_error);
    px_rows_free(rows);
    return status;
}

/* Only the last line end can go. */
static void every_truncation_is_refused_with_its_place(void) {
    for (enum synth_format format = SYNTH_FAPP_XML; format <= SYNTH_FIPP_XML; format++) {
        px_buffer text = small_file(format);
        REQUIRE_OK(read_text(text.bytes, text.length - 1));
        for (size_t size = 1; size < text.length - 1; size++)
            REQUIRE_THAT(read_text(text.bytes, size) != PROFFX_OK && strstr(unit_error.message, "job.csv:") &&
                             strstr(unit_error.message, "column") && strstr(unit_error.message, "cut short"),
                         "cut to %zu of %zu bytes: %s", size, text.length, unit_error.message);
        px_buffer_clear(&text);
    }
}

static void every_truncation_of_gzip_is_refused(void) {
    for (enum synth_format format = SYNTH_FAPP_XML; format <= SYNTH_FIPP_XML; format++) {
        px_buffer text = small_file(format), packed = job_gzip(&text);
        REQUIRE_OK(read_text(packed.bytes, packed.length));
        for (size_t size = 0; size < packed.length; size++)
            REQUIRE_THAT(read_text(packed.bytes, size) != PROFFX_OK, "cut to %zu bytes and yet read", size);
        px_buffer_clear(&text);
        px_buffer_clear(&packed);
    }
}

const unit_case unit_cases[] = {
    UNIT_CASE(every_truncation_is_refused_with_its_place),
    UNIT_CASE(every_truncation_of_gzip_is_refused),
    {0},
};
