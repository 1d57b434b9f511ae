#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace corsac::obj {

/// What a Mesh is made from: `x, y, z, nx, ny, nz, u, v` for each vertex, and three indices for each triangle.
struct Geometry {
    std::vector<float> vertices;
    std::vector<std::uint32_t> indices;
};

/// Reads Wavefront OBJ text as lupa does: unindented `v`, `vt`, `vn` and `f` lines, with each face cut into a fan.
/// Assets::obj also handles concave faces.
Geometry parse(std::string_view text);

}  // namespace corsac::obj
