#include <corsac/voxel.hpp>

#include "support/expect.hpp"

using namespace corsac;

TEST(Voxel, EveryTriangleIsWoundTowardsItsNormal) {
    const voxel::Model model = voxel::fromSheet({4, 2, std::vector<std::uint8_t>(32, 255)}, {.occlusion = 0.5});
    EXPECT_EQ(model.mass(), 8);
    const Mesh mesh = model.mesh();
    ASSERT_EQ(mesh.indexCount(), 6 * 24);
    for (int i = 0; i < mesh.indexCount(); i += 3) {
        const auto read = [&](int corner, int first) {
            const float* numbers = &mesh.vertices()[8 * mesh.indices()[i + corner] + first];
            return Vec3{numbers[0], numbers[1], numbers[2]};
        };
        const Vec3 a = read(1, 0) - read(0, 0), b = read(2, 0) - read(0, 0);
        EXPECT_EQ((Vec3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}), read(0, 3));
    }
}

TEST(Voxel, RefusesPixelsOfTheWrongSize) {
    EXPECT_TRUE(failsWith("4 bytes for each pixel", [] { voxel::fromSheet({4, 2, std::vector<std::uint8_t>(31)}); }));
}
