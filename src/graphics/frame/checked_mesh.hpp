#pragma once

#include "frame/lanes.hpp"
#include "frame/records.hpp"

#include <span>
#include <vector>

namespace corsac::draw {

struct VertexFormat;

inline constexpr int maxTile = 126;

// What a mesh's vertices hold.
struct VertexSummary {
    std::array<Floats, 2> low{}, high{};  // of each of a vertex's first eight numbers
    std::uint64_t tileMask = 0;           // the layers that its tiles name
    bool translucent = false;             // some have a colour that is not opaque
};

// A checked copy of a game's vertices and indices.
struct CheckedMesh {
    std::vector<float> vertices;
    std::vector<uint> indices;

    // Copies, checks and measures in one pass, since a mesher's output is rarely in the cache. The vectors' room is
    // used again. Throws for a number that is not usable, or an index that names no vertex.
    VertexSummary take(const char* call, std::span<const float> fromVertices, std::span<const uint> fromIndices,
                       std::size_t stride);
    // The same for vertices of a format of their own. The summary has their positions and uvs in the usual places.
    VertexSummary take(const char* call, std::span<const float> fromVertices, std::span<const uint> fromIndices,
                       const VertexFormat& format);

private:
    void checkIndices(const char* call, bool indexed, std::size_t vertexCount) const;
};

}  // namespace corsac::draw
