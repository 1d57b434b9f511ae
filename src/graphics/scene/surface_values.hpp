#pragma once

#include "frame/material_maps.hpp"

#include <corsac/material.hpp>

namespace corsac::draw {

// A surface's entries in one frame's tables.
struct SurfacePaint : Image::Cached {
    Storage* ownEmissive = nullptr;
    uint maps = 0;      // as in Part
    uint selected = 0;  // the paint of the selected texture, if it shows that
};

// How the standard surface shades a mesh. These go into paints, so that unlike surfaces share a batch.
struct SurfaceValues {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };
    // Where a map is read, before `rect`.
    struct Placement {
        std::array<float, 6> transform{1, 0, 0, 1, 0, 0};  // by columns
        bool secondUv = false;
        friend bool operator==(const Placement&, const Placement&) = default;
    };
    using Placements = std::array<Placement, 4>;

    const Image* base = nullptr;
    std::array<const Image*, 4> maps{};  // in the order of material_flags.inc
    Placements placements;               // of those
    UvRect rect;                         // of every map, over which a mesh's uv runs from 0 to 1
    Color color;
    Color emissive = {0, 0, 0};  // no channel is over 1
    double emissiveStrength = 1;
    double metallic = 0, roughness = defaultRoughness, normalScale = 1, occlusionStrength = 1;
    Alpha alpha = Alpha::Opaque;
    bool alphaIsAuto = false;  // then `alpha` is only for the parts of models
    double cutoff = 0.5;       // for Alpha::Mask
    bool unlit = false;
    bool doubleSided = false;  // as styleTwoSided

    // As in Image, for a part of a model and then for a shape.
    mutable std::array<SurfacePaint, 4> cache{};

    // A plain shape blends wherever its texture or its colour has alpha.
    Alpha shapeAlpha() const { return alphaIsAuto ? Alpha::Blend : alpha; }
};

// The values of a corsac::Material.
struct StandardValues {
    MaterialValues given;   // with its defaults filled in
    MaterialValues loaded;  // what its model's file says
    SurfaceValues drawn;    // points into the textures of `given`
};

}  // namespace corsac::draw
