#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

// `Lupa` skips indented lines, takes absent coordinates as 0, and allows a file with no faces. `Tolerant` is as
// `Full`, but does without normals and texture coordinates that are not there or not numbers, with a warning.
enum class ObjDialect : std::uint8_t { Full, Tolerant, Lupa };

// What an OBJ file says, before it is cut into triangles. Every index in it is in range.
struct ObjFile {
    using Triple = std::array<double, 3>;
    static constexpr int none = -1;
    static constexpr std::size_t maxMaterials = 65536, maxLibraries = 1024;

    struct Corner {
        int position = none, uv = none, normal = none;
        friend bool operator==(const Corner&, const Corner&) = default;
    };
    struct Face {
        std::size_t first = 0, count = 0;  // in `corners`; at least three
        int material = 0;                  // in `materials`
        int smoothingGroup = 0;            // 0 is flat
        bool afterNormals = false;         // a `vn` came before it
    };

    std::span<const Corner> cornersOf(const Face& face) const { return {&corners[face.first], face.count}; }

    std::vector<Triple> positions, normals;
    std::vector<std::array<double, 2>> uvs;
    std::vector<std::array<std::uint8_t, 4>> colors;  // one for each position, or none
    std::vector<Corner> corners;
    std::vector<Face> faces;
    std::vector<std::string> materials = {""};
    std::vector<std::string> libraries;  // the rest of each different `mtllib` line
    std::vector<std::string> warnings;
};

ObjFile readObjFile(std::string_view text, const std::string& name, ObjDialect dialect);

}  // namespace corsac::formats
