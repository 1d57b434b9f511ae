#include "terrain/materials.hpp"

#include <corsac/random.hpp>
#include <corsac/vector.hpp>

#include <glm/gtc/packing.hpp>

namespace corsac::terrain {

draw::MaterialTexture makeStrokeMap() {
    constexpr int size = 256, across = 36, reach = 16;
    math::Random random(5);
    std::vector<int> order(std::size_t{across} * across);
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<int>(i);
    random.shuffle(order);

    // One starts in each cell of a grid, so that together they cover the texture.
    std::vector<std::uint64_t> texels(std::size_t{size} * size, glm::packHalf4x16({0, 0, 0.5F, 1}));
    for (const int cell : order) {
        const int column = cell % across, row = cell / across;
        const Vec2 middle = Vec2{column + random.number(), row + random.number()} * (double(size) / across);
        const Vec2 along = math::fromAngle(random.number(-0.55, 0.55));
        const double length = random.number(8, reach - 1), width = random.number(4, 6.5), chance = random.number();
        for (int y = int(middle.y) - reach; y <= int(middle.y) + reach; ++y)
            for (int x = int(middle.x) - reach; x <= int(middle.x) + reach; ++x) {
                const Vec2 way = middle - Vec2{x + 0.5, y + 0.5};
                const double u = math::dot(way, along) / length, v = math::cross(way, along) / width;
                if (u * u + std::abs(v) * std::sqrt(std::abs(v)) > 1) continue;
                texels[(y + size) % size * size + (x + size) % size] =
                    glm::packHalf4x16({way.x / size, way.y / size, chance, 1});
            }
    }
    const auto bytes = std::as_bytes(std::span(texels));
    return {{size, size, gfx::Format::Rgba16f},
            {.wrapU = gfx::Wrap::Repeat, .wrapV = gfx::Wrap::Repeat},
            {bytes.begin(), bytes.end()}};
}

}  // namespace corsac::terrain
