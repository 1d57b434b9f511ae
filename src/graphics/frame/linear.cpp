#include "frame/linear.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::draw {

namespace {

#include "frame/tone.inc"

double linearChannel(double value) { return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4); }

double displayChannel(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

double peakOf(const Color& color) { return std::max({color.r, color.g, color.b}); }

}  // namespace

Color toLinear(const Color& color) {
    return {linearChannel(color.r), linearChannel(color.g), linearChannel(color.b), color.a};
}

Color linearLight(const Color& color) {
    const double factor = std::max(peakOf(color), 1.0);
    return scaled(toLinear(scaled(color, 1 / factor)), factor);
}

Color displayLight(const Color& light) {
    const double factor = std::max(peakOf(light), 1.0);
    const auto [r, g, b, a] = scaled(light, 1 / factor);
    return scaled({displayChannel(r), displayChannel(g), displayChannel(b), a}, factor);
}

Color lightShownAs(const Color& color) {
    const double room = 1.0 - toneKnee;
    const double peak = peakOf(color);
    if (peak <= toneKnee) return toLinear(color);
    return toLinear(scaled(color, (toneKnee - room * std::log((1 - std::min<double>(peak, toneTop)) / room)) / peak));
}

}  // namespace corsac::draw
