#pragma once

#include "base/fail.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

// A MagicaVoxel file in its own axes, where z is up.
struct VoxFile {
    using Cell = std::array<int, 3>;

    struct Voxel {
        std::uint8_t x, y, z, color;
    };
    struct Model {
        Cell size{};
        std::vector<Voxel> voxels;
    };
    // Turns by right angles, and may mirror.
    struct Transform {
        std::array<Cell, 3> rows{Cell{1, 0, 0}, Cell{0, 1, 0}, Cell{0, 0, 1}};
        Cell offset{};

        Cell turn(const Cell& v) const;
    };
    // Its transform is about the corner `size / 2` of the model, rounded down.
    struct Instance {
        int model = 0;
        Transform transform;
        std::string name, layer;
        bool hidden = false;
    };

    std::vector<Model> models;
    std::vector<Instance> instances;
    std::array<std::array<std::uint8_t, 3>, 256> palette{};  // by a voxel's colour
    std::array<bool, 256> emits{};
};

inline constexpr int maxVoxSide = 256;
inline constexpr std::size_t maxVoxInstances = 65536;

// Of an animation, gives the first frame. A part that is missing or out of place is left out, and `report` is told once
// of each kind of such fault. Warnings and errors start with `name`. Safe on any thread.
VoxFile parseVox(std::string_view bytes, const std::string& name,
                 const std::function<void(const std::string&)>& report = warn);

}  // namespace corsac::formats
