#include "track/profile.hpp"

#include "track/checks.hpp"

#include <algorithm>

namespace corsac::track {

Profile::Profile(std::span<const Strip> strips) {
    double across = 0;
    for (const Strip& strip : strips) across -= strip.width / 2;
    Vec2 at;
    for (const Strip& strip : strips) {
        Band band{strip, across, across + strip.width, at, {std::cos(strip.roll), std::sin(strip.roll)}};
        if (!bands_.empty()) band.leftLean = bands_.back().rightLean = std::tan((strip.roll - bands_.back().roll) / 2);
        across = band.to;
        at = band.at(across);
        bands_.push_back(band);
    }
    const Vec2 middle = bandAt(0).at(0);
    for (Band& band : bands_) band.start -= middle;
}

const Profile::Band& Profile::bandAt(double across) const {
    return *std::find_if(bands_.begin(), bands_.end() - 1, [&](const Band& band) { return across < band.to; });
}

// A point is always `lift` from its strip's plane. From the strip's middle to its ends it leans over to the line that
// halves the angle with the next strip, where the two agree.
Vec2 Profile::fold(double across, double lift) const {
    const Band& band = bandAt(across);
    const double fromMiddle = std::clamp((2 * across - band.from - band.to) / band.width, -1.0, 1.0);
    const double lean = -fromMiddle * (fromMiddle < 0 ? band.leftLean : band.rightLean);
    return band.at(across + lean * lift) + band.normal() * lift;
}

Edges Profile::edgesOf(Bits type) const {
    if (!(type & stripBits)) type = typeFor(0);
    const auto has = [&](const Band& band) { return (band.bit & type) != 0; };
    return {std::ranges::find_if(bands_, has)->from, std::find_if(bands_.rbegin(), bands_.rend(), has)->to};
}

Bits Profile::typeFor(double curve) const {
    Bits level = 0, outside = 0, all = 0;
    for (const Band& band : bands_) {
        if (band.roll == 0) level |= band.bit;
        if ((band.from + band.to) * curve < 0) outside |= band.bit;
        all |= band.bit;
    }
    return level ? level | outside : all;
}

}  // namespace corsac::track
