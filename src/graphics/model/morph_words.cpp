#include "model/morph_words.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace corsac::model {
namespace {

// Half of the storage buffer that every device has.
constexpr std::size_t maxWords = std::size_t{1} << 24;

// The difference of two unit vectors lies within ±2.
std::uint32_t packedOffset(const std::array<float, 3>& normal) {
    std::uint32_t word = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto steps = static_cast<std::uint32_t>(std::lround(std::clamp(normal[axis], -2.0F, 2.0F) * 255));
        word |= (steps & 1023) << 10 * axis;
    }
    return word;
}

}  // namespace

std::vector<std::uint32_t> morphWordsOf(const formats::ModelData::Primitive& primitive, const char* path) {
    const std::size_t vertices = primitive.vertices.size() / 8, stride = 1 + (primitive.targets.size() + 31) / 32;
    const std::size_t tableEnd = 2 + stride * vertices;
    std::size_t size = tableEnd;
    for (const formats::ModelData::Target& target : primitive.targets) size += 4 * target.size();
    if (size > maxWords)
        fail("{}: the {} morph targets of a mesh of {} vertices take {} MiB, over the limit of {}; split the mesh, or "
             "export fewer targets",
             path, primitive.targets.size(), vertices, (size >> 18) + 1, maxWords >> 18);

    std::vector<std::uint32_t> words(size), next(vertices);
    words[0] = vertices, words[1] = size;
    for (const formats::ModelData::Target& target : primitive.targets)
        for (const formats::ModelData::Offset& offset : target) next[offset.vertex] += 4;
    std::exclusive_scan(next.begin(), next.end(), next.begin(), static_cast<std::uint32_t>(tableEnd));
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) words[2 + stride * vertex] = next[vertex];
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        for (const auto& [vertex, position, normal] : primitive.targets[target]) {
            words[3 + stride * vertex + target / 32] |= 1U << target % 32;
            for (const float part : position) words[next[vertex]++] = std::bit_cast<std::uint32_t>(part);
            words[next[vertex]++] = packedOffset(normal);
        }
    }
    return words;
}

}  // namespace corsac::model
