#include "api/drawing.hpp"

#include <cstdlib>

using namespace corsac;

namespace {

// The driver's threads allocate as they please.
thread_local int allocations = 0;

}  // namespace

// The other forms of new and delete that take no alignment call these.
void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size ? size : 1)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

TEST_F(Drawing, CallsAllocateNothingInASteadyFrame) {
    const std::array textures{assets.texture(8, 8), assets.texture(8, 8), assets.texture(600, 8)};
    const Mesh mesh(squareVertices, squareIndices);
    const std::array<Instance, 3> instances{};
    const Lighting lighting{.lights = {{.dir = Vec3{0, -1, 0}}}};
    const auto record = [&] {
        draw.setCamera({.position = {0, 0, 5}});
        draw.setLighting(lighting);
        for (int i = 0; i < 600; ++i) {
            draw.setColor(i / 600.0, 1, 1);
            draw.setTexture(textures.at(i % 3));
            draw.setTextureRect(0, 0, i, 1);
            draw.pushModel();
            draw.translate(i, 0, 9);
            draw.rotate(i);
            draw.scale(2);
            draw.cube(0, 0, 0);
            draw.sphere(0, 0, 0);
            draw.plane(0, 0, 0);
            draw.mesh(mesh);
            draw.instances(mesh, instances);
            draw.popModel();
        }
        draw.beginOverlay();
        for (int i = 0; i < 600; ++i) {
            draw.rect(i, 0, 1, 1);
            draw.sprite(textures.at(i / 200), i, 0, i);
            draw.circle(i, 0, 1, {.outline = 1});
            draw.line(i, 0, i, 1);
        }
    };
    std::vector<int> counts(5);
    for (int& count : counts) {
        draw.beginFrame();
        const int before = allocations;
        record();
        count = allocations - before;
        draw.endFrame();
    }
    EXPECT_GT(counts.front(), 0) << "the first frame makes the room";
    EXPECT_EQ(counts[3] + counts[4], 0);
}
