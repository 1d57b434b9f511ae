#include "gpu/choice.hpp"

#include "support/expect.hpp"
#include "support/system.hpp"

namespace corsac::gpu {

namespace {

const std::vector<DeviceReport> laptop{{.name = "llvmpipe", .kind = "CPU"},
                                       {.name = "Intel Xe", .kind = "integrated GPU"},
                                       {.name = "Old Radeon", .kind = "discrete GPU", .problem = "it lacks Vulkan 1.3"},
                                       {.name = "GeForce 3060", .kind = "discrete GPU"}};

}  // namespace

using Positions = std::vector<std::size_t>;

TEST(RankDevices, KeepsTheSystemsOrderWithSoftwareLast) {
    EXPECT_EQ(rankDevices(laptop, ""), (Positions{1, 3, 0}));
    EXPECT_EQ(rankDevices(std::vector(laptop.rbegin(), laptop.rend()), ""), (Positions{0, 2, 3}));
}

TEST(RankDevices, TakesANumberOrPartOfAName) {
    EXPECT_EQ(rankDevices(laptop, "0"), Positions{0});
    EXPECT_EQ(rankDevices(laptop, "intel"), Positions{1});
    EXPECT_EQ(rankDevices(laptop, "3060"), Positions{3});
}

TEST(RankDevices, SaysWhyNoneWillDo) {
    EXPECT_TRUE(failsWith("Old Radeon (it lacks Vulkan 1.3)", [] { rankDevices(laptop, "radeon"); }));
    EXPECT_TRUE(failsWith(onWindows ? "the maker of your GPU" : "mesa-vulkan-drivers", [] { rankDevices({}, ""); }));
}

}  // namespace corsac::gpu
