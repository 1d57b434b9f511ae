#pragma once

// What the bindings of light, sky and effects share.

#include "script/handles.hpp"

#include <corsac/ramp.hpp>

extern "C" {
#include "script/c/look.h"
}

#include <algorithm>

namespace corsac::script {

inline const LightMap& get(const corsac_light_map* map) { return *reinterpret_cast<const LightMap*>(map); }

inline Vec3 vectorOf(const double* xyz) { return {xyz[0], xyz[1], xyz[2]}; }
inline Color colorOf(const double* rgb) { return {rgb[0], rgb[1], rgb[2]}; }

inline ShadowOptions shadowsOf(const corsac_shadows& from) {
    const auto& [distance, split, blend, filter, bias, normalBias, cascades, size] = from;
    return {distance, cascades, split, blend, filter, bias, normalBias, size};
}

// One that is too long keeps its length, for the engine to refuse.
template <class T>
Ramp<T> rampOf(const corsac_ramp& from) {
    Ramp<T> ramp{std::vector<T>(from.count), std::vector<double>(from.placeCount)};
    for (std::size_t i = 0; i < std::min(ramp.values.size(), std::size(from.at)); ++i)
        if constexpr (std::is_same_v<T, Color>)
            ramp.values[i] = {from.values[4 * i], from.values[4 * i + 1], from.values[4 * i + 2],
                              from.values[4 * i + 3]};
        else
            ramp.values[i] = from.values[i];
    std::copy_n(from.at, std::min(ramp.at.size(), std::size(from.at)), ramp.at.begin());
    return ramp;
}

}  // namespace corsac::script
