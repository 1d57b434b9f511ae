#include "frame/packed_vertex.hpp"

#include "frame/checked_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace corsac::draw {

namespace {

// One step is left over for rounding the centre.
constexpr float narrowSteps = 32766;
// shaders/mesh_inputs.glsl knows a WideVertex by this being added to its tile.
constexpr int wideMark = 1 << 16;

// How far packing may move a position: half a millimetre, where a unit is a metre. That keeps decals off their walls.
constexpr float positionTolerance = 1.0F / 2048;
// Likewise a uv: a quarter of a texel, in a texture of 4096.
constexpr float uvTolerance = 1.0F / 16384;
// By what share of its length packing may change an edge, whatever the units.
constexpr float edgeTolerance = 1.0F / 16;
// An edge shorter than this share of a step is only the noise of floats, as between the vertices at a sphere's pole.
constexpr float noiseSteps = 1.0F / 64;

// The smallest power of two of which the steps reach `extent`.
float stepFor(float extent) {
    int exponent = 0;
    std::frexp(std::max(extent / narrowSteps, 1e-30F), &exponent);
    return std::ldexp(1.0F, exponent);
}

Packing packingOf(const Geometry& geometry, bool wide) {
    // Floats are finest near zero, so a wide vertex counts from there, unless the whole mesh lies to one side.
    const auto offsetOf = [wide](float center, float extent, double step) {
        if (wide) return std::fabs(center) < 2 * extent ? 0 : center;
        return static_cast<float>(std::round(center / step) * step);
    };
    const float extent = std::ranges::max(geometry.bounds.extent);
    Packing packing{.step = wide ? 1 : stepFor(extent)};
    for (int axis = 0; axis < 3; ++axis)
        packing.offset[axis] = offsetOf(geometry.bounds.center[axis], extent, packing.step);
    for (int axis = 0; axis < 2; ++axis) {
        const float low = geometry.uvMin[axis], high = geometry.uvMax[axis], center = (low + high) / 2;
        const float reach = std::max(high - center, center - low);
        packing.uvStep[axis] = wide ? 1 : stepFor(reach);
        packing.uvOffset[axis] = offsetOf(center, reach, packing.uvStep[axis]);
    }
    return packing;
}

// Adding this to a number whose magnitude is below 2^22 leaves it, rounded, in the lowest bits.
constexpr float roundingShift = 12582912;  // 1.5 * 2^23

Ints rounded(Floats values) {
    return __builtin_bit_cast(Ints, values + roundingShift) - __builtin_bit_cast(int, roundingShift);
}

Floats roundingOf(Floats values) { return __builtin_convertvector(rounded(values), Floats) - values; }

float largestOf(Floats lanes) { return std::max({lanes[0], lanes[1], lanes[2], lanes[3]}); }

// Measures a vertex in a packing's steps. The position is in the first three lanes and the uv in the last two.
struct Grid {
    explicit Grid(const Packing& packing)
        : offset{packing.offset[0], packing.offset[1], packing.offset[2], 0}, perStep{1 / packing.step,
                                                                                      1 / packing.step,
                                                                                      1 / packing.step, 0},
          uvOffset{0, 0, packing.uvOffset[0], packing.uvOffset[1]}, perUvStep{0, 0, 1 / packing.uvStep[0],
                                                                              1 / packing.uvStep[1]} {}

    Floats position(const float* vertex) const { return (load<Floats>(vertex) - offset) * perStep; }
    Floats uv(const float* vertex) const { return (load<Floats>(vertex + 4) - uvOffset) * perUvStep; }

    Floats offset, perStep, uvOffset, perUvStep;
};

// Of four directions at once, each as two halves of a word.
[[gnu::always_inline]] inline Ints octahedral(Floats a, Floats b, Floats c, Floats d) {
    const auto [x, y, z] = __builtin_bit_cast(std::array<Floats, 3>, rowsOf(a, b, c, d));
    const Floats sum = magnitude(x) + magnitude(y) + magnitude(z), below = higher(-z, Floats{});
    const Floats scale = 32767 / higher(sum, Floats{} + 1e-30F);
    const auto half = [&](Floats along) {
        const Ints size = __builtin_bit_cast(Ints, (magnitude(along) + below) * scale);
        return rounded(__builtin_bit_cast(Floats, size | (__builtin_bit_cast(Ints, along) & INT32_MIN)));
    };
    return sum > 1e-30F ? (half(x) & 0xffff) | half(y) * 0x10000 : Ints{} + 0x8000;
}

bool distortsAnEdge(const Grid& grid, const float* vertices, std::size_t stride, std::span<const uint> indices) {
    // Rounding changes an edge by at most one step.
    const auto isShort = [&](Floats edge) { return all(magnitude(edge) * grid.perStep < 1 / edgeTolerance); };
    const auto distorts = [&](const float* from, const float* to) {
        const Floats a = grid.position(from), b = grid.position(to);
        const float length = largestOf(magnitude(a - b));
        return length > noiseSteps && largestOf(magnitude(roundingOf(a) - roundingOf(b))) > edgeTolerance * length;
    };
    for (std::size_t i = 0; i + 3 <= indices.size(); i += 3) {
        const float *a = vertices + stride * indices[i], *b = vertices + stride * indices[i + 1],
                    *c = vertices + stride * indices[i + 2];
        const auto p = load<Floats>(a), q = load<Floats>(b), r = load<Floats>(c);
        if (!isShort(p - q) && !isShort(q - r) && !isShort(r - p)) continue;
        if (distorts(a, b) || distorts(b, c) || distorts(c, a)) return true;
    }
    return false;
}

}  // namespace

