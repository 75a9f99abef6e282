#include "jobs.h"

#include <zlib.h>

struct synth_options job_of(enum synth_cpu cpu, uint32_t ranks, uint32_t threads, uint32_t regions) {
    struct synth_options job = synth_defaults(cpu);
    job.ranks = ranks;
    job.threads = threads;
    job.regions = regions;
    return job;
}

struct synth_options job_at_random(void) {
    static const double scales[] = {1e-6, 1e-3, 1, 1, 1e3, 1e6};
    for (;;) {
        struct synth_options job = synth_defaults((enum synth_cpu)unit_below(3));
        job.ranks = 1 + (uint32_t)unit_below(6);
        job.threads = 1 + (uint32_t)unit_below(5);
        job.regions = 1 + (uint32_t)unit_below(4);
        job.layout = unit_below(2) ? SYNTH_HYBRID : (enum synth_layout)unit_below(4);
        job.seed = unit_random();
        job.order_seed = unit_random();
        job.scale = scales[unit_below(PX_COUNT(scales))];
        job.spawns = job.cpu == SYNTH_A64FX && unit_below(4) == 0;
        if (!synth_check(&job))
            return job;
    }
}

px_buffer job_text(const struct synth_options *job, uint32_t run) {
    px_buffer text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    REQUIRE(stream);
    int result = synth_write_run(job, run, stream);
    REQUIRE(fclose(stream) == 0 && result == 0);
    text.capacity = text.length + 1;
    return text;
}

px_buffer job_gzip(const px_buffer *text) {
    px_buffer packed = {0};
    z_stream zlib = {.next_in = (unsigned char *)text->bytes, .avail_in = (uInt)text->length};
    REQUIRE(deflateInit2(&zlib, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    zlib.avail_out = (uInt)deflateBound(&zlib, text->length);
    zlib.next_out = (unsigned char *)px_buffer_room(&packed, zlib.avail_out);
    REQUIRE(deflate(&zlib, Z_FINISH) == Z_STREAM_END);
    packed.length = zlib.total_out;
    deflateEnd(&zlib);
    return packed;
}

const char *job_folder(const struct synth_options *job) {
    const char *folder = unit_path();
    REQUIRE(synth_write_job(job, folder, NULL) == 0);
    return folder;
}

proffx_profile *job_open(const char *path, unsigned jobs) {
    proffx_profile *profile;
    proffx_options *options = proffx_options_new();
    REQUIRE(options);
    proffx_options_set_jobs(options, jobs);
    REQUIRE_OK(proffx_profile_open_paths(&path, 1, options, &profile, &unit_error));
    proffx_options_free(options);
    return profile;
}

char *job_json(proffx_table *table) {
    char *text;
    REQUIRE_OK(proffx_table_render(table, PROFFX_FORMAT_JSON, &text, &unit_error));
    proffx_table_free(table);
    return text;
}
