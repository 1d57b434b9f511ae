#include "gpu/choice.hpp"

#include "support/expect.hpp"

namespace corsac::gpu {

namespace {

const std::vector<DeviceReport> laptop{{.name = "llvmpipe", .kind = "CPU"},
                                       {.name = "Intel Xe", .kind = "integrated GPU"},
                                       {.name = "Old Radeon", .kind = "discrete GPU", .problem = "it lacks Vulkan 1.3"},
                                       {.name = "GeForce 3060", .kind = "discrete GPU"}};

}  // namespace

TEST(ChooseDevice, PrefersAUsableDiscreteGpu) {
    EXPECT_EQ(chooseDevice(laptop, ""), 3U);
    EXPECT_EQ(chooseDevice(std::span(laptop).first(3), ""), 1U);
}

TEST(ChooseDevice, TakesANumberOrPartOfAName) {
    EXPECT_EQ(chooseDevice(laptop, "0"), 0U);
    EXPECT_EQ(chooseDevice(laptop, "intel"), 1U);
    EXPECT_EQ(chooseDevice(laptop, "3060"), 3U);
}

TEST(ChooseDevice, SaysWhyNoneWillDo) {
    EXPECT_TRUE(failsWith("Old Radeon (it lacks Vulkan 1.3)", [] { chooseDevice(laptop, "radeon"); }));
    EXPECT_TRUE(failsWith("mesa-vulkan-drivers", [] { chooseDevice({}, ""); }));
}

}  // namespace corsac::gpu
