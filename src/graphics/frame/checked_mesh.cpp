#include "frame/checked_mesh.hpp"

#include "base/fail.hpp"
#include "base/refuse.hpp"
#include "frame/numbers.hpp"
#include "frame/vertex_format.hpp"

#include <optional>

namespace corsac::draw {

namespace {

// The processor's own prefetching stops at each page.
constexpr std::size_t pageBytes = 4096, prefetchBytes = pageBytes, pagesAheadBytes = 16 * pageBytes;

// Past the cache, since the copy is next read when the frame ends. `to` is 16-aligned.
template <class T>
[[gnu::always_inline]] inline void copyOut(const T* from, T* to, std::size_t count) {
    std::size_t at = 0;
#pragma GCC unroll 9
    for (; at + 4 <= count; at += 4) stream(to + at, load<Ints>(from + at));
    for (; at < count; ++at) to[at] = from[at];
}

// Gives nothing if a number is not usable.
template <std::size_t Stride>
std::optional<VertexSummary> takeVertices(std::span<const float> from, float* to, std::span<const uint> indices) {
    std::array low{Floats{} + INFINITY, Floats{} + INFINITY}, high{-low[0], -low[1]};
    std::uint64_t tileMask = 0;
    Floats total{};
    float lastTile = -1;
    const auto measure = [&](const float* vertex) {
        const auto a = load<Floats>(vertex), b = load<Floats>(vertex + 4);
        low = {lower(low[0], a), lower(low[1], b)}, high = {higher(high[0], a), higher(high[1], b)};
        total += a + b;
        if (Stride == 8 || vertex[8] == lastTile) return;
        lastTile = vertex[8];
        if (!usable(lastTile)) total += NAN;
        if (lastTile >= 0) tileMask |= std::uint64_t{1} << static_cast<int>(std::min<float>(lastTile, maxTile)) / 3;
    };
    std::size_t at = 0;
    for (; at + 4 * Stride <= from.size(); at += 4 * Stride) {
        // Towards the end, the indices are what comes next.
        const std::size_t ahead = 4 * at + prefetchBytes, size = from.size_bytes();
        const void* next = ahead < size ? static_cast<const void*>(from.data()) : indices.data();
        for (const std::size_t line : {0, 64, 128}) prefetch(next, (ahead < size ? ahead : ahead - size) + line);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) measure(&from[at + i * Stride]);
        copyOut(&from[at], to + at, 4 * Stride);
    }
    copyOut(from.data() + at, to + at, from.size() - at);
    for (; at < from.size(); at += Stride) measure(&from[at]);
    // The ranges pass over a NaN, and the total does not.
    const Floats largest = higher(higher(high[0], -low[0]), higher(high[1], -low[1]));
    if (any(total != total) || !usable(largest)) return std::nullopt;  // NOLINT(misc-redundant-expression)
    return VertexSummary{low, high, tileMask};
}

// Gives whether each names a vertex.
bool takeIndices(std::span<const uint> from, uint* to, std::size_t vertexCount) {
    using Uints = uint __attribute__((vector_size(16)));
    // A lane's sign bit is set by an index that is negative or past the last vertex.
    const uint last = static_cast<uint>(vertexCount) - 1;
    Uints signs{};
    std::size_t at = 0;
    for (; at + 4 <= from.size(); at += 4) {
        prefetch(&from[at], prefetchBytes);
        const auto four = load<Uints>(&from[at]);
        signs |= four | (last - four);
        copyOut(&from[at], to + at, 4);
    }
    for (; at < from.size(); ++at) signs |= (to[at] = from[at]) | (last - from[at]);
    return !any(__builtin_bit_cast(Ints, signs));
}

[[noreturn]] void failOnVertex(const char* call, std::span<const float> vertices, std::size_t stride) {
    constexpr std::array names{"x", "y", "z", "nx", "ny", "nz", "u", "v", "tile"};
    const auto at = std::ranges::find_if_not(vertices, [](float value) { return usable(value); }) - vertices.begin();
    const std::string value = std::isnan(vertices[at]) ? "NaN" : fmt::format("{:g}", vertices[at]);
    fail("{}: {} of vertex {} (counting from 0) is {}; pass finite numbers within ±{:g}", call, names[at % stride],
         at / stride, value, maxMagnitude);
}

[[noreturn]] void failOnIndex(const char* call, std::span<const uint> indices, std::size_t vertexCount) {
    const auto bad = std::ranges::find_if(indices, [&](uint index) { return index >= vertexCount; });
    fail("{}: index {} (entry {}, counting from 0) is not one of the mesh's {} vertices; indices count from 0", call,
         static_cast<int>(*bad), bad - indices.begin(), vertexCount);
}

void checkTiles(const char* call, std::span<const float> vertices) {
    for (std::size_t at = 8; at < vertices.size(); at += 9)
        if (vertices[at] >= maxTile + 1)
            return refuse(fmt::format(
                "{}: a tile is over {}, the last that a mesh can name; load the tiles' textures first", call, maxTile));
}

// A vector keeps its room, unless that is far too much.
template <class T>
void fit(std::vector<T>& vector, std::size_t size) {
    if (vector.capacity() < size || vector.capacity() > 2 * size) vector = std::vector<T>();
    vector.resize(size);
}

}  // namespace

