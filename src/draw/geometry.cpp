#include "draw/geometry.hpp"

#include "base/fail.hpp"
#include "draw/limits.hpp"
#include "draw/numbers.hpp"

#include <algorithm>
#include <cstring>

namespace corsac::draw {

namespace {

using Floats = float __attribute__((vector_size(16)));
using Ints = int __attribute__((vector_size(16)));

constexpr int maxTile = 126;

template <class Vector>
Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

Floats lower(Floats a, Floats b) { return a < b ? a : b; }
Floats higher(Floats a, Floats b) { return a > b ? a : b; }

// The range of each of a vertex's first eight numbers.
struct Ranges {
    std::array<Floats, 2> low{}, high{};
};

[[noreturn]] void failOnVertex(const char* call, std::span<const float> vertices, std::size_t stride) {
    constexpr std::array names{"x", "y", "z", "nx", "ny", "nz", "u", "v", "tile"};
    const auto at = std::ranges::find_if_not(vertices, [](float value) { return usable(value); }) - vertices.begin();
    const std::string value = std::isnan(vertices[at]) ? "NaN" : fmt::format("{:g}", vertices[at]);
    fail("{}: {} of vertex {} (counting from 0) is {}; pass finite numbers within ±{:g}", call, names[at % stride],
         at / stride, value, maxMagnitude);
}

Ranges measure(const char* call, std::span<const float> vertices, std::size_t stride) {
    if (vertices.empty()) return {};
    Floats low0 = load<Floats>(vertices.data()), low1 = load<Floats>(&vertices[4]), high0 = low0, high1 = low1;
    Ints nan{};
    for (std::size_t at = 0; at < vertices.size(); at += stride) {
        const auto a = load<Floats>(&vertices[at]), b = load<Floats>(&vertices[at + 4]);
        low0 = lower(low0, a), high0 = higher(high0, a), low1 = lower(low1, b), high1 = higher(high1, b);
        const Floats sum = a + b;
        nan |= sum != sum;  // NOLINT(misc-redundant-expression)
    }
    const Floats largest = higher(higher(high0, -low0), higher(high1, -low1));
    for (int lane = 0; lane < 4; ++lane)
        if (nan[lane] || !usable(largest[lane])) failOnVertex(call, vertices, stride);
    return {{low0, low1}, {high0, high1}};
}

std::uint64_t tileMaskOf(const char* call, std::span<const float> vertices) {
    std::uint64_t mask = 0;
    for (std::size_t at = 8; at < vertices.size(); at += 9) {
        const float tile = vertices[at];
        if (!usable(tile)) failOnVertex(call, vertices, 9);
        if (tile >= 0) mask |= std::uint64_t{1} << static_cast<int>(std::min<float>(tile, maxTile)) / 3;
    }
    return mask;
}

void checkIndices(const char* call, std::span<const uint> indices, std::size_t vertexCount) {
    if (indices.size() % 3) fail("{}: there are {} indices; pass three for each triangle", call, indices.size());
    // A lane's sign bit is set by an index that is negative or past the last vertex.
    const int last = static_cast<int>(vertexCount) - 1;
    using Uints = uint __attribute__((vector_size(16)));
    Uints signs{};
    std::size_t at = 0;
    for (; at + 4 <= indices.size(); at += 4) {
        const auto four = load<Uints>(&indices[at]);
        signs |= four | (static_cast<uint>(last) - four);
    }
    if ((signs[0] | signs[1] | signs[2] | signs[3]) >> 31) at = 0;
    for (; at < indices.size(); ++at)
        if (indices[at] >= vertexCount)
            fail("{}: index {} (entry {}, counting from 0) is not one of the mesh's {} vertices; indices count from 0",
                 call, static_cast<int>(indices[at]), at, vertexCount);
}

// A vector keeps its room for the next update, unless that has become far too much.
template <class T>
void refill(std::vector<T>& vector, std::span<const T> items) {
    const bool overlaps =
        !items.empty() && items.data() >= vector.data() && items.data() < vector.data() + vector.size();
    if (overlaps || vector.capacity() > 2 * items.size())
        vector = std::vector<T>(items.begin(), items.end());
    else
        vector.assign(items.begin(), items.end());
}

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
        geometry = std::move(copy);
    }
    ++geometry->version;
    return *geometry;
}

void MeshState::set(const char* call, std::span<const float> vertices, std::span<const uint> indices, int stride) {
    live(call);
    if (stride != 8 && stride != 9) fail("{}: stride is {}; pass 8, or 9 for vertices with a tile", call, stride);
    if (vertices.size() % stride)
        failAsLupa(fmt::format("mesh vertices must be {} floats each; got {}", stride, vertices.size()),
                   "a vertex is x, y, z, nx, ny, nz, u, v, and at stride 9 a tile; pass the stride on every update");
    const std::size_t count = vertices.size() / stride;
    if (count > maxMeshVertices || indices.size() > maxMeshIndices)
        fail("{}: {} vertices and {} indices are over the limits of {} and {}; split the mesh", call, count,
             indices.size(), maxMeshVertices, maxMeshIndices);
    const auto [low, high] = measure(call, vertices, stride);
    const std::uint64_t tileMask = stride == 9 ? tileMaskOf(call, vertices) : 0;
    // With no vertices the mesh is empty, whatever its indices say.
    if (count) checkIndices(call, indices, count);

    Geometry& next = edit(false);
    // An empty mesh is never drawn, so no frame would come to resize its room.
    if (count == 0 || indices.empty()) next.residences.clear();
    refill(next.vertices, vertices);
    refill(next.indices, indices);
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
    next.uses = tileMask ? useTiles | useTexture : 0;
}

void MeshState::setColors(const char* call, std::span<const std::uint8_t> rgba) {
    if (!rgba.empty() && rgba.size() != std::size_t{4} * live(call).givenVertexCount())
        fail("{}: there are {} channels for {} vertices; pass r, g, b and a for each", call, rgba.size(),
             geometry->givenVertexCount());
    live(call);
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
        const Ints position = rounded((load<Floats>(vertex) - offset) * perStep);
        const Ints uv = rounded((load<Floats>(vertex + 4) - uvOffset) * perUvStep);
        const auto normal = load<Floats>(vertex + 3) * Floats{1, 1, 1, 0};
        const Floats squares = normal * normal;
        const Ints bytes = rounded(normal * (127 / std::sqrt(squares[0] + squares[1] + squares[2] + 1e-30F)));
        const int tile = stride == 9 && vertex[8] >= 0 ? static_cast<int>(std::min<float>(vertex[8], maxTile)) : -1;
        const auto pair = [](int low, int high) {
            return (static_cast<uint>(low) & 0xffff) | static_cast<uint>(high) << 16;
        };
        const std::array<uint, 4> words{pair(position[0], position[1]), pair(position[2], tile),
                                        pair((bytes[0] & 255) | (bytes[1] & 255) << 8, bytes[2] & 255),
                                        pair(uv[2], uv[3])};
        std::memcpy(&out[i], words.data(), sizeof words);
    }
}

}  // namespace corsac::draw
