#include "text/placement.hpp"

#include <algorithm>
#include <bit>

namespace corsac::text {

namespace {

// Above this, glyphs on whole pixels look evenly spaced.
constexpr double maxSubpixelSize = 64;

// Keeps `bits` binary digits after the first, which gives 2^bits sizes for each doubling.
float quantize(double size, int bits, bool upwards) {
    const std::uint32_t step = 1U << (23 - bits), exact = std::bit_cast<std::uint32_t>(static_cast<float>(size));
    return std::bit_cast<float>((exact + (upwards ? step - 1 : step / 2)) & ~(step - 1));
}

double topOf(const Block& block, VAlign valign) {
    switch (valign) {
    case VAlign::Top: return 0;
    case VAlign::Middle: return -block.height / 2;
    case VAlign::Baseline: return -block.ascent;
    case VAlign::Bottom: break;
    }
    return -block.height;
}

}  // namespace

std::optional<Placement> place(const Font& font, const Block& block, const TextOptions& options, const Basis& basis,
                               bool yDown) {
    const auto squared = [](Vec2 v) { return v.x * v.x + v.y * v.y; };
    const double scale = std::sqrt(std::max(squared(basis.right), squared(basis.down)));
    const double pixels = block.size * scale;
    if (!(pixels >= 0.25)) return std::nullopt;

    // A letterboxed picture is whole pixels each way, so its two scales differ a little.
    const bool upright =
        basis.right.x > 0 && basis.down.y > 0 && std::abs(basis.right.y) + std::abs(basis.down.x) < 1e-6 * scale;
    const bool even = std::abs(basis.right.x - basis.down.y) < 0.01 * scale;
    const bool snapped = options.snap && upright;

    Placement placement{.top = topOf(block, options.valign.value_or(yDown ? VAlign::Top : VAlign::Bottom))};
    if (font.filter() == Filter::Nearest) {
        placement.strike = {static_cast<float>(font.size()), Rendering::Mono};
        placement.gridPerUnit = font.size() / block.size;
        placement.wholePixels = true;
    } else if (snapped && even && pixels >= 4 && pixels <= maxRasterSize) {
        // Bitmaps go to the target pixel for pixel. They are up to 1.6% off in size, but their spacing is true.
        const double whole = std::floor(pixels + 0.5);
        placement.strike = {std::abs(pixels - whole) < 1e-3 ? static_cast<float>(whole) : quantize(pixels, 5, false),
                            Rendering::Hinted};
        placement.steps = pixels <= maxSubpixelSize ? subpixelSteps : 1;
        placement.gridPerUnit = basis.right.x;
        placement.wholePixels = true;
    } else {
        placement.strike = {quantize(std::clamp(pixels, 1.0, maxRasterSize), 2, true), Rendering::Smooth};
        placement.gridPerUnit = placement.strike.size / block.size;
    }
    placement.cell = Vec2{1, 1} / placement.gridPerUnit;
    if (placement.strike.rendering == Rendering::Hinted) placement.cell.y = 1 / basis.down.y;
    if (snapped && placement.wholePixels) {
        const Vec2 whole{std::floor(basis.origin.x + 0.5), std::floor(basis.origin.y + 0.5)};
        placement.nudge = (whole - basis.origin) / Vec2{basis.right.x, basis.down.y};
    }
    return placement;
}

}  // namespace corsac::text
