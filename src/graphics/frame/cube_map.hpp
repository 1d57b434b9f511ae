#pragma once

#include "frame/image.hpp"

#include <corsac/light_map.hpp>

namespace corsac::draw {

inline constexpr int maxCubeMapSize = 256;

// What a corsac::LightMap refers to. The faces and their texels are in Vulkan's order.
struct CubeMap {
    int size = 1;
    bool banded = true;
    std::vector<std::array<float, 3>> texels;
    Stamp id = newStamp();
};

// `place` starts any error.
std::shared_ptr<const CubeMap> cubeMapOf(const char* place, const Pixels& faces, const LightMapOptions& options);

}  // namespace corsac::draw
