#pragma once

// Chooses the size at which a block's glyphs are rasterised, and puts each on the grid of that raster.

#include "text/font.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace corsac::text {

inline constexpr double maxRasterSize = 512;  // pixels to the em; larger text is magnified
inline constexpr int subpixelSteps = 4;

// How text lies on its target.
struct Setting {
    Vec2 right, down;  // in pixels with y down: one unit along the text's lines, and one from line to line
    double size = 0;   // of the text, in units
    double fontSize = 0;
    Filter filter = Filter::Linear;
    bool snap = true;
    friend bool operator==(const Setting&, const Setting&) = default;
};

// The glyphs of one size and kind.
struct Strike {
    float size = 0;  // pixels to the em
    Rendering rendering = Rendering::Smooth;
    float outline = 0;  // pixels by which its glyphs are grown, from `outlineWidth`
};

// Outlines go up in quarters of a pixel to 32, and then in whole ones. Each width has a number below 256.
inline int outlineNumber(double pixels) {
    return static_cast<int>(std::lround(pixels <= 32 ? pixels * 4 : std::min(pixels + 96, 255.0)));
}
inline float outlineWidth(int number) {
    return number <= 128 ? static_cast<float>(number) / 4 : static_cast<float>(number - 96);
}

struct Placement {
    Strike strike;
    double gridPerUnit = 0;    // the grid is that of the strike's pixels
    bool wholePixels = false;  // lines and glyphs start on it
    int steps = 1;             // the places within a pixel at which a glyph can start
    // In the caller's units, rightwards and downwards.
    Vec2 cell;   // the size of a pixel of the grid
    Vec2 pixel;  // that of a pixel of the target, if the grid starts on one; else 0
};

// Gives nothing for text too small to see.
std::optional<Placement> place(const Setting& setting);

// From the origin to the block's top. `yDown` says that the caller's y runs the same way as the lines follow.
double topOf(const Block& block, const TextOptions& options, bool yDown);

// Halves go up. Quicker than std::floor, which SSE2 lacks.
template <class Number>
Number nearestPixel(Number value) {
    return value + 0x1p-16 + 0x1.8p52 - 0x1.8p52;
}

// Calls `visit(glyph, step, x, y)` with each glyph's origin on the grid. Its bitmap is to be made `step /
// subpixelSteps` of a pixel further right.
template <class Visit>
void forEachGlyph(const Block& block, const TextOptions& options, const Placement& placement, double top,
                  Visit&& visit) {
    const double alignment = static_cast<double>(options.align) / 2;
    const auto perEm = static_cast<float>(block.size * placement.gridPerUnit);
    const int steps = placement.steps;
    const float perStep = perEm * static_cast<float>(steps);
    const bool wholePixels = placement.wholePixels;
    const int shift = std::countr_zero(static_cast<unsigned>(steps));

    std::span<const PlacedGlyph> glyphs = block.layout.glyphs;
    double baseline = top + block.ascent;
    for (const Line& line : block.layout.lines) {
        double x = (options.width.value_or(0) - line.width * block.size) * alignment * placement.gridPerUnit;
        double y = baseline * placement.gridPerUnit;
        if (wholePixels) x = nearestPixel(x), y = nearestPixel(y);
        // Far off any target, and still finite after any transform.
        const auto left = static_cast<float>(std::clamp(x, -1e18, 1e18)),
                   down = static_cast<float>(std::clamp(y, -1e18, 1e18));
        for (const PlacedGlyph& glyph : glyphs.first(line.glyphCount)) {
            float across = glyph.x * perEm, up = glyph.y * perEm;
            int step = 0;
            if (wholePixels) {
                const long inSteps = std::lrint(glyph.x * perStep);
                step = static_cast<int>(inSteps & (steps - 1));
                across = static_cast<float>(inSteps >> shift);
                up = static_cast<float>(std::lrint(up));
            }
            visit(glyph, step, left + across, down - up);
        }
        glyphs = glyphs.subspan(line.glyphCount);
        baseline += block.lineStep;
    }
}

}  // namespace corsac::text
