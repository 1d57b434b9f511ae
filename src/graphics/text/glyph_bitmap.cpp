#include "text/glyph_bitmap.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <cmath>

namespace corsac::text {

void resize(GlyphBitmap& bitmap, float scale, Rendering rendering) {
    const auto scaled = [&](int pixels) { return static_cast<int>(std::lround(static_cast<float>(pixels) * scale)); };
    const int width = std::max(scaled(bitmap.width), 1), height = std::max(scaled(bitmap.height), 1);
    std::vector<std::uint8_t> resized(std::size_t{4} * width * height);
    stbir_resize_uint8_generic(bitmap.rgba.data(), bitmap.width, bitmap.height, 0, resized.data(), width, height, 0, 4,
                               STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                               rendering == Rendering::Mono ? STBIR_FILTER_BOX : STBIR_FILTER_DEFAULT,
                               STBIR_COLORSPACE_LINEAR, nullptr);
    bitmap = {width, height, scaled(bitmap.left), scaled(bitmap.top), bitmap.colored, 0, std::move(resized)};
}

// Each pixel finds the nearest inked one by asking its neighbours, in a pass down and a pass up (Danielsson's distance
// transform). A pixel's coverage says how far past its centre the ink reaches. FreeType's stroker is not used, since
// it leaves holes where the outline is wider than a dot or a counter.
void dilate(GlyphBitmap& bitmap, float reach, Rendering rendering) {
    struct Nearest {
        std::int16_t x = 0, y = 0;
        float coverage = 0, distance = HUGE_VALF;  // the second is to its edge
    };
    const bool isBlocky = rendering == Rendering::Mono;
    if (isBlocky) reach = std::max(std::round(reach), 1.0F);
    const int margin = static_cast<int>(std::ceil(reach)), width = bitmap.width + 2 * margin,
              height = bitmap.height + 2 * margin;
    // It has a border, so that every pixel has neighbours.
    std::vector<Nearest> nearest(std::size_t(width + 2) * (height + 2));
    const auto at = [&](int x, int y) -> Nearest& { return nearest[std::size_t(y + 1) * (width + 2) + x + 1]; };
    for (int y = margin; y < height - margin; ++y) {
        for (int x = margin; x < width - margin; ++x) {
            const float alpha = bitmap.rgba[4 * (std::size_t(y - margin) * bitmap.width + x - margin) + 3] / 255.0F;
            const float coverage = isBlocky ? std::round(alpha) : alpha;
            if (coverage > 0.03F) at(x, y) = {std::int16_t(x), std::int16_t(y), coverage, -coverage};
        }
    }
    const auto ask = [&](int x, int y, int right, int down) {
        const Nearest& other = at(x + right, y + down);
        if (other.distance >= at(x, y).distance) return;
        const auto across = float(std::abs(x - other.x)), along = float(std::abs(y - other.y));
        const float distance =
            (isBlocky ? std::max(across, along) : std::sqrt(across * across + along * along)) - other.coverage;
        if (distance < at(x, y).distance) at(x, y) = {other.x, other.y, other.coverage, distance};
    };
    for (const int step : {1, -1}) {
        for (int y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
            for (int x = 0; x < width; ++x)
                ask(x, y, -1, 0), ask(x, y, -1, -step), ask(x, y, 0, -step), ask(x, y, 1, -step);
            for (int x = width - 1; x >= 0; --x) ask(x, y, 1, 0);
        }
    }
    bitmap = {width,
              height,
              bitmap.left - margin,
              bitmap.top + margin,
              false,
              0,
              std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            std::fill_n(
                &bitmap.rgba[4 * (std::size_t(y) * width + x)], 4,
                static_cast<std::uint8_t>(std::lround(255 * std::clamp(reach - at(x, y).distance, 0.0F, 1.0F))));
}

}  // namespace corsac::text
