#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace corsac {

// Hands out ranges of 0..capacity by best fit, and merges them again when they come back.
class RangeAllocator {
public:
    explicit RangeAllocator(std::uint64_t capacity = 0);

    std::optional<std::uint64_t> allocate(std::uint64_t size, std::uint64_t alignment = 1);
    // The lowest room that ends at or before `limit`, for moving a range down.
    std::optional<std::uint64_t> allocateBelow(std::uint64_t size, std::uint64_t limit);
    // Any part of an allocated range may be given back.
    void free(std::uint64_t offset, std::uint64_t size);

    std::uint64_t capacity() const { return capacity_; }
    std::uint64_t used() const { return used_; }
    // The end of the highest range in use.
    std::uint64_t top() const;

private:
    void addHole(std::uint64_t offset, std::uint64_t size);
    void removeHole(std::uint64_t offset, std::uint64_t size);
    std::uint64_t take(std::uint64_t holeOffset, std::uint64_t holeSize, std::uint64_t offset, std::uint64_t size);

    std::uint64_t capacity_;
    std::uint64_t used_ = 0;
    std::map<std::uint64_t, std::uint64_t> sizeAt_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> bySize_;
};

constexpr std::uint64_t alignUp(std::uint64_t value, std::uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

}  // namespace corsac
