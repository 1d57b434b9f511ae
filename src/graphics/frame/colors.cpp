#include "frame/colors.hpp"

#include "base/fail.hpp"
#include "base/refuse.hpp"
#include "frame/numbers.hpp"

#include <algorithm>
#include <array>

namespace corsac::draw {

namespace {

bool isByte(double channel) { return channel >= 0 && channel <= 255 && channel == std::floor(channel); }

// Whether clamping gives the colour that its bytes mean.
bool clampsRightly(const Color& color) {
    const auto isKept = [](double channel) { return channel == 0 || channel == 255; };
    const auto [r, g, b, a] = color;
    return (a <= 1 || a == 255) && (std::max({r, g, b}) <= 1 || (isKept(r) && isKept(g) && isKept(b)));
}

// A computed channel that overshoots is whole now and then, and must not end a game, so an error takes two. The message
// has no numbers, since a warning comes once for each text.
void refuseBytes(const char* call, const char* name, const Color& color, double brightest) {
    requireUsable(call, name, color);
    const auto [r, g, b, a] = color;
    if (!(std::max({r, g, b, isByte(a) ? a : 0}) > brightest && isByte(r) && isByte(g) && isByte(b))) return;
    const auto problem = [&] {
        return fmt::format("{}: {} is given in bytes, and channels run from 0 to 1; divide each by 255", call, name);
    };
    const std::array channels{r, g, b};
    const auto overshooting = std::ranges::count_if(channels, [](double channel) { return channel > 1; });
    if (overshooting > 1)
        refuse(problem());
    else if (overshooting == 0 || std::ranges::count(channels, 0.0) == 2)
        warnOnce(problem());
}

}  // namespace

void requireColor(const char* call, const char* name, const Color& color) { refuseBytes(call, name, color, 16); }
void requireLightColor(const char* call, const char* name, const Color& color) { refuseBytes(call, name, color, 127); }

void requireClampedColor(const char* call, const char* name, const Color& color) {
    if (clampsRightly(color))
        requireUsable(call, name, color);
    else
        requireColor(call, name, color);
}

}  // namespace corsac::draw
