#include "gfx/ranges.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::gfx {

using std::uint32_t, std::uint64_t;

namespace {

constexpr uint64_t maxCallVertices = 1 << 28;

template <class Value>
Value valueAt(const std::byte* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class Index>
std::pair<uint32_t, uint32_t> rangeOf(const std::byte* bytes, uint32_t count) {
    uint32_t least = UINT32_MAX, greatest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const uint32_t index = valueAt<Index>(bytes + i * sizeof(Index));
        least = std::min(least, index);
        greatest = std::max(greatest, index);
    }
    return {least, greatest};
}

void checkDraw(const DrawCall& call, const IndexedIndirectDraw& draw, BufferContents* indices, std::string_view what) {
    const std::string& program = call.program.data()->name;
    std::int64_t last = std::int64_t{draw.first} + draw.count - 1;
    if (indices) {
        const uint64_t size = call.indexType == IndexType::Uint16 ? 2 : 4;
        if (uint64_t(last) >= call.indices.size / size)
            fail("gfx: {} of the program '{}' takes {} indices from number {}, and the slice holds {}; take fewer",
                 what, program, draw.count, draw.first, call.indices.size / size);
        const auto [least, greatest] =
            indices->indexRange(call.indices.offset + draw.first * size, draw.count, call.indexType);
        if (std::int64_t{least} + draw.baseVertex < 0)
            fail("gfx: {} of the program '{}' adds a baseVertex of {} to the index {}; keep the sum from going below 0",
                 what, program, draw.baseVertex, least);
        last = std::int64_t{greatest} + draw.baseVertex;
    }
    const VertexLayoutState* layout = call.layout.data();
    for (std::size_t i = 0; layout && i < layout->buffers.size(); ++i) {
        const auto& [stride, perInstance] = layout->buffers[i];
        if (layout->ends[i] == 0 || stride == 0) continue;
        const uint64_t read = perInstance ? uint64_t{draw.firstInstance} + draw.instances - 1 : uint64_t(last);
        const uint64_t held = (call.vertices[i].size - layout->ends[i]) / stride + 1;
        if (read >= held)
            fail(
                "gfx: {} of the program '{}' reads {} {}, and vertex buffer {} holds {}; count from 0, and stay inside",
                what, program, perInstance ? "instance" : "vertex", read, i, held);
    }
}

}  // namespace

void BufferContents::write(uint64_t offset, std::span<const std::byte> bytes) {
    if (offset < bytes_.size()) ranges_.clear();
    bytes_.resize(std::max<uint64_t>(bytes_.size(), offset + bytes.size()));
    std::ranges::copy(bytes, bytes_.begin() + std::ptrdiff_t(offset));
}

std::pair<uint32_t, uint32_t> BufferContents::indexRange(uint64_t offset, uint32_t count, IndexType type) {
    constexpr std::size_t worthKeeping = 256, mostKept = 4096;
    const std::tuple key(offset, count, type);
    if (const auto found = ranges_.find(key); found != ranges_.end()) return found->second;
    const auto range = type == IndexType::Uint16 ? rangeOf<std::uint16_t>(&bytes_[offset], count)
                                                 : rangeOf<uint32_t>(&bytes_[offset], count);
    if (ranges_.size() == mostKept) ranges_.clear();
    if (count >= worthKeeping) ranges_.emplace(key, range);
    return range;
}

void checkRanges(const DrawCall& call, BufferContents* indices, const BufferContents* indirect) {
    uint64_t room = maxCallVertices;
    const auto check = [&](const IndexedIndirectDraw& draw, std::string_view what) {
        const uint64_t vertices = uint64_t{draw.count} * draw.instances;
        if (vertices > room)
            fail("gfx: a draw call of the program '{}' has over {} vertices in all its instances; draw fewer",
                 call.program.data()->name, maxCallVertices);
        room -= vertices;
        if (vertices > 0) checkDraw(call, draw, indices, what);
    };
    if (!indirect)
        return check({call.count, call.instances, call.first, call.baseVertex, call.firstInstance}, "a draw call");

    const uint64_t stride = indices ? sizeof(IndexedIndirectDraw) : sizeof(IndirectDraw);
    for (uint64_t at = 0; at < call.indirect.size; at += stride) {
        const std::byte* record = &indirect->bytes()[call.indirect.offset + at];
        const auto [count, instances, first, firstInstance] = valueAt<IndirectDraw>(record);
        check(indices ? valueAt<IndexedIndirectDraw>(record)
                      : IndexedIndirectDraw{count, instances, first, 0, firstInstance},
              "an indirect record");
    }
}

}  // namespace corsac::gfx
