#include "gpu/choice.hpp"

#include "gpu/required_limits.hpp"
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

TEST(RequiredLimits, AskForThirtyTwoTexturesInAShader) {
    const auto problemWith = [](std::uint32_t samplers, std::uint32_t images) {
        return problemWithLimits(
            {.maxPerStageDescriptorSamplers = samplers, .maxPerStageDescriptorSampledImages = images});
    };
    EXPECT_EQ(problemWith(32, 32), "");
    EXPECT_EQ(problemWith(16, 128), "its shaders can read only 16 textures, and 32 are needed");
    EXPECT_EQ(problemWith(128, 31), "its shaders can read only 31 textures, and 32 are needed");
}

}  // namespace corsac::gpu
