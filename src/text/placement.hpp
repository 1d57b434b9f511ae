#pragma once

// Chooses the size at which a block's glyphs are rasterised, and puts each on the grid of that raster.

#include "text/font.hpp"

#include <cmath>

namespace corsac::text {

inline constexpr double maxRasterSize = 512;  // pixels to the em; larger text is magnified
inline constexpr int subpixelSteps = 4;

// Where a block lies on its target, in pixels with y down.
struct Basis {
    Vec2 origin;       // the x and y that the text is drawn at
    Vec2 right, down;  // one unit along the text's lines, and one from line to line
};

// The glyphs of one size and kind.
struct Strike {
    float size = 0;  // pixels to the em
    Rendering rendering = Rendering::Smooth;
};

struct Placement {
    Strike strike;
    double gridPerUnit = 0;    // the grid is that of the strike's pixels
    bool wholePixels = false;  // lines and glyphs start on it
    int steps = 1;             // the places within a pixel at which a glyph can start
    // In the caller's units, rightwards and downwards.
    Vec2 cell;       // the size of a pixel of the grid
    Vec2 nudge;      // from the origin to the grid's
    double top = 0;  // from the origin to the block's top
};

// Gives nothing for text too small to see. `yDown` says that the caller's y runs the same way as `basis.down`.
std::optional<Placement> place(const Font& font, const Block& block, const TextOptions& options, const Basis& basis,
                               bool yDown);

// Calls `visit(glyph, step, x, y)` with each glyph's origin on the grid. Its bitmap is to be made `step /
// subpixelSteps` of a pixel further right.
template <class Visit>
void forEachGlyph(const Block& block, const TextOptions& options, const Placement& placement, Visit&& visit) {
    const double alignment = static_cast<double>(options.align) / 2;
    const auto perEm = static_cast<float>(block.size * placement.gridPerUnit);
    const int steps = placement.steps;
    const double stepSize = 1.0 / steps;
    // Rounds without the call that std::lround costs for each glyph.
    const auto nearest = [](double value) {
        const double raised = value + 0.5;
        const auto whole = static_cast<std::int64_t>(raised);
        return whole - (raised < static_cast<double>(whole));
    };

    std::span<const PlacedGlyph> glyphs = block.layout.glyphs;
    double baseline = placement.top + block.ascent;
    for (const Line& line : block.layout.lines) {
        double x = (options.width.value_or(0) - line.width * block.size) * alignment * placement.gridPerUnit;
        double y = baseline * placement.gridPerUnit;
        if (placement.wholePixels) x = std::floor(x + 0.5), y = std::floor(y + 0.5);
        for (const PlacedGlyph& glyph : glyphs.first(line.glyphCount)) {
            if (!placement.wholePixels) {
                visit(glyph, 0, x + glyph.x * perEm, y - glyph.y * perEm);
                continue;
            }
            const std::int64_t across = nearest(glyph.x * perEm * static_cast<float>(steps));
            const auto step = static_cast<int>(across & (steps - 1));
            visit(glyph, step, x + static_cast<double>(across - step) * stepSize,
                  y - static_cast<double>(nearest(glyph.y * perEm)));
        }
        glyphs = glyphs.subspan(line.glyphCount);
        baseline += block.lineStep;
    }
}

}  // namespace corsac::text
