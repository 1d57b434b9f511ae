#pragma once

#include "frame/image.hpp"

#include <bit>
#include <span>

namespace corsac::draw {

#include "frame/material_flags.inc"

// A material's normal, metallic-roughness and occlusion maps, which a draw binds together. Only physical views read
// them.
struct MaterialMaps {
    static constexpr std::array bits{mapNormal, mapMetallicRoughness, mapOcclusion};

    std::array<std::shared_ptr<Storage>, bits.size()> textures;  // null for one that it lacks
    std::array<uint, bits.size()> infos{};                       // of their paints

    friend bool operator==(const MaterialMaps&, const MaterialMaps&) = default;
};

// These take a table from a surface's paint on. This gives how many of its entries are the surface's.
inline uint paintCountOf(std::span<const Paint> paints) {
    return paints[0].info & paintMaterial ? 2 + 2 * uint(std::popcount(paints[1].info)) : 1;
}

// The place of that map's paint among them, or 0 if there is none.
inline uint placeOfMap(std::span<const Paint> paints, uint map) {
    if (!(paints[0].info & paintMaterial) || !(paints[1].info & map)) return 0;
    return 2 + 2 * uint(std::popcount(paints[1].info & (map - 1)));
}

}  // namespace corsac::draw
