#include "frame/geometry.hpp"

#include "base/fail.hpp"
#include "frame/checked_mesh.hpp"
#include "frame/limits.hpp"
#include "frame/numbers.hpp"
#include "frame/packed_vertex.hpp"
#include "frame/vertex_format.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace corsac::draw {

namespace {

// The copy that a mesh had before its update is the room for the next update, up to this size.
constexpr std::size_t maxSpareFloats = 1 << 20;

void requireForEach(const char* call, const Geometry& geometry, std::size_t given, std::size_t each, const char* what) {
    if (given != 0 && given != each * geometry.givenVertexCount())
        fail("{}: the {} are {} numbers for {} vertices; pass {} for each", call, what, given,
             geometry.givenVertexCount(), each);
}

}  // namespace

void MeshState::failReleased(const char* call) {
    fail("{}: the mesh was released; make it again, or release it later", call);
}

Geometry& MeshState::edit(bool keepContents) {
    if (geometry.use_count() > 1) {
        const Geometry& old = *geometry;
        auto copy = std::make_shared<Geometry>();
        if (keepContents) static_cast<GeometryContents&>(*copy) = old;
        copy->format = old.format;
        geometry = std::move(copy);
    }
    ++geometry->version;
    return *geometry;
}

void MeshState::set(const char* call, std::span<const float> vertices, std::span<const uint> indices, int stride) {
    const VertexFormat* format = live(call).format;
    if (format)
        stride = int(format->numbers);
    else if (stride != 8 && stride != 9)
        fail("{}: stride is {}; pass 8, or 9 for vertices with a tile", call, stride);
    if (vertices.size() % stride)
        fail("{}: {} numbers are not whole vertices; pass {} for each, or another {}", call, vertices.size(), stride,
             format ? "format" : "stride");
    const std::size_t count = vertices.size() / stride;
    if (count > maxMeshVertices || indices.size() > maxMeshIndices)
        fail("{}: {} vertices and {} indices are over the limits of {} and {}; split the mesh", call, count,
             indices.size(), maxMeshVertices, maxMeshIndices);
    static thread_local CheckedMesh spare;
    const auto [low, high, tileMask, translucent] =
        format ? spare.take(call, vertices, indices, *format) : spare.take(call, vertices, indices, stride);

    // A mesh that only moves its vertices does so in every frame, and its details stay about as fine.
    const bool sameShape =
        !geometry->wide && geometry->vertexCount == count && geometry->indices.size() == indices.size();
    const float oldExtent = std::ranges::max(geometry->bounds.extent);
    Geometry& next = edit(false);
    // An empty mesh is never drawn, so no frame would come to resize its room.
    if (count == 0 || indices.empty()) next.allocations.clear();
    next.vertices.swap(spare.vertices);
    next.indices.swap(spare.indices);
    next.colors = {};
    next.skin = {};
    next.morphs.reset();
    next.tangents = {};
    next.secondUvs = {};
    next.fringes = {};
    next.stride = stride;
    next.vertexCount = count;
    next.jointCount = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float center = next.bounds.center[axis] = (low[0][axis] + high[0][axis]) / 2;
        next.bounds.extent[axis] = std::max(high[0][axis] - center, center - low[0][axis]);
    }
    next.uvMin = {low[1][2], low[1][3]};
    next.uvMax = {high[1][2], high[1][3]};
    constexpr float slack = 1e-4F;
    next.uvOutside = std::min(low[1][2], low[1][3]) < -slack || std::max(high[1][2], high[1][3]) > 1 + slack;
    next.tileMask = tileMask;
    next.closed = next.oneSided = next.isOutline = false;
    const bool checksEdges = !sameShape || std::ilogb(std::ranges::max(next.bounds.extent)) > std::ilogb(oldExtent);
    next.wide = !format && needsWideVertices(next, vertices, checksEdges ? indices : std::span<const uint>());
    next.uses = (tileMask ? useTiles | useTexture : 0) | (translucent ? useBlending : 0);
    if (spare.vertices.size() + spare.indices.size() > maxSpareFloats) spare = {};
}

void MeshState::setColors(const char* call, std::span<const std::uint8_t> rgba) {
    if (!rgba.empty() && rgba.size() != std::size_t{4} * live(call).givenVertexCount())
        fail("{}: there are {} channels for {} vertices; pass r, g, b and a for each", call, rgba.size(),
             geometry->givenVertexCount());
    if (live(call).format && geometry->format->given >> colorAttribute & 1)
        fail("{}: the mesh's format has the attribute 'color'; pass the colours with its vertices", call);
    Geometry& next = edit(true);
    next.colors.resize(rgba.size() / 4);
    next.uses &= ~(useColors | useBlending);
    if (rgba.empty()) return;
    std::memcpy(next.colors.data(), rgba.data(), rgba.size());
    next.copyToFringes();
    next.uses |= useColors | (std::ranges::all_of(next.colors, isOpaque) ? 0 : useBlending);
}

void MeshState::setSkin(const char* call, std::span<const SkinVertex> skin) {
    if (skin.size() != live(call).givenVertexCount())
        fail("{}: there are {} sets of joints for {} vertices; give one for each", call, skin.size(),
             geometry->givenVertexCount());
    Geometry& next = edit(true);
    next.skin.assign(skin.begin(), skin.end());
    next.copyToFringes();
    next.jointCount = 0;
    for (const SkinVertex& vertex : skin)
        next.jointCount = std::max(next.jointCount, std::ranges::max(vertex.joints) + 1U);
}

void MeshState::setTangents(const char* call, std::span<const float> tangents) {
    requireForEach(call, live(call), tangents.size(), 4, "tangents");
    Geometry& next = edit(true);
    next.tangents.resize(tangents.size() / 4);
    for (std::size_t i = 0; i < next.tangents.size(); ++i)
        next.tangents[i] = packTangent(load<Floats>(&tangents[4 * i]));
    next.copyToFringes();
}

void MeshState::setSecondUvs(const char* call, std::span<const float> uvs) {
    requireForEach(call, live(call), uvs.size(), 2, "second uvs");
    Geometry& next = edit(true);
    next.secondUvs.resize(uvs.size() / 2);
    for (std::size_t i = 0; i < next.secondUvs.size(); ++i) next.secondUvs[i] = {uvs[2 * i], uvs[2 * i + 1]};
    next.copyToFringes();
}

}  // namespace corsac::draw
