#include "frame/geometry.hpp"

#include "base/fail.hpp"
#include "frame/checked_mesh.hpp"
#include "frame/limits.hpp"
#include "frame/numbers.hpp"
#include "frame/vertex_format.hpp"

#include <algorithm>
#include <cstring>

namespace corsac::draw {

namespace {

// The copy that a mesh had before its update is the room for the next update, up to this size.
constexpr std::size_t maxSpareFloats = 1 << 20;

// The smallest power of two of which 32766 reach `extent`. One more is left for rounding the centre.
float stepFor(float extent) {
    int exponent = 0;
    std::frexp(std::max(extent / 32766, 1e-30F), &exponent);
    return std::ldexp(1.0F, exponent);
}

// Rounds to the nearest whole number, for magnitudes below 2^22.
Ints rounded(Floats values) {
    constexpr float shift = 12582912;  // 1.5 * 2^23 leaves the number in the lowest bits
    return __builtin_bit_cast(Ints, values + shift) - __builtin_bit_cast(int, shift);
}

}  // namespace

void MeshState::failReleased(const char* call) {
    fail("{}: the mesh was released; make it again, or release it later", call);
}

Geometry& MeshState::edit(bool keepContents) {
    if (geometry.use_count() > 1) {
        const Geometry& old = *geometry;
        auto copy = std::make_shared<Geometry>();
        if (keepContents)
            *copy = {old.vertices,    old.indices,    old.colors, old.skin,   old.stride,
                     old.vertexCount, old.jointCount, old.bounds, old.uvMin,  old.uvMax,
                     old.uvOutside,   old.tileMask,   old.uses,   old.closed, old.fringes};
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

    Geometry& next = edit(false);
    // An empty mesh is never drawn, so no frame would come to resize its room.
    if (count == 0 || indices.empty()) next.allocations.clear();
    next.vertices.swap(spare.vertices);
    next.indices.swap(spare.indices);
    if (spare.vertices.size() + spare.indices.size() > maxSpareFloats) spare = {};
    next.colors = {};
    next.skin = {};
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
    next.closed = false;
    next.uses = (tileMask ? useTiles | useTexture : 0) | (translucent ? useBlending : 0);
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

Packing packingOf(const Geometry& geometry) {
    const auto snapped = [](double value, double step) { return static_cast<float>(std::round(value / step) * step); };
    Packing packing{.step = stepFor(std::ranges::max(geometry.bounds.extent))};
    for (int axis = 0; axis < 3; ++axis) packing.offset[axis] = snapped(geometry.bounds.center[axis], packing.step);
    for (int axis = 0; axis < 2; ++axis) {
        const float low = geometry.uvMin[axis], high = geometry.uvMax[axis], center = (low + high) / 2;
        packing.uvStep[axis] = stepFor(std::max(high - center, center - low));
        packing.uvOffset[axis] = snapped(center, packing.uvStep[axis]);
    }
    return packing;
}

void packVertices(const Geometry& geometry, const Packing& packing, PackedVertex* out) {
    const Floats offset{packing.offset[0], packing.offset[1], packing.offset[2], 0};
    const Floats perStep{1 / packing.step, 1 / packing.step, 1 / packing.step, 0};
    const Floats uvOffset{0, 0, packing.uvOffset[0], packing.uvOffset[1]};
    const Floats perUvStep{0, 0, 1 / packing.uvStep[0], 1 / packing.uvStep[1]};
    const float* vertex = geometry.vertices.data();
    const uint stride = geometry.stride, count = geometry.vertexCount;
    for (uint i = 0; i < count; ++i, vertex += stride) {
        prefetch(vertex, 4096);
        const float tile = stride == 9 && vertex[8] >= 0 ? std::min<float>(vertex[8], maxTile) : -1;
        const Ints position =
            rounded((load<Floats>(vertex) - offset) * perStep) | (static_cast<int>(tile) & Ints{0, 0, 0, -1});
        const Ints uv = rounded((load<Floats>(vertex + 4) - uvOffset) * perUvStep);
        const auto normal = load<Floats>(vertex + 3) * Floats{1, 1, 1, 0};
        const Floats squares = normal * normal;
        const float squared = squares[0] + squares[1] + squares[2];
        const Ints bytes = rounded(normal * (std::fabs(squared - 1) < 1e-4F ? 127 : 127 / std::sqrt(squared + 1e-30F)));
        const Ints words = shortsOf(position, uv) | Ints{0, 0, static_cast<int>(bytesOf(bytes & 255)), 0};
        std::memcpy(&out[i], &words, sizeof words);
    }
}

}  // namespace corsac::draw
