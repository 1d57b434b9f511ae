#pragma once

// Sorts lights into the tiles of a view, and edges into the sectors of each light, for shaders/light.comp.

#include "frame/transforms.hpp"
#include "lights2d/walls.hpp"

#include <array>
#include <functional>

namespace corsac::lights2d {

using draw::uint;
#include "lights2d/shaders/layout.inc"

struct Light {
    Vec2 position;
    double radius = 0, size = 0, depth = 0;
    Color color;  // linear, times its intensity
    bool hasShadows = true;
    Vec2 direction;
    double outerCosine = -3, innerCosine = -2;  // of a cone
};

struct Plan {
    struct PackedLight {
        std::array<float, 2> position;
        float radius, size;
        std::array<float, 3> color;
        float depth;
        std::array<float, 2> direction;
        float outerCosine, innerCosine;
        uint firstSector = UINT32_MAX;       // or none, if nothing shades it
        uint firstEntry = 0, firstEdge = 0;  // from which its sectors and their entries count
        uint unused = 0;
    };
    struct Entry {
        uint edge;
        float distance;  // from the light, which orders the entries of a sector
    };
    struct Push {
        std::array<float, 2> across, down, corner;
        std::array<uint, 2> size;
        std::array<float, 3> ambient;
        uint tilesAcross;
    };

    Push push{};
    std::vector<PackedLight> lights;
    std::vector<std::array<float, 4>> edges;  // each counts from its light
    std::vector<uint> tiles;                  // where each one's list starts, an end, and then the lists of lights
    std::vector<uint> sectors;                // likewise where each light's lists of `entries` start, and an end
    std::vector<Entry> entries;
};

// `findEdges` appends those that may shade a light, on any thread. Throws if the GPU would have too much to do.
Plan planLights(std::span<const Light> lights, const std::function<void(const Light&, std::vector<Edge>&)>& findEdges,
                const draw::Affine2& fromTexels, Size size, const Color& ambient);

}  // namespace corsac::lights2d
