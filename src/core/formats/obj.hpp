#pragma once

#include <array>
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
    bool oneSided = false;             // faces lie back to back in it, so each must be drawn only from its front
};
using ObjMesh = BasicObjMesh<float>;

// All of a file's faces as one mesh, with vertices in order of first use and v as written. Corners that name a normal
// merge; each other corner is a vertex of its own with its face's normal. If some faces lie back to back, the others
// are given backs too, after all the faces. Errors start with `name` and the line.
ObjMesh parseObjMesh(std::string_view text, const std::string& name);

// What `obj.parse` gives. Doubles, so that Lua gets the very numbers that the text spells.
BasicObjMesh<double> parseLupaObj(std::string_view text);

// For each of the file's materials, a mesh of its plain faces and one of those that have a twin. They have unit normals
// that obey smoothing groups.
std::vector<std::array<ObjMesh, 2>> objMeshesByMaterial(const ObjFile& file);

}  // namespace corsac::formats
