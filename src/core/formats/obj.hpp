#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

struct ObjFile;

template <class Number>
struct BasicObjMesh {
    std::vector<Number> vertices;  // x, y, z, nx, ny, nz, u, v
    std::vector<std::uint32_t> indices;
    std::vector<std::uint8_t> colors;  // RGBA for each vertex, or empty
};
using ObjMesh = BasicObjMesh<float>;

// All of a file's faces as one mesh, with vertices in order of first use and v as written. Corners that name a normal
// merge; each other corner is a vertex of its own with its face's normal. Errors start with `name` and the line.
ObjMesh parseObjMesh(std::string_view text, const std::string& name);

// What `obj.parse` gives. Doubles, so that Lua gets the very numbers that the text spells.
BasicObjMesh<double> parseLupaObj(std::string_view text);

// One mesh for each of the file's materials, with unit normals that obey smoothing groups.
std::vector<ObjMesh> objMeshesByMaterial(const ObjFile& file);

}  // namespace corsac::formats
