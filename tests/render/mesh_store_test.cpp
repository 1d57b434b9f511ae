#include "gpu/open.hpp"
#include "scene/mesh_store.hpp"
#include "support/expect.hpp"

namespace corsac::render {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

TEST(PackedMesh, IsWideOnlyWhereRoundingWouldShow) {
    // A triangle of that size, and one whose short side is `detail`.
    const auto vertexBytes = [](float size, float detail, float repeats = 1) {
        std::vector<float> vertices;
        for (const auto& [x, y] : {std::pair{0.0F, 0.0F}, {size, 0}, {0, size}, {detail, 0}})
            vertices.insert(vertices.end(), {x, y, 0, 0, 0, 1, repeats * x / size, 0});
        draw::MeshState mesh;
        mesh.set("test", vertices, std::vector<draw::uint>{0, 1, 2, 0, 3, 2}, 8);
        return (draw::packedSize(*mesh.geometry) - 6 * sizeof(draw::uint)) / 4;
    };
    EXPECT_EQ(vertexBytes(1.7F, 0.01F), 16);
    EXPECT_EQ(vertexBytes(60.1F, 0.3F), 16);
    EXPECT_EQ(vertexBytes(1.7F, 1e-9F), 16);
    EXPECT_EQ(vertexBytes(4000, 1), 16);
    EXPECT_EQ(vertexBytes(4000, 0.04F), 32);
    EXPECT_EQ(vertexBytes(1, 1e-5F), 32);
    EXPECT_EQ(vertexBytes(1.7F, 0.01F, 1000.3F), 32);
}

class SmallArena : public testing::Test {
protected:
    static draw::MeshState meshOf(std::uint64_t bytes) {
        draw::MeshState mesh;
        mesh.set("test", std::vector<float>(bytes / sizeof(draw::PackedVertex) * 8), std::vector<draw::uint>(3), 8);
        return mesh;
    }

    void render(std::initializer_list<draw::MeshState> meshes) {
        draw::Frame frame{.stamp = draw::newStamp()};
        for (const draw::MeshState& mesh : meshes) frame.parts.push_back({.geometry = mesh.geometry});
        store.admit(frame);
        store.prepare(queue->begin(), frame);
        queue->submit();
        stream.submitted(queue->lastSerial());
        device->waitFor(queue->lastSerial());
    }

    std::unique_ptr<gfx::Queue> queue = gpu::openQueue();
    gfx::DevicePtr device = queue->device();
    gfx::Stream stream{device};
    MeshStore store{device, stream, 4 * mebibyte};
};

TEST_F(SmallArena, AFrameThatOverfillsItTakesNoRoomAndLaterOnesGoOn) {
    const draw::MeshState kept = meshOf(mebibyte), first = meshOf(2 * mebibyte), second = meshOf(2 * mebibyte);
    render({kept});
    EXPECT_TRUE(failsWith("need 6 MiB of one kind of data, and this device takes 4 MiB", [&] {
        render({kept, first, second});
    }));
    EXPECT_EQ(store.vertices().liveBytes(), mebibyte);
    render({kept, second});
    EXPECT_EQ(store.vertices().liveBytes(), 3 * mebibyte);
    EXPECT_NE(store.places()[0].firstVertex, store.places()[1].firstVertex);

    EXPECT_TRUE(failsWith("draw:releaseMesh", [&] { render({first}); }));
    store.release(*second.geometry);
    render({first});
    EXPECT_EQ(store.vertices().liveBytes(), 3 * mebibyte);
}

TEST_F(SmallArena, AReservationBeyondTheDeviceFailsAtTheCall) {
    constexpr std::uint64_t more = std::uint64_t{1} << 50;
    MeshStore unlimited(device, stream, more);
    EXPECT_TRUE(failsWith("reserve less", [&] { store.reserve(5 * mebibyte, 0); }));
    EXPECT_TRUE(failsWith("the GPU has no room", [&] { unlimited.reserve(more, 0); }));
    EXPECT_NO_THROW(unlimited.admit({}));
}

}  // namespace
}  // namespace corsac::render