bool needsWideVertices(const Geometry& geometry, std::span<const float> vertices, std::span<const uint> indices) {
    if (vertices.empty()) return false;
    const Packing packing = packingOf(geometry, false);
    const Grid grid(packing);
    const std::size_t stride = geometry.stride;
    const auto worstOf = [&](auto measure, float enough) {
        Floats worst{};
        for (std::size_t at = 0; at < vertices.size() && !any(worst > enough);)
            for (const std::size_t end = std::min(at + 64 * stride, vertices.size()); at < end; at += stride)
                worst = higher(worst, magnitude(measure(&vertices[at])));
        return largestOf(worst);
    };
    const Floats uvSteps{0, 0, packing.uvStep[0], packing.uvStep[1]};
    const auto uvError = [&](const float* vertex) { return roundingOf(grid.uv(vertex)) * uvSteps; };
    if (largestOf(uvSteps) / 2 > uvTolerance && worstOf(uvError, uvTolerance) > uvTolerance) return true;

    // Where no position can move too far, it only matters whether any moves, which those of blocks do not.
    const float tolerated = positionTolerance / packing.step;
    if (tolerated >= 0.5F && indices.empty()) return false;
    const float worst = worstOf([&](const float* vertex) { return roundingOf(grid.position(vertex)); },
                                tolerated < 0.5F ? tolerated : 0);
    return worst > tolerated || (worst > 0 && distortsAnEdge(grid, vertices.data(), stride, indices));
}

Packing packVertices(const Geometry& geometry, std::byte* out) {
    const Packing packing = packingOf(geometry, geometry.wide);
    const Grid grid(packing);
    const uint stride = geometry.stride;
    const auto each = [&](auto write) {
        const std::size_t count = geometry.vertexCount;
        const float* const vertices = geometry.vertices.data();
        for (std::size_t first = 0; first < count; first += 4) {
            const auto normalAt = [&](std::size_t i) {
                return load<Floats>(vertices + stride * std::min(first + i, count - 1) + 3);
            };
            const Ints normals = octahedral(normalAt(0), normalAt(1), normalAt(2), normalAt(3));
#pragma GCC unroll 4
            for (std::size_t i = 0; i < 4; ++i) {
                if (first + i == count) break;
                const float* vertex = vertices + stride * (first + i);
                prefetch(vertex, 4096);
                const float tile = stride == 9 && vertex[8] >= 0 ? std::min<float>(vertex[8], maxTile) : -1;
                write(first + i, grid.position(vertex), static_cast<int>(tile) & Ints{0, 0, 0, -1}, Ints{} + normals[i],
                      grid.uv(vertex));
            }
        }
    };
    if (geometry.wide) {
        each([out](std::size_t i, Floats position, Ints tile, Ints normal, Floats uv) {
            const Ints rest = __builtin_shufflevector(normal, __builtin_bit_cast(Ints, uv), 0, 6, 7, 4);
            const std::array words{
                __builtin_shufflevector(__builtin_bit_cast(Ints, position), tile + wideMark, 0, 1, 2, 7), rest};
            std::memcpy(out + i * sizeof(WideVertex), &words, sizeof words);
        });
    } else {
        each([out](std::size_t i, Floats position, Ints tile, Ints normal, Floats uv) {
            const Ints words = shortsOf(rounded(position) | tile, rounded(uv)) | (normal & Ints{0, 0, -1, 0});
            std::memcpy(out + i * sizeof(PackedVertex), &words, sizeof words);
        });
    }
    return packing;
}

// The lowest bit is set for a negative sign.
uint packTangent(Floats tangent) {
    return (static_cast<uint>(octahedral(tangent, tangent, tangent, tangent)[0]) & ~1U) | uint{tangent[3] < 0};
}

}  // namespace corsac::draw
