#include "gpu/stream.hpp"

#include <algorithm>
#include <bit>

namespace corsac::gpu {

namespace {

constexpr VkDeviceSize sliceAlignment = 256;  // the most that Vulkan lets a device ask for
constexpr VkDeviceSize minChunkBytes = 1 << 20;
constexpr int idleSubmissionsKept = 60;

VkDeviceSize sliceBytes(VkDeviceSize bytes) { return alignUp(std::max<VkDeviceSize>(bytes, 1), sliceAlignment); }

}  // namespace

Slice Stream::allocate(VkDeviceSize bytes) {
    bytes = sliceBytes(bytes);
    // Best fit, so that a large chunk is left for a large slice, and is given back when there are none.
    Chunk* best = nullptr;
    for (Chunk& chunk : chunks_) {
        const VkDeviceSize room = chunk.buffer.size() - chunk.used;
        if (room >= bytes && (!best || room < best->buffer.size() - best->used) && device_->finished(chunk.lastUse))
            best = &chunk;
    }
    if (!best) {
        // Rounded up, so that a slice that grows a little each frame does not need a new chunk each time.
        const VkDeviceSize size = alignUp(bytes, std::max(minChunkBytes, std::bit_floor(bytes) / 4));
        best = &chunks_.emplace_back(Chunk{Buffer(device_, size, Placement::Upload)});
    }
    const Slice slice{best->buffer.handle(), best->used, bytes, best->buffer.data() + best->used};
    best->used += bytes;
    return slice;
}

void Stream::shrink(Slice& slice, VkDeviceSize bytes) {
    bytes = sliceBytes(bytes);
    for (Chunk& chunk : chunks_)
        if (chunk.buffer.handle() == slice.buffer && chunk.used == slice.offset + slice.size)
            chunk.used = slice.offset + bytes;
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

}  // namespace corsac::gpu
