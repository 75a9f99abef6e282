#include "formats/stacks/perf_names.h"

#include "base/buffer.h"
#include "base/frames.h"
#include "formats/stacks/perf_fields.h"

static uint32_t add_and_clear(px_strings *names, px_buffer *text) {
    uint32_t name = text->failed ? PX_NONE : px_strings_add(names, px_buffer_text(text), text->length);
    px_buffer_clear(text);
    return name;
}

static uint32_t name_object(px_strings *names, px_field object) {
    if (*object.text == '[')
        return px_strings_add(names, object.text, object.length);
    const char *slash = memrchr(object.text, '/', object.length), *base = slash ? slash + 1 : object.text;
    px_buffer text = {0};
    px_buffer_printf(&text, "[%.*s]", (int)(object.text + object.length - base), base);
    return add_and_clear(names, &text);
}

/* False when out of memory. */
static bool read_name(px_strings *names, px_field text, px_frame_name *out) {
    px_perf_frame frame = px_perf_read_frame(text);
    bool nameless = !frame.symbol.length || px_field_is(frame.symbol, PX_UNKNOWN_SYMBOL);
    *out = (px_frame_name){PX_NONE, frame.inlined};
    if (!frame.symbol.length && !frame.object.length)
        return true;
    out->name = nameless && frame.object.length
                    ? name_object(names, frame.object)
                    : px_strings_add(names, frame.symbol.text, frame.symbol.length);
    return out->name != PX_NONE;
}

const px_frame_name *px_name_frame(px_perf_names *known, px_field text) {
    size_t count = known->texts.count;
    uint32_t id = px_strings_add(&known->texts, text.text, text.length);
    if (id < count)
        return &known->of_text[id];
    bool sound = id != PX_NONE && PX_RESERVE(known->of_text, known->capacity, count + 1) &&
                 read_name(known->names, text, &known->of_text[id]);
    return sound ? &known->of_text[id] : NULL;
}

uint32_t px_name_inlined(px_perf_names *known, uint32_t name) {
    uint32_t inlined = px_map_get(&known->inlined_names, name);
    if (inlined != PX_NONE)
        return inlined;
    px_buffer text = {0};
    px_buffer_printf(&text, "%s" PX_INLINED, known->names->items[name].text);
    inlined = add_and_clear(known->names, &text);
    return inlined != PX_NONE && px_map_put(&known->inlined_names, name, inlined) ? inlined : PX_NONE;
}

void px_perf_names_clear(px_perf_names *known) {
    px_strings_clear(&known->texts);
    free(known->of_text);
    px_map_clear(&known->inlined_names);
}
