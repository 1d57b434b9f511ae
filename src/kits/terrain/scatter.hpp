#pragma once

#include "terrain/group_mesh.hpp"

#include <bitset>

namespace corsac::terrain {

// A checked Object, with its own copy of any mesh so that workers can read it.
struct Scatter {
    struct Vertex {
        Vec3 position, normal, color;
    };

    Object rule;
    std::bitset<256> on;
    std::vector<Vec3> colors;
    double reach;
    std::optional<Field> groves;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

std::vector<Scatter> scattersOf(const Options& options, const Palette& palette);

// One copy of an object. It takes the same numbers from its dice at every level, and so keeps its shape.
struct Planting {
    MeshBuilder& out;
    const Scatter& scatter;
    Dice dice;
    Vec3 foot, color;
    double scale, sky;
    double detail;   // Options::detail
    double nearest;  // parts that are not seen from this far are left out
};

void plant(Planting planting);

}  // namespace corsac::terrain
