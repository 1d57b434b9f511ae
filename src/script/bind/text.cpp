#include "script/handles.hpp"

#include <corsac/font.hpp>

extern "C" {
#include "script/c/font.h"
#include "script/c/text.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

using script::get;
Font& get(corsac_font* font) { return *reinterpret_cast<Font*>(font); }

template <class Make>
corsac_font* newFont(Make&& make) {
    return reinterpret_cast<corsac_font*>(created(make));
}

TextOptions convert(const corsac_text_options* given) {
    if (!given) return {};
    TextOptions options{
        .align = static_cast<Align>(given->align), .lineHeight = given->lineHeight, .snap = given->snap};
    if (given->hasSize) options.size = given->size;
    if (given->hasWidth) options.width = given->width;
    if (given->valign >= 0) options.valign = static_cast<VAlign>(given->valign);
    return options;
}

}  // namespace

void corsac_font_free(corsac_font* font) { delete &get(font); }

corsac_font* corsac_font_copy(corsac_font* font) {
    return newFont([&] { return get(font).copy(); });
}

void corsac_font_release(corsac_font* font) { get(font).release(); }

const void* corsac_font_identity(corsac_font* font) { return get(font).data().get(); }

int corsac_font_get_metrics(corsac_font* font, corsac_font_metrics* metrics) {
    return guarded([&] {
        *metrics = {get(font).size(), get(font).ascent(), get(font).descent(), get(font).lineHeight()};
    });
}

int corsac_font_measure(corsac_font* font, const char* text, size_t length, const corsac_text_options* options,
                        corsac_text_size* size) {
    return guarded([&] {
        const auto [width, height, lines] = get(font).measure({text, length}, convert(options));
        *size = {width, height, lines};
    });
}

int corsac_font_set_fallbacks(corsac_font* font, corsac_font** fallbacks, int count) {
    return guarded([&] {
        std::vector<Font> fonts;
        for (corsac_font* fallback : std::span(fallbacks, count)) fonts.push_back(get(fallback));
        get(font).setFallbacks(fonts);
    });
}

int corsac_font_clear_fallbacks(corsac_font* font) {
    return guarded([&] { get(font).clearFallbacks(); });
}

int corsac_draw_text(corsac_draw* draw, const char* text, size_t length, double x, double y,
                     const corsac_text_options* options) {
    return guarded([&] { get(draw).text({text, length}, x, y, convert(options)); });
}

int corsac_draw_set_font(corsac_draw* draw, corsac_font* font) {
    return guarded([&] { get(draw).setFont(get(font)); });
}

void corsac_draw_clear_font(corsac_draw* draw) { get(draw).clearFont(); }

corsac_font* corsac_draw_font(corsac_draw* draw) {
    return newFont([&] { return get(draw).font(); });
}

corsac_font* corsac_assets_font(corsac_assets* assets, const char* path, double size, int filter, int index) {
    return newFont([&] { return get(assets).font(path, size, {static_cast<Filter>(filter), index}); });
}

corsac_font* corsac_assets_default_font(corsac_assets* assets, double size) {
    return newFont([&] { return get(assets).font(size); });
}
