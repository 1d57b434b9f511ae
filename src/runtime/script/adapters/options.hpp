#pragma once

// A key for Lua's cache of images. Options that mean the same have the same key.

#include <corsac/texture.hpp>

#include <array>

namespace corsac::script {

inline std::array<double, 10> keyOf(const TextureOptions& options) {
    const auto [filter, wrap, mipmaps, rows, emission, cutout, premultiplied, wrapV, kind, slices] = options;
    return {double(filter), double(wrap),   double(mipmaps),       double(rows),
            emission,       double(cutout), double(premultiplied), double(wrapV.value_or(wrap)),
            double(kind),   double(slices)};
}

}  // namespace corsac::script
