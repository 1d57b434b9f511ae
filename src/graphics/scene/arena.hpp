#pragma once

#include "base/range_allocator.hpp"
#include "gfx/commands.hpp"

#include <map>

namespace corsac::render {

// One device buffer shared among ranges that come and go. It grows, shrinks and closes its gaps by copying on the GPU,
// so the CPU never waits. Sizes and offsets count elements.
class Arena {
public:
    // Its address must not change while it has room, since the arena rewrites its offset.
    struct Range {
        std::uint64_t offset = 0, room = 0;
        std::uint64_t size = 0;    // in use
        std::uint64_t stored = 0;  // of those, how many are on the GPU
    };

    Arena(gfx::DevicePtr device, std::uint64_t elementBytes, std::uint64_t startBytes, std::uint64_t maxBytes);

    // Gives `range` room for `size` elements, and forgets its contents. The offset is known only after `settle`.
    void resize(Range& range, std::uint64_t size);
    void free(Range& range);
    // Throws, and changes nothing, if the device has no such room.
    void reserve(std::uint64_t bytes);

    // Makes sure of room for every range. If it throws, freeing some is enough to go on.
    void makeRoom();
    // After that, places them and tidies a little.
    void settle(gfx::Commands& commands);

    const gfx::Buffer& buffer() const { return buffer_; }
    std::uint64_t elementBytes() const { return elementBytes_; }
    std::uint64_t capacityBytes() const { return buffer_.size(); }
    std::uint64_t liveBytes() const { return live_ * elementBytes_; }
    std::uint64_t maxBytes() const { return max_ * elementBytes_; }

private:
    bool placeWaiting();
    void move(gfx::Commands& commands);
    void defragment(gfx::Commands& commands);

    gfx::DevicePtr device_;
    std::uint64_t elementBytes_, start_, max_, reserved_ = 0, live_ = 0;
    gfx::Buffer buffer_, next_;  // the next is there only until `settle` moves into it
    RangeAllocator rooms_;
    std::map<std::uint64_t, Range*> placed_;  // by offset
    std::vector<Range*> waiting_;
    bool tidy_ = true;  // nothing has been freed since defragmenting last found nothing to move
};

}  // namespace corsac::render
