#include "hotspots/sampling.h"

#include "base/frames.h"
#include "base/memory.h"

uint32_t px_sampling_add(px_sampling *sampling, const char *text, size_t length) {
    const px_strings *own = &sampling->samples->names;
    uint32_t name = px_strings_find(own, text, length);
    if (name != PX_NONE)
        return name;
    name = px_strings_add(&sampling->more, text, length);
    return name == PX_NONE ? PX_NONE : (uint32_t)own->count + name;
}

const char *px_sampling_name(const px_sampling *sampling, uint32_t name) {
    const px_strings *own = &sampling->samples->names;
    return name < own->count ? own->items[name].text : sampling->more.items[name - own->count].text;
}

/* Fortran's trailing '_' follows the whole name: f._OMP_1_ is of f_, unless the report spells it f. */
static uint32_t add_procedure(px_sampling *sampling, const px_string *name, size_t length) {
    const px_strings *known = &sampling->samples->names;
    px_buffer text = {0};
    px_buffer_add(&text, name->text, length);
    px_buffer_put(&text, "_");
    bool underscore = name->text[name->length - 1] == '_' && name->text[length - 1] != '_' &&
                      (px_strings_find(known, px_buffer_text(&text), text.length) != PX_NONE ||
                       px_strings_find(known, name->text, length) == PX_NONE);
    uint32_t id = text.failed ? PX_NONE : px_sampling_add(sampling, text.bytes, length + underscore);
    px_buffer_clear(&text);
    return id;
}

static bool map_names(px_sampling *sampling, bool fold) {
    const px_strings *names = &sampling->samples->names;
    sampling->name_of = px_array(names->count, sizeof *sampling->name_of);
    sampling->outlined = px_array(names->count, sizeof *sampling->outlined);
    sampling->inlined = px_array(names->count, sizeof *sampling->inlined);
    bool sound = sampling->name_of && sampling->outlined && sampling->inlined;
    for (size_t i = 0; sound && i < names->count; i++) {
        const px_string *name = &names->items[i];
        size_t length = fold ? px_procedure_length(name->text) : name->length;
        sampling->inlined[i] = px_is_inlined(name->text);
        sampling->outlined[i] = length < name->length;
        sampling->name_of[i] = sampling->outlined[i] ? add_procedure(sampling, name, length) : (uint32_t)i;
        sound = sampling->name_of[i] != PX_NONE;
    }
    return sound;
}

proffx_status px_sampling_open(px_sampling *sampling, const proffx_profile *profile,
                               const proffx_query *query, proffx_level level, unsigned flags,
                               proffx_error *error) {
    *sampling = (px_sampling){.samples = px_profile_samples(profile)};
    if (!sampling->samples)
        return px_fail(error, PROFFX_ERROR_LACKING,
                       "this profile has no sampled costs; they are in the report that fipppx -A -ttext "
                       "prints, or in the output of perf script. For counters, use 'proffx report'");
    const px_printed *printed = px_profile_printed(profile);
    px_region region = printed->regions[0];
    PX_TRY(px_select_regions(&region, &(size_t){1}, false, &query->regions, error));
    PX_TRY(px_printed_check(printed, query, level, error));
    return map_names(sampling, flags & PROFFX_FOLD_OUTLINED) ? PROFFX_OK : px_no_memory(error);
}

void px_sampling_clear(px_sampling *sampling) {
    px_strings_clear(&sampling->more);
    free(sampling->name_of);
    free(sampling->outlined);
    free(sampling->inlined);
}

void px_label_costs(proffx_table *table, const px_samples *samples, px_number_column column) {
    if (px_table_is_sound(table) && proffx_table_find_column(table, column.name) != PROFFX_NO_COLUMN)
        px_table_add_figure(table, column.name, px_cost_unit(samples));
}

uint64_t px_graph_cost(const px_samples *samples, px_scope scope) {
    size_t count, first = px_graphs_within(samples, scope, &count);
    uint64_t cost = 0;
    for (size_t i = first; i < first + count; i++)
        cost += samples->graphs[i].cost;
    return cost;
}
