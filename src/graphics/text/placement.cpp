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

}  // namespace

double topOf(const Block& block, const TextOptions& options, bool yDown) {
    switch (options.valign.value_or(yDown ? VAlign::Top : VAlign::Bottom)) {
    case VAlign::Top: return 0;
    case VAlign::Middle: return -block.height / 2;
    case VAlign::Baseline: return -block.ascent;
    case VAlign::Bottom: break;
    }
    return -block.height;
}

std::optional<Placement> place(const Setting& setting) {
    const auto squared = [](Vec2 v) { return v.x * v.x + v.y * v.y; };
    const double scale = std::sqrt(std::max(squared(setting.right), squared(setting.down)));
    const double pixels = setting.size * scale;
    if (!(pixels >= 0.25)) return std::nullopt;

    // A letterboxed picture is whole pixels each way, so its two scales differ a little.
    const bool upright = setting.right.x > 0 && setting.down.y > 0 &&
                         std::abs(setting.right.y) + std::abs(setting.down.x) < 1e-6 * scale;
    const bool even = std::abs(setting.right.x - setting.down.y) < 0.01 * scale;
    const bool snapped = setting.snap && upright;

    Placement placement;
    if (setting.filter == Filter::Nearest) {
        placement.strike = {static_cast<float>(setting.fontSize), Rendering::Mono};
        placement.gridPerUnit = setting.fontSize / setting.size;
        placement.wholePixels = true;
    } else if (snapped && even && pixels >= 4 && pixels <= maxRasterSize) {
        // Bitmaps go to the target pixel for pixel. They are up to 1.6% off in size, but their spacing is true.
        const double whole = std::floor(pixels + 0.5);
        placement.strike = {std::abs(pixels - whole) < 1e-3 ? static_cast<float>(whole) : quantize(pixels, 5, false),
                            Rendering::Hinted};
        placement.steps = pixels <= maxSubpixelSize ? subpixelSteps : 1;
        placement.gridPerUnit = setting.right.x;
        placement.wholePixels = true;
    } else {
        placement.strike = {quantize(std::clamp(pixels, 1.0, maxRasterSize), 2, true), Rendering::Smooth};
        placement.gridPerUnit = placement.strike.size / setting.size;
    }
    placement.cell = Vec2{1, 1} / placement.gridPerUnit;
    if (placement.strike.rendering == Rendering::Hinted) placement.cell.y = 1 / setting.down.y;
    if (snapped && placement.wholePixels) placement.pixel = {1 / setting.right.x, 1 / setting.down.y};
    return placement;
}

}  // namespace corsac::text
