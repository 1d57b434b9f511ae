#include "scene/arena.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::render {

using std::uint64_t;

namespace {

constexpr uint64_t defragmentBytesPerFrame = 1 << 20;
constexpr int defragmentTriesPerFrame = 32;

// A quarter more, so that a mesh that is edited can usually stay where it is.
uint64_t roomFor(uint64_t size) { return size + size / 4; }

}  // namespace

Arena::Arena(gfx::DevicePtr device, uint64_t elementBytes, uint64_t startBytes, uint64_t maxBytes)
    : device_(std::move(device)), elementBytes_(elementBytes), start_(startBytes / elementBytes),
      max_(maxBytes / elementBytes) {}

void Arena::resize(Range& range, uint64_t size) {
    if (size > range.room || 2 * size < range.room || size == 0) {
        free(range);
        if (size) waiting_.push_back(&range);
    }
    live_ += size - range.size;
    range.size = size;
    range.stored = 0;
}

void Arena::free(Range& range) {
    if (range.room) {
        rooms_.free(range.offset, range.room);
        placed_.erase(range.offset);
        tidy_ = false;
    } else if (range.size) {
        std::erase(waiting_, &range);
    }
    live_ -= range.size;
    range = {};
}

void Arena::reserve(uint64_t bytes) {
    bytes = alignUp(bytes, elementBytes_);
    if (bytes > std::max(buffer_.size(), next_.size())) next_ = device_->createBuffer(bytes);
    reserved_ = std::max(reserved_, bytes / elementBytes_);
}

bool Arena::placeWaiting() {
    std::erase_if(waiting_, [&](Range* range) {
        const auto offset = rooms_.allocate(roomFor(range->size));
        if (!offset) return false;
        range->offset = *offset;
        range->room = roomFor(range->size);
        placed_[*offset] = range;
        return true;
    });
    return waiting_.empty();
}

void Arena::makeRoom() {
    const uint64_t capacity = rooms_.capacity();
    const bool tooLarge = capacity > std::max(reserved_, 2 * live_ + start_);
    const auto staysPut = [&] {
        if (capacity < reserved_ || !placeWaiting()) return false;
        next_ = {};
        return true;
    };
    if (!tooLarge && staysPut()) return;
    if (roomFor(live_) > max_)
        fail("draw:endFrame: the meshes drawn so far need {} MiB of one kind of data, and this device takes {} MiB; "
             "free some with mesh:release or draw:releaseMesh",
             roomFor(live_) * elementBytes_ >> 20, maxBytes() >> 20);
    // Halfway between full and too large, so that the next move is as far off as it can be.
    const uint64_t wanted = std::min(max_, std::max({reserved_, start_, live_ + live_ * 5 / 8 + start_ / 2}));
    try {
        if (next_.size() != wanted * elementBytes_) next_ = device_->createBuffer(wanted * elementBytes_);
    } catch (const gfx::OutOfMemory&) {
        if (!staysPut()) throw;
    }
}

void Arena::settle(gfx::Commands& commands) {
    if (!next_.size()) return defragment(commands);
    move(commands);
    placeWaiting();
}

void Arena::move(gfx::Commands& commands) {
    gfx::Buffer buffer = std::exchange(next_, {});
    rooms_ = RangeAllocator(buffer.size() / elementBytes_);
    std::vector<gfx::BufferCopy> copies;
    for (const auto& [from, range] : std::exchange(placed_, {})) {
        range->room = roomFor(range->size);
        range->offset = *rooms_.allocate(range->room);
        placed_[range->offset] = range;
        if (range->stored)
            copies.push_back({from * elementBytes_, range->offset * elementBytes_, range->stored * elementBytes_});
    }
    commands.copy(buffer_, buffer, copies);
    buffer_ = std::move(buffer);
    tidy_ = true;
}

// Moves the highest ranges into the lowest gaps that take them.
void Arena::defragment(gfx::Commands& commands) {
    if (tidy_ || rooms_.top() <= rooms_.used() + rooms_.used() / 8) return;
    std::vector<gfx::BufferCopy> copies;
    std::vector<std::pair<Range*, uint64_t>> moves;
    uint64_t bytes = 0;
    int tries = 0;
    for (auto at = placed_.rbegin();
         at != placed_.rend() && tries < defragmentTriesPerFrame && bytes < defragmentBytesPerFrame; ++at, ++tries) {
        Range& range = *at->second;
        const auto to = rooms_.allocateBelow(range.room, range.offset);
        if (!to) continue;
        moves.emplace_back(&range, *to);
        bytes += range.stored * elementBytes_;
        if (range.stored)
            copies.push_back({range.offset * elementBytes_, *to * elementBytes_, range.stored * elementBytes_});
    }
    // Only now, so that no copy lands where another starts.
    for (const auto& [range, to] : moves) {
        rooms_.free(range->offset, range->room);
        placed_.erase(std::exchange(range->offset, to));
        placed_[to] = range;
    }
    tidy_ = moves.empty();
    commands.copy(buffer_, buffer_, copies);
}

}  // namespace corsac::render
