#include "base/range_allocator.hpp"

#include <gtest/gtest.h>

#include <random>

namespace corsac {

TEST(RangeAllocator, NeverOverlapsAndMergesBackToOneRange) {
    constexpr std::uint64_t capacity = 4096;
    RangeAllocator ranges(capacity);
    std::vector<bool> taken(capacity);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> live;
    std::mt19937 random(1);
    for (int step = 0; step < 5000; ++step) {
        if (random() % 2 || live.empty()) {
            const std::uint64_t size = 1 + random() % 60, alignment = 1U << random() % 4;
            const auto offset = ranges.allocate(size, alignment);
            if (!offset) continue;
            ASSERT_EQ(*offset % alignment, 0U);
            for (auto i = *offset; i < *offset + size; ++i) {
                ASSERT_FALSE(taken.at(i));
                taken[i] = true;
            }
            live.emplace_back(*offset, size);
        } else {
            std::swap(live[random() % live.size()], live.back());
            const auto [offset, size] = live.back();
            for (auto i = offset; i < offset + size; ++i) taken[i] = false;
            ranges.free(offset, size);
            live.pop_back();
        }
    }
    for (const auto& [offset, size] : live) ranges.free(offset, size);
    EXPECT_EQ(ranges.top(), 0U);
    EXPECT_EQ(ranges.allocate(capacity), 0U);
}

TEST(RangeAllocator, MovesARangeOnlyDownwards) {
    RangeAllocator ranges(100);
    ranges.allocate(60);
    ranges.free(10, 10);
    EXPECT_EQ(ranges.top(), 60U);
    EXPECT_EQ(ranges.allocateBelow(11, 50), std::nullopt);
    EXPECT_EQ(ranges.allocateBelow(10, 50), 10U);
}

}  // namespace corsac
