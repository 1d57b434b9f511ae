#include "base/range_allocator.hpp"

namespace corsac {

using std::uint64_t;

RangeAllocator::RangeAllocator(uint64_t capacity) : capacity_(capacity) { addHole(0, capacity); }

std::optional<uint64_t> RangeAllocator::allocate(uint64_t size, uint64_t alignment) {
    for (auto hole = bySize_.lower_bound({size, 0}); hole != bySize_.end(); ++hole) {
        const auto [holeSize, holeOffset] = *hole;
        const uint64_t offset = alignUp(holeOffset, alignment);
        if (offset + size <= holeOffset + holeSize) return take(holeOffset, holeSize, offset, size);
    }
    return std::nullopt;
}

std::optional<uint64_t> RangeAllocator::allocateBelow(uint64_t size, uint64_t limit) {
    for (const auto& [holeOffset, holeSize] : sizeAt_) {
        if (holeOffset + size > limit) break;
        if (holeSize >= size) return take(holeOffset, holeSize, holeOffset, size);
    }
    return std::nullopt;
}

void RangeAllocator::free(uint64_t offset, uint64_t size) {
    if (size == 0) return;
    used_ -= size;
    if (const auto after = sizeAt_.find(offset + size); after != sizeAt_.end()) {
        size += after->second;
        removeHole(after->first, after->second);
    }
    if (auto before = sizeAt_.lower_bound(offset); before != sizeAt_.begin()) {
        const auto [beforeOffset, beforeSize] = *--before;
        if (beforeOffset + beforeSize == offset) {
            removeHole(beforeOffset, beforeSize);
            offset = beforeOffset;
            size += beforeSize;
        }
    }
    addHole(offset, size);
}

uint64_t RangeAllocator::top() const {
    if (sizeAt_.empty()) return capacity_;
    const auto& [offset, size] = *sizeAt_.rbegin();
    return offset + size == capacity_ ? offset : capacity_;
}

void RangeAllocator::addHole(uint64_t offset, uint64_t size) {
    if (size == 0) return;
    sizeAt_.emplace(offset, size);
    bySize_.emplace(size, offset);
}

void RangeAllocator::removeHole(uint64_t offset, uint64_t size) {
    sizeAt_.erase(offset);
    bySize_.erase({size, offset});
}

uint64_t RangeAllocator::take(uint64_t holeOffset, uint64_t holeSize, uint64_t offset, uint64_t size) {
    removeHole(holeOffset, holeSize);
    addHole(holeOffset, offset - holeOffset);
    addHole(offset + size, holeOffset + holeSize - offset - size);
    used_ += size;
    return offset;
}

}  // namespace corsac
