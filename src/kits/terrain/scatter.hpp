#pragma once

#include "terrain/group_mesh.hpp"

#include <bitset>
#include <functional>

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
    std::optional<double> solidReach;  // if it is solid, how far sideways from its foot any copy can be
    std::optional<Field> groves;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

std::vector<Scatter> scattersOf(const Options& options, const Palette& palette);

// One copy of an object. It takes the same numbers from its dice at every level, and so keeps its shape.
struct Planting {
    const Scatter& scatter;
    Dice dice;
    Vec3 foot, color;
    double scale, sky;
    MaterialId ground;
};

// The copies of one rule that stand in a group, measured from its corner. `blockAt` gives the group's own blocks.
std::vector<Planting> plantingsIn(const World& world, std::span<const Scatter> scatters, int number, const Key& key,
                                  const std::function<const Block&(int x, int z)>& blockAt);

// `detail` is Options::detail. Parts that are not seen from as far as `nearest` are left out.
void plant(const Planting& planting, MeshBuilder& out, double detail, double nearest);
// Adds the corners of the triangles that stop things: of a tree's trunk, or of all of anything else.
void addSolid(Planting planting, std::vector<Vec3>& corners);

}  // namespace corsac::terrain
