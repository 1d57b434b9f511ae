#pragma once

#include "terrain/group_mesh.hpp"
#include "terrain/scatter.hpp"

namespace corsac::terrain {

// What does not change from one group to the next.
struct Style {
    Style(const Options& options, const World& world);

    double detail;
    Field patches;
    std::vector<Scatter> scatters;

    // The least distance at which a group of that level is drawn.
    double nearest(int level) const { return level ? detail * (1 << (level - 1)) : 0; }
    double grassReach() const { return 0.6 * detail; }
};

// What the parts of the mesher share while they make one group.
struct Meshing {
    const World& world;
    const Style& style;
    Patch patch;
    MeshBuilder out;

    // Of a top, at a place in blocks from the group's corner.
    Vec3 colorAt(const Paint& paint, double x, double z) const;
    Dice diceAt(int x, int z, int purpose) const;
};

void addWalls(Meshing& meshing);
void addFloors(Meshing& meshing);
void addWater(Meshing& meshing);
void addObjects(Meshing& meshing);
// Fringes and grass for one half of the top of a slab of block x, z.
void addTrimmings(Meshing& meshing, int x, int z, std::size_t slab, const Half& half);

// Safe on any thread.
GroupMesh meshGroup(const World& world, const Style& style, const Key& key);

}  // namespace corsac::terrain