VertexSummary CheckedMesh::take(const char* call, std::span<const float> fromVertices,
                                std::span<const uint> fromIndices, std::size_t stride) {
    fit(vertices, fromVertices.size());
    fit(indices, fromIndices.size());
    const std::size_t count = fromVertices.size() / stride;
    // Finding a page takes longer than reading a line of it, and the processor can look for several at once.
    for (std::size_t at = 0; at < std::min(fromVertices.size_bytes(), pagesAheadBytes); at += pageBytes)
        prefetch(fromVertices.data(), at), prefetch(vertices.data(), at);
    for (std::size_t at = 0; at < std::min(fromIndices.size_bytes(), pagesAheadBytes); at += pageBytes)
        prefetch(fromIndices.data(), at), prefetch(indices.data(), at);
    for (std::size_t line = 0; line < std::min(prefetchBytes, fromVertices.size_bytes()); line += 64)
        prefetch(fromVertices.data(), line);
    const std::optional<VertexSummary> summary =
        (stride == 8 ? takeVertices<8> : takeVertices<9>)(fromVertices, vertices.data(), fromIndices);
    const bool indexed = takeIndices(fromIndices, indices.data(), count);
    endStreaming();
    // With no vertices the mesh is empty, whatever its indices say.
    if (count == 0) return {};
    if (summary && summary->tileMask >> maxTile / 3) checkTiles(call, fromVertices);
    if (!summary) failOnVertex(call, fromVertices, stride);
    checkIndices(call, indexed, count);
    return *summary;
}

VertexSummary CheckedMesh::take(const char* call, std::span<const float> fromVertices,
                                std::span<const uint> fromIndices, const VertexFormat& format) {
    vertices = {fromVertices.begin(), fromVertices.end()};
    fit(indices, fromIndices.size());
    const std::size_t count = fromVertices.size() / format.numbers;
    const bool indexed = takeIndices(fromIndices, indices.data(), count);
    endStreaming();
    if (count == 0) return {};
    const AttributeRanges ranges = checkVertices(call, format, vertices);
    checkIndices(call, indexed, count);
    const auto side = [&](int which) {
        const auto &position = ranges[positionAttribute][which], &uv = ranges[uvAttribute][which];
        return std::array{load<Floats>(position.data()), Floats{0, 0, uv[0], uv[1]}};
    };
    return {.low = side(0), .high = side(1), .translucent = ranges[colorAttribute][0][3] < 1};
}

void CheckedMesh::checkIndices(const char* call, bool indexed, std::size_t vertexCount) const {
    if (indices.size() % 3) fail("{}: there are {} indices; pass three for each triangle", call, indices.size());
    if (!indexed) failOnIndex(call, indices, vertexCount);
}

}  // namespace corsac::draw
