#include "frame/cube_map.hpp"

#include "base/fail.hpp"
#include "frame/colors.hpp"
#include "frame/numbers.hpp"
#include "frame/ramp.hpp"

#include <corsac/random.hpp>
#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::draw {

namespace {

// Well inside the half floats that the GPU keeps.
constexpr double brightestCell = 1e4;

struct Face {
    Vec3 normal, right, down;
    int crossColumn, crossRow;
};

constexpr std::array<Face, 6> cubeFaces{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}, 2, 1},
                                         {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}, 0, 1},
                                         {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, 1, 0},
                                         {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}, 1, 2},
                                         {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}, 1, 1},
                                         {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}, 3, 1}}};

// `colorOf` takes a face, a column and a row.
template <class ColorOf>
std::shared_ptr<const CubeMap> fill(const char* call, int size, const LightMapOptions& options,
                                    const ColorOf& colorOf) {
    if (size < 1 || size > maxCubeMapSize) fail("{}: a face's size is {}; pass 1 to {}", call, size, maxCubeMapSize);
    if (!(options.noise >= 0 && options.noise <= 1)) fail("{}: noise is {:g}; pass 0 to 1", call, options.noise);
    auto map = std::make_shared<CubeMap>(CubeMap{size, options.filter == Filter::Nearest});
    map->texels.reserve(std::size_t{6} * size * size);
    math::Random random(options.seed);
    const auto channel = [&](double value) {
        return float(std::clamp(value * (1 + options.noise * (2 * random.number() - 1)), 0.0, brightestCell));
    };
    for (int face = 0; face < 6; ++face)
        for (int row = 0; row < size; ++row)
            for (int column = 0; column < size; ++column) {
                const Color color = colorOf(face, column, row);
                map->texels.push_back({channel(color.r), channel(color.g), channel(color.b)});
            }
    return map;
}

std::shared_ptr<const CubeMap> bake(const LightRamps& ramps, const LightMapOptions& options) {
    constexpr const char* call = "sky.lightMap";
    checkRamp(call, "sun", ramps.sun);
    checkRamp(call, "up", ramps.up);
    for (const Color& color : ramps.sun.values) requireColor(call, "sun", color);
    for (const Color& color : ramps.up.values) requireColor(call, "up", color);
    if (ramps.sun.values.empty() && ramps.up.values.empty())
        fail("{}: there is no ramp; pass colours as `sun`, as `up`, or as both", call);
    return fill(call, ramps.size, options, [&](int face, int column, int row) {
        const auto across = [&](int cell) { return (2.0 * cell + 1) / ramps.size - 1; };
        const Face& axes = cubeFaces[face];
        const Vec3 normal = math::normalized(axes.normal + axes.right * across(column) + axes.down * across(row));
        const Color sun = valueAt(ramps.sun, (1 + normal.z) / 2), up = valueAt(ramps.up, (1 + normal.y) / 2);
        return Color{sun.r + up.r, sun.g + up.g, sun.b + up.b};
    });
}

}  // namespace

std::shared_ptr<const CubeMap> cubeMapOf(const char* place, const Pixels& faces, const LightMapOptions& options) {
    const std::int64_t width = faces.width, height = faces.height;
    const bool inRow = width == 6 * height, inColumn = height == 6 * width;
    if (width < 1 || !(inRow || inColumn || 3 * width == 4 * height))
        fail("{}: the image is {}x{}; pass six square faces in a row or a column, or a cross 4 faces wide and 3 high",
             place, width, height);
    if (faces.rgba.size() % 4 || std::ssize(faces.rgba) / 4 != width * height)
        fail("{}: there are {} bytes for {}x{} pixels; pass 4 for each", place, faces.rgba.size(), width, height);
    const int size = inRow ? faces.height : inColumn ? faces.width : faces.width / 4;
    return fill(place, size, options, [&](int face, int column, int row) {
        const int left = inRow ? face : inColumn ? 0 : cubeFaces[face].crossColumn;
        const int top = inRow ? 0 : inColumn ? face : cubeFaces[face].crossRow;
        const std::uint8_t* texel = &faces.rgba[4 * ((top * size + row) * width + (left * size + column))];
        return Color{texel[0] / 255.0, texel[1] / 255.0, texel[2] / 255.0};
    });
}

}  // namespace corsac::draw

namespace corsac {

LightMap::LightMap(const LightRamps& ramps, const LightMapOptions& options) : data_(draw::bake(ramps, options)) {}

LightMap::LightMap(const Pixels& faces, const LightMapOptions& options)
    : data_(draw::cubeMapOf("LightMap", faces, options)) {}

int LightMap::size() const { return data_->size; }

Color LightMap::at(double x, double y, double z) const {
    draw::requireUsable("lightMap:at", "x y z", x, y, z);
    const Vec3 direction{x, y, z};
    const auto facing = [&](const draw::Face& face) { return math::dot(face.normal, direction); };
    const auto* face = std::ranges::max_element(draw::cubeFaces, {}, facing);
    if (facing(*face) == 0) fail("lightMap:at: the direction has no length; pass one such as 0, 1, 0");
    const auto cell = [&](const Vec3& axis) {
        return std::min(static_cast<int>((1 + math::dot(axis, direction) / facing(*face)) / 2 * size()), size() - 1);
    };
    const auto [r, g, b] =
        data_->texels[((face - draw::cubeFaces.begin()) * size() + cell(face->down)) * size() + cell(face->right)];
    return {r, g, b};
}

}  // namespace corsac
