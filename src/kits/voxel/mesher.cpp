#include "voxel/mesher.hpp"

#include "base/fail.hpp"
#include "frame/geometry.hpp"

#include <cmath>

namespace corsac::voxel {

namespace {

class Quads {
public:
    explicit Quads(const Position& size) : middleX_(float(size[0]) / 2), middleZ_(float(size[2]) / 2) {}

    // The corners go counter-clockwise as seen from outside.
    void add(const std::array<Position, 4>& corners, const Position& normal, const std::array<std::uint8_t, 3>& color,
             const std::array<double, 4>& light) {
        const auto first = static_cast<std::uint32_t>(vertices_.size() / 8);
        for (int i = 0; i < 4; ++i) {
            const auto [x, y, z] = corners[i];
            vertices_.insert(vertices_.end(), {float(x) - middleX_, float(y), float(z) - middleZ_, float(normal[0]),
                                               float(normal[1]), float(normal[2]), 0, 0});
            for (const std::uint8_t channel : color) colors_.push_back(std::lround(channel * light[i]));
            colors_.push_back(255);
        }
        // Cutting along the brighter diagonal keeps a dark corner from smearing across the face.
        const std::uint32_t turn = light[0] + light[2] < light[1] + light[3];
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + (corner + turn) % 4);
    }

    Mesh finish(bool closed) const {
        Mesh mesh(vertices_, indices_);
        mesh.setColors(colors_);
        mesh.data().geometry->closed = closed;
        return mesh;
    }

private:
    float middleX_, middleZ_;
    std::vector<float> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint8_t> colors_;
};

Position moved(Position at, int axis, int by) {
    at[axis] += by;
    return at;
}

template <class Visit>
void forEachOpenFace(const Grid& grid, Visit&& visit) {
    grid.forEach([&](const Position& at, const Cell& cell) {
        for (int axis = 0; axis < 3; ++axis)
            for (const int side : {-1, 1})
                if (!grid.at(moved(at, axis, side))) visit(at, cell, axis, side);
    });
}

Mesh shadowOf(const Grid& grid) {
    const auto [width, height, length] = grid.size();
    std::vector<bool> covered(std::size_t{1} * width * length);
    Quads quads(grid.size());
    grid.forEach([&](const Position& at, const Cell& cell) {
        const int x = at[0], z = at[2], index = z * grid.size()[0] + x;
        if (cell.kind != Cell::Kind::Solid || covered[index]) return;
        covered[index] = true;
        quads.add({{{x, 0, z}, {x, 0, z + 1}, {x + 1, 0, z + 1}, {x + 1, 0, z}}}, {0, 1, 0}, {255, 255, 255},
                  {1, 1, 1, 1});
    });
    return quads.finish(false);
}

}  // namespace

Meshes meshGrid(const Grid& grid, double occlusion, const std::string& place) {
    if (!(occlusion >= 0 && occlusion <= 1)) fail("{}: occlusion is {}; pass 0 to 1", place, occlusion);
    int faces = 0;
    forEachOpenFace(grid, [&](const Position&, const Cell&, int, int) {
        if (++faces > maxFaces)
            fail("{}: the model shows over {} faces, which is the limit; split it into several", place, maxFaces);
    });

    Quads lit(grid.size()), glowing(grid.size());
    forEachOpenFace(grid, [&](const Position& at, const Cell& cell, int axis, int side) {
        const int u = (axis + (side > 0 ? 1 : 2)) % 3, v = 3 - axis - u;
        const Position outside = moved(at, axis, side), base = moved(at, axis, side > 0);
        const bool glows = cell.kind == Cell::Kind::Glowing;
        std::array<Position, 4> corners{};
        std::array<double, 4> light{};
        for (int i = 0; i < 4; ++i) {
            const int du = i == 1 || i == 2, dv = i >= 2;
            corners[i] = moved(moved(base, u, du), v, dv);
            const Position besideU = moved(outside, u, 2 * du - 1);
            const int sides = bool(grid.at(besideU)) + bool(grid.at(moved(outside, v, 2 * dv - 1)));
            const int around = sides == 2 ? 3 : sides + bool(grid.at(moved(besideU, v, 2 * dv - 1)));
            light[i] = glows ? 1 : 1 - occlusion * around / 3;
        }
        (glows ? glowing : lit).add(corners, moved({}, axis, side), cell.color, light);
    });
    // With glowing faces the lit ones are open, but only where those cover them.
    return {lit.finish(true), glowing.finish(true), shadowOf(grid)};
}

}  // namespace corsac::voxel
