#pragma once

// Small worlds for the terrain's tests, and the triangles of their meshes.

#include "terrain/mesher.hpp"
#include "terrain/queries.hpp"

#include <corsac/random.hpp>

namespace corsac::terrain {

// Bare land at one height, with no sea.
inline Options flatOptions(double height = 0) {
    return {.generator =
                [=](int, int) {
                    return Sample{height, "rock"};
                },
            .water = std::nullopt,
            .objects = std::vector<Object>{},
            .workers = 1};
}

// Slabs that slope every way. Their heights come from few values, so that many touch, coincide or thin to nothing.
inline Block randomBlock(math::Random& random, int grain) {
    Block block(random.integer(0, 3));
    for (int corner = 0; corner < 4; ++corner) {
        std::vector<std::int16_t> heights;
        for (std::size_t i = 0; i < 2 * block.size(); ++i)
            heights.push_back(static_cast<std::int16_t>(grain * random.integer(-96 / grain, 96 / grain)));
        std::ranges::sort(heights);
        for (std::size_t i = 0; i < block.size(); ++i)
            block[i].bottom[corner] = heights[2 * i], block[i].top[corner] = heights[2 * i + 1];
    }
    for (Slab& slab : block) slab.material = random.integer(0, 2);
    tidy(block);
    return block;
}

// Fills the blocks from 0 to `side` with random ones.
inline void scramble(World& world, int side, std::int64_t seed, int grain) {
    math::Random random(seed);
    for (int z = 0; z < side; ++z)
        for (int x = 0; x < side; ++x) world.set(x, z, randomBlock(random, grain));
}

// The one that the index at that place names.
inline Vertex vertexAt(const GroupMesh& mesh, std::uint32_t at) {
    Vertex vertex{};
    std::memcpy(&vertex, &mesh.geometry->packed.at(mesh.geometry->indices[at] * sizeof vertex), sizeof vertex);
    return vertex;
}

using Triangle = std::array<Point, 3>;

// In steps from the world's origin.
inline void addTriangles(const GroupMesh& mesh, const Key& key, int section, std::vector<Triangle>& triangles) {
    for (std::uint32_t at = mesh.starts[section]; at < mesh.starts[section + 1]; at += 3) {
        Triangle& triangle = triangles.emplace_back();
        for (int i = 0; i < 3; ++i) {
            const auto [x, y, z] = vertexAt(mesh, at + i).position;
            triangle[i] = {x + key.x * key.side() * stepsPerBlock, y, z + key.z * key.side() * stepsPerBlock};
        }
    }
}

// The walls and floors of a square of groups from `first`.
inline std::vector<Triangle> surfaceOf(const World& world, const Style& style, Key first, int groups) {
    std::vector<Triangle> triangles;
    for (int z = 0; z < groups; ++z)
        for (int x = 0; x < groups; ++x) {
            const Key key{first.x + x, first.z + z, first.level};
            const GroupMesh mesh = meshGroup(world, style, world.wrapped(key));
            for (const int section : {Walls, Floors}) addTriangles(mesh, key, section, triangles);
        }
    return triangles;
}

struct Crossed {
    double distance = INFINITY;
    Vec3 normal;  // by the triangle's winding
};

// The nearest triangle along a ray, from either side, by trying them all (Möller and Trumbore).
inline Crossed firstCrossed(std::span<const Triangle> triangles, const Vec3& origin, const Vec3& direction) {
    Crossed first;
    for (const Triangle& triangle : triangles) {
        const Vec3 a = triangle[0].inBlocks(), ab = triangle[1].inBlocks() - a, ac = triangle[2].inBlocks() - a;
        const Vec3 p = math::cross(direction, ac);
        const double determinant = math::dot(ab, p), u = math::dot(origin - a, p) / determinant;
        if (!(u >= 0 && u <= 1)) continue;
        const Vec3 q = math::cross(origin - a, ab);
        const double v = math::dot(direction, q) / determinant, distance = math::dot(ac, q) / determinant;
        if (v >= 0 && u + v <= 1 && distance >= 0 && distance < first.distance)
            first = {distance, math::normalized(math::cross(ab, ac))};
    }
    return first;
}

}  // namespace corsac::terrain
