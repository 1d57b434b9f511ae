#include <corsac/tweens.hpp>

#include "base/fail.hpp"

#include <cmath>

namespace corsac {

namespace {

// In the order of Ease, which has three curves of each.
enum class EaseFamily : std::uint8_t { Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Back, Elastic, Bounce };

// A ball that is dropped, and bounces three times, each to a quarter of the height before.
double droppedBall(double t) {
    const double time = 2.75 * t;
    if (time < 1) return time * time;
    const double halfFlight = time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
    const double fromTop = time - (3 - 3 * halfFlight);
    return 1 - halfFlight * halfFlight + fromTop * fromTop;
}

double easedIn(EaseFamily family, double t) {
    constexpr double overshoot = 1.70158;  // by a tenth
    const auto doubling = [t] { return (std::exp2(10 * t) - 1) / 1023; };
    switch (family) {
    case EaseFamily::Quad: return t * t;
    case EaseFamily::Cubic: return t * t * t;
    case EaseFamily::Quart: return t * t * t * t;
    case EaseFamily::Quint: return t * t * t * t * t;
    case EaseFamily::Sine: return 1 - std::cos(t * pi / 2);
    case EaseFamily::Expo: return doubling();
    case EaseFamily::Circ: return 1 - std::sqrt(1 - t * t);
    case EaseFamily::Back: return t * t * ((overshoot + 1) * t - overshoot);
    case EaseFamily::Elastic: return doubling() * std::cos((1 - t) * 2 * pi / 0.3);
    case EaseFamily::Bounce: return 1 - droppedBall(1 - t);
    }
    return t;
}

}  // namespace

double tweens::ease(Ease curve, double progress) {
    if (std::isnan(progress)) fail("tweens.ease: progress is NaN; pass a number from 0 to 1");
    if (progress <= 0 || progress >= 1) return progress > 0 ? 1 : 0;
    if (curve == Ease::Linear) return progress;
    const int index = static_cast<int>(curve) - 1;
    const auto family = static_cast<EaseFamily>(index / 3);
    if (index % 3 == 0) return easedIn(family, progress);
    if (index % 3 == 1) return 1 - easedIn(family, 1 - progress);
    return progress < 0.5 ? easedIn(family, 2 * progress) / 2 : 1 - easedIn(family, 2 - 2 * progress) / 2;
}

}  // namespace corsac
