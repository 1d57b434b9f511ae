#include "gfx/stream.hpp"

#include "base/parallel.hpp"

#include "base/range_allocator.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace corsac::gfx {

namespace {

constexpr std::uint64_t sliceAlignment = 256;  // the most that any device asks for
constexpr std::uint64_t minChunkBytes = 1 << 20;
constexpr int idleSubmissionsKept = 60;

std::uint64_t sliceBytes(std::uint64_t bytes) { return alignUp(std::max<std::uint64_t>(bytes, 1), sliceAlignment); }

}  // namespace

Slice Stream::allocate(std::uint64_t bytes) {
    bytes = sliceBytes(bytes);
    // Best fit, so that a large chunk is left for a large slice, and is given back when there are none.
    Chunk* best = nullptr;
    for (Chunk& chunk : chunks_) {
        const std::uint64_t room = chunk.size - chunk.used;
        if (room >= bytes && (!best || room < best->size - best->used) && device_->finished(chunk.lastUse))
            best = &chunk;
    }
    if (!best) {
        // Rounded up, so that a slice that grows a little each frame does not need a new chunk each time.
        const std::uint64_t size = alignUp(bytes, std::max(minChunkBytes, std::bit_floor(bytes) / 4));
        best = &chunks_.emplace_back(Chunk{device_->createBuffer(size, Memory::Upload), size});
    }
    return {best->buffer, std::exchange(best->used, best->used + bytes), bytes};
}

Slice Stream::copyBytes(std::span<const std::byte> bytes) {
    constexpr std::size_t page = 4096, pagesPerWorker = 64;
    Slice slice = allocate(bytes.size());
    if (bytes.empty()) return slice;
    parallelFor((bytes.size() + page - 1) / page, pagesPerWorker, [&](std::size_t first, std::size_t end) {
        std::memcpy(slice.as<std::byte>() + first * page, bytes.data() + first * page,
                    std::min(end * page, bytes.size()) - first * page);
    });
    return slice;
}

void Stream::shrink(Slice& slice, std::uint64_t bytes) {
    bytes = sliceBytes(bytes);
    for (Chunk& chunk : chunks_)
        if (chunk.buffer == slice.buffer && chunk.used == slice.offset + slice.size) chunk.used = slice.offset + bytes;
    slice.size = bytes;
}

void Stream::submitted(Serial serial) {
    for (Chunk& chunk : chunks_) {
        chunk.idleSubmissions = chunk.used ? 0 : chunk.idleSubmissions + 1;
        if (chunk.used) chunk.lastUse = serial;
        chunk.used = 0;
    }
    std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.idleSubmissions > idleSubmissionsKept; });
}

}  // namespace corsac::gfx
