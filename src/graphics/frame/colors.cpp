#include "frame/colors.hpp"

#include "base/fail.hpp"
#include "base/refuse.hpp"
#include "frame/numbers.hpp"

namespace corsac::draw {

namespace {

bool isByte(double channel) { return channel >= 0 && channel <= 255 && channel == std::floor(channel); }

// A computed colour that overshoots is hardly ever whole, so it passes. The message has no numbers, since a lupa game
// is warned once for each text.
void refuseBytes(const char* call, const char* name, const Color& color, double brightest) {
    requireUsable(call, name, color);
    const auto [r, g, b, a] = color;
    if (std::max({r, g, b, isByte(a) ? a : 0}) > brightest && isByte(r) && isByte(g) && isByte(b))
        refuse(fmt::format("{}: {} is given in bytes, and channels run from 0 to 1; divide each by 255", call, name));
}

}  // namespace

void requireColor(const char* call, const char* name, const Color& color) { refuseBytes(call, name, color, 16); }
void requireLightColor(const char* call, const char* name, const Color& color) { refuseBytes(call, name, color, 127); }

}  // namespace corsac::draw
