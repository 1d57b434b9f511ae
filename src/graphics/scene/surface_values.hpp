#pragma once

#include "frame/image.hpp"

namespace corsac::draw {

// How the standard surface colours a part of a model. These go into paints, so that unlike parts share a batch.
struct SurfaceValues {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    const Image* base = nullptr;
    const Image* emissiveMap = nullptr;
    Color color;
    Color emissive = {0, 0, 0};
    Alpha alpha = Alpha::Opaque;
    double cutoff = 0.5;  // for Alpha::Mask
    bool unlit = false;
    bool doubleSided = false;  // as styleTwoSided

    // As in Image.
    mutable std::array<Image::Cached, 2> cache{};
};

}  // namespace corsac::draw
