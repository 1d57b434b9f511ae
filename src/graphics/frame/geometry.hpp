#pragma once

#include "frame/fringes.hpp"
#include "frame/image.hpp"

#include <span>
#include <vector>

namespace corsac::draw {

struct VertexFormat;

// The four joints that move a vertex. The weights are shares of 65535.
struct SkinVertex {
    std::array<std::uint16_t, 4> joints, weights;
};

struct Bounds {
    std::array<float, 3> center{}, extent{};  // the extent is half the size

    bool isFlat() const { return std::min({extent[0], extent[1], extent[2]}) == 0; }
};

// A geometry's room in one renderer's arena, which the renderer defines. Dropping it frees the room.
struct GpuAllocation {
    virtual ~GpuAllocation() = default;
    Stamp arena = 0;
};

// The end of a geometry's vertices and indices; see fringes.hpp.
struct FringeRange {
    std::vector<FringeVertex> vertices;
    std::vector<uint> sources;  // as in Fringes; none if they were marked
    uint indexCount = 0;
    float perDistance = 0;  // 1 over the distance at which they have shrunk away
    Bounds faceBounds;
};

// What a copy of a geometry starts with.
struct GeometryContents {
    std::vector<float> vertices;
    std::vector<uint> indices;
    std::vector<uint> colors;                         // one a vertex, or none
    std::vector<SkinVertex> skin;                     // likewise
    std::vector<uint> tangents;                       // likewise; shaders/mesh_extras.glsl has the encoding
    std::vector<std::array<float, 2>> secondUvs;      // likewise
    std::shared_ptr<const std::vector<uint>> morphs;  // as shaders/morphs.glsl reads them, or null
    uint stride = 8, vertexCount = 0;
    uint jointCount = 0;  // one more than the highest joint in `skin`

    Bounds bounds;
    std::array<float, 2> uvMin{}, uvMax{};
    bool uvOutside = false;      // some uv is outside 0..1
    std::uint64_t tileMask = 0;  // the layers that its tiles name
    uint uses = 0;               // what a batch needs in order to draw it
    bool closed = false;         // a solid, wound outwards, whose back faces show only from inside
    bool oneSided = false;       // its faces are not drawn from behind, unless the game chooses which to cull
    bool isOutline = false;      // it is one-sided and inside out, and light passes its faces from behind as sight does
    bool wide = false;           // a PackedVertex would visibly distort it
    FringeRange fringes;
};

// Checked triangles. One that a frame holds never changes.
struct Geometry : GeometryContents {
    const VertexFormat* format = nullptr;  // null if the GPU holds each vertex as a PackedVertex or a WideVertex
    std::vector<std::byte> packed;         // in the place of `vertices`, if its maker has them as the GPU does
    Stamp version = 1;

    uint faceVertexCount() const { return vertexCount - fringes.vertices.size(); }
    uint faceIndexCount() const { return indices.size() - fringes.indexCount; }
    // Those that colours and skin are given for: all but the fringe vertices that copy another.
    uint givenVertexCount() const { return vertexCount - fringes.sources.size(); }
    // Fits the colours, skin, tangents and second uvs to the vertices.
    void copyToFringes();

    mutable std::vector<std::unique_ptr<GpuAllocation>> allocations;
    mutable Stamp usedIn = 0;
    mutable uint lastPart = 0;  // in that frame
};

// What a corsac::Mesh refers to. Each change is checked first, and leaves the mesh as it was if it throws.
struct MeshState {
    std::shared_ptr<Geometry> geometry = std::make_shared<Geometry>();  // null once released

    const Geometry& live(const char* call) const {
        if (!geometry) failReleased(call);
        return *geometry;
    }
    void set(const char* call, std::span<const float> vertices, std::span<const uint> indices, int stride);
    void setColors(const char* call, std::span<const std::uint8_t> rgba);
    void setSkin(const char* call, std::span<const SkinVertex> skin);
    // These take four finite numbers for each vertex, and two; or none.
    void setTangents(const char* call, std::span<const float> tangents);
    void setSecondUvs(const char* call, std::span<const float> uvs);
    void setMorphs(std::shared_ptr<const std::vector<uint>> words) { edit(true).morphs = std::move(words); }
    void setOneSided() { edit(true).oneSided = true; }
    void setOutline() { edit(true).isOutline = true; }
    void setFringes(const char* call, const FringeOptions& options);
    // Says that the last of the vertices and indices are fringes, which shrink to nothing at `distance`.
    void markFringes(const char* call, std::span<const FringeVertex> vertices, uint indexCount,
                     std::optional<double> distance);
    void clearFringes(const char* call);

private:
    [[noreturn]] static void failReleased(const char* call);
    Geometry& edit(bool keepContents);
};

// How a packed vertex's integers become coordinates. Steps are powers of two, so that meshes on a common grid meet
// with no cracks.
struct Packing {
    std::array<float, 3> offset;
    float step;
    std::array<float, 2> uvOffset, uvStep;
};

}  // namespace corsac::draw
