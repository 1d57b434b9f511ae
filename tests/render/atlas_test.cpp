#include "draw2d/atlas.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <random>

namespace corsac::render {
namespace {

bool overlap(const Atlas::Slot& a, const Atlas::Slot& b) {
    return a.page == b.page && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

int fill(Atlas& atlas, int width, int height) {
    int count = 0;
    while (atlas.allocate(width, height)) ++count;
    return count;
}

TEST(Atlas, TakesNothingOverItsLargestSide) {
    Atlas atlas(1);
    EXPECT_FALSE(atlas.allocate(Atlas::maxSide + 1, 1));
    EXPECT_FALSE(atlas.allocate(1, Atlas::maxSide + 1));
    EXPECT_EQ(atlas.pagesNeeded(), 0);
    EXPECT_TRUE(atlas.allocate(Atlas::maxSide, Atlas::maxSide));
    EXPECT_EQ(atlas.pagesNeeded(), 1);
}

TEST(Atlas, FillsItsPagesWithoutGaps) {
    for (const auto& [width, height] : {std::pair{512, 512}, {16, 16}, {256, 32}, {64, 512}}) {
        Atlas atlas(2);
        EXPECT_EQ(fill(atlas, width, height), 2 * Atlas::pageSize * Atlas::pageSize / (width * height));
        EXPECT_EQ(atlas.pagesNeeded(), 2);
    }
}

TEST(Atlas, KeepsSlotsAlignedAndApartAndGetsAllOfThemBack) {
    constexpr int pages = 4;
    Atlas atlas(pages);
    std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    const auto side = [&] { return 1 + static_cast<int>(random() % (2U << random() % 9)); };
    std::vector<Atlas::Slot> live;
    for (int step = 0; step < 3000; ++step) {
        const int width = side(), height = side();
        const auto slot = random() % 5 < 3 ? atlas.allocate(width, height) : std::nullopt;
        if (slot) {
            ASSERT_TRUE(slot->width >= width && slot->height >= height);
            ASSERT_TRUE(std::has_single_bit(unsigned(slot->width)) && std::has_single_bit(unsigned(slot->height)));
            ASSERT_TRUE(slot->x % slot->width == 0 && slot->y % slot->height == 0);
            ASSERT_LE(std::max(slot->x + slot->width, slot->y + slot->height), Atlas::pageSize);
            ASSERT_LT(slot->page, atlas.pagesNeeded());
            ASSERT_TRUE(std::ranges::none_of(live, [&](const auto& other) { return overlap(*slot, other); }));
            live.push_back(*slot);
        } else if (!live.empty()) {
            std::swap(live[random() % live.size()], live.back());
            atlas.free(live.back());
            live.pop_back();
        }
    }
    EXPECT_GT(live.size(), 100U);
    for (const Atlas::Slot& slot : live) atlas.free(slot);
    EXPECT_EQ(atlas.pagesNeeded(), 0);
    EXPECT_EQ(fill(atlas, 512, 512), 4 * pages);
}

TEST(Atlas, GivesAFreedSlotToTheNextOfItsSize) {
    Atlas atlas(1);
    atlas.allocate(100, 20);
    const Atlas::Slot freed = atlas.allocate(100, 20).value();
    fill(atlas, 100, 20);
    atlas.free(freed);
    EXPECT_FALSE(atlas.allocate(100, 100));
    EXPECT_TRUE(overlap(atlas.allocate(128, 32).value(), freed));
}

}  // namespace
}  // namespace corsac::render
