#include "api/outlines.hpp"

#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::api {

namespace {

struct Enclosure {
    double volume = 0;  // negative if its faces look inwards
    bool isShell = false;
};

Enclosure enclosureOf(const formats::ModelData::Primitive& primitive) {
    constexpr std::size_t stride = 8;
    const auto corner = [&](std::size_t index) {
        const float* at = &primitive.vertices[stride * primitive.indices[index]];
        return Vec3{at[0], at[1], at[2]};
    };
    // Measured from its middle, an open mesh has about the volume that it would have with its holes covered.
    Vec3 middle, opening;
    for (std::size_t i = 0; i < primitive.indices.size(); ++i) middle += corner(i);
    middle = middle / double(primitive.indices.size());
    double volume = 0, area = 0;
    for (std::size_t i = 0; i + 2 < primitive.indices.size(); i += 3) {
        const Vec3 first = corner(i), face = math::cross(corner(i + 1) - first, corner(i + 2) - first) / 2;
        volume += math::dot(first - middle, face) / 3;
        area += math::length(face);
        opening += face;
    }
    // Half of a sphere has 0.5, and a sheet has 1.
    constexpr double mostOpening = 0.6;
    return {volume, math::length(opening) < mostOpening * area};
}

}  // namespace

std::vector<bool> findOutlines(std::span<const formats::ModelData::Primitive> primitives) {
    std::vector<bool> found(primitives.size());
    if (primitives.size() < 2 || std::ranges::none_of(primitives, &formats::ModelData::Primitive::oneSided))
        return found;
    std::vector<Enclosure> enclosures(primitives.size());
    std::ranges::transform(primitives, enclosures.begin(), enclosureOf);
    double solids = 0;
    for (const Enclosure& enclosure : enclosures) solids += std::max(enclosure.volume, 0.0);
    // A thick line around thin limbs holds several times their volume.
    constexpr double leastFill = 0.1;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        const auto [volume, isShell] = enclosures[i];
        found[i] = primitives[i].oneSided && isShell && volume < 0 && solids >= leastFill * -volume;
    }
    return found;
}

}  // namespace corsac::api
