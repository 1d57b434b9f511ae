#include "terrain/group_mesh.hpp"

#include "frame/numbers.hpp"
#include "frame/vertex_format.hpp"

namespace corsac::terrain {

using std::uint32_t;

namespace {

int rounded(double value) { return floorToInt(value + 0.5); }
int byte(double value) { return std::clamp(rounded(value), 0, 255); }
int signedByte(double value) { return std::clamp(rounded(value), -127, 127); }

Point pointOf(const Vec3& position) {
    return {rounded(position.x * stepsPerBlock), rounded(position.y * stepsPerBlock),
            rounded(position.z * stepsPerBlock)};
}

// A negative number, so that it is never taken for a tile.
int infoOf(double reach, int corner = 0, int pattern = 0) {
    const uint32_t steps = std::min<uint32_t>(floorToInt(reach / terrainReachStep), terrainReachMask);
    return ~static_cast<int>(steps | corner << terrainCornerShift | (pattern & 7) << terrainPatternShift);
}

}  // namespace

const draw::VertexFormat& vertexFormat() {
    static const draw::VertexFormat format{.bytes = sizeof(Vertex),
                                           .layout = {{{sizeof(Vertex)}},
                                                      {{0, gfx::Component::Int16, 4, offsetof(Vertex, position)},
                                                       {1, gfx::Component::Snorm8, 4, offsetof(Vertex, normal)},
                                                       {2, gfx::Component::Uint32, 1, offsetof(Vertex, bytes)}}}};
    return format;
}

uint32_t GroupMesh::detailCount(double distance) const {
    uint32_t end = starts[Fringes];
    for (const auto& [reach, reachEnd] : reaches)
        if (reach > distance) end = reachEnd;
    return end - starts[Fringes];
}

void MeshBuilder::include(const Vec3& position, double margin) {
    for (const double side : {-margin, margin}) {
        bounds_[0].add(position.x + side);
        bounds_[1].add(position.y + side);
        bounds_[2].add(position.z + side);
    }
}

uint32_t MeshBuilder::add(Point point, uint32_t kind, int info, std::array<int, 4> bytes, const Look& look) {
    const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
    const auto component = [](double value) { return static_cast<std::int8_t>(rounded(127 * value)); };
    const auto low = [&](int index) { return static_cast<std::uint8_t>(bytes[index]); };
    const Vec3 normal = math::normalized(look.normal);
    vertices_.push_back({{narrow(point.x), narrow(point.y), narrow(point.z)},
                         narrow(info),
                         {component(normal.x), component(normal.y), component(normal.z), std::int8_t(kind)},
                         {low(0), low(1), low(2), low(3)}});
    const uint32_t light = rounded(15 * look.glow) << 4 | rounded(15 * look.sky);
    colors_.push_back(draw::packColor(look.color.x, look.color.y, look.color.z, 0) | light << 24);
    return vertices_.size() - 1;
}

uint32_t MeshBuilder::groundVertex(Point point, const Look& look, const Vec3& side, const Paint& paint, int tile) {
    return add(point, paint.smooth ? terrainGround : terrainMasonry, tile,
               {byte(255 * side.x), byte(255 * side.y), byte(255 * side.z)}, look);
}

uint32_t MeshBuilder::objectVertex(const Vec3& position, const Look& look, double height, double reach) {
    const int steps = std::clamp(rounded(height * stepsPerBlock), 0, 0xffff);
    return add(pointOf(position), terrainObject, infoOf(reach), {steps, steps >> 8}, look);
}

uint32_t MeshBuilder::waterVertex(Point point, double depth, double sky) {
    return add(point, terrainWater, -1, {byte((depth + terrainShoreHeight) * terrainDepthSteps)},
               {.normal = {0, 1, 0}, .sky = sky});
}

void MeshBuilder::triangle(int section, uint32_t a, uint32_t b, uint32_t c) {
    indices_[section].insert(indices_[section].end(), {a, b, c});
}

void MeshBuilder::quad(Section section, uint32_t kind, const Dab& dab, const Look& look) {
    quads_.push_back({section, float(dab.reach), static_cast<uint32_t>(vertices_.size())});
    // By their square roots, so that a byte holds both a petal and a whole crown.
    const std::array bytes{byte(std::sqrt(dab.width) * terrainSizeSteps),
                           byte(std::sqrt(dab.height) * terrainSizeSteps), rounded(dab.angle * (256 / math::tau)),
                           byte(255 * dab.sway)};
    for (int corner = 0; corner < 4; ++corner)
        add(pointOf(dab.position), kind, infoOf(dab.reach, corner, dab.pattern), bytes, look);
    include(dab.position, std::hypot(dab.width, dab.height) + 2 * dab.sway);
}

void MeshBuilder::dab(Section section, const Dab& dab, const Look& look) { quad(section, terrainDab, dab, look); }
void MeshBuilder::tuft(const Dab& tuft, const Look& look) { quad(Grass, terrainTuft, tuft, look); }

void MeshBuilder::fringe(const Vec3& from, const Vec3& to, const Vec3& out, const Look& look, double reach,
                         int pattern) {
    quads_.push_back({Fringes, float(reach), static_cast<uint32_t>(vertices_.size())});
    const Vec3 steps = out * terrainFringeSteps;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec3& end = corner & 1 ? to : from;
        add(pointOf(end), terrainFringe, infoOf(reach, corner, pattern),
            {signedByte(steps.x), signedByte(steps.y), signedByte(steps.z)}, look);
        include(end, math::length(out));
    }
}

GroupMesh MeshBuilder::finish() {
    std::ranges::stable_sort(quads_, {}, [](const Quad& quad) { return std::pair(quad.section, -quad.reach); });
    uint32_t end = indices_[Walls].size() + indices_[Objects].size() + indices_[Floors].size();
    for (const auto& [section, reach, first] : quads_) {
        triangle(section, first, first + 1, first + 2);
        triangle(section, first + 2, first + 1, first + 3);
        if (mesh.reaches.empty() || mesh.reaches.back().first != reach) mesh.reaches.emplace_back(reach, 0);
        mesh.reaches.back().second = end += 6;
    }

    auto& geometry = *(mesh.geometry = std::make_shared<draw::Geometry>());
    for (int section = 0; section < sectionCount; ++section)
        mesh.starts[section + 1] = mesh.starts[section] + indices_[section].size();
    geometry.indices.reserve(mesh.starts.back());
    for (const auto& list : indices_) geometry.indices.insert(geometry.indices.end(), list.begin(), list.end());
    // Seams reach far down, and are left out so that they do not keep a group in sight.
    for (const int section : {Walls, Objects, Floors, Water})
        for (const uint32_t index : indices_[section]) {
            const auto& [x, y, z] = vertices_[index].position;
            include(Point{x, y, z}.inBlocks(), 0);
        }
    for (int axis = 0; axis < 3 && bounds_[axis].low <= bounds_[axis].high; ++axis) {
        geometry.bounds.center[axis] = (bounds_[axis].low + bounds_[axis].high) / 2;
        geometry.bounds.extent[axis] = (bounds_[axis].high - bounds_[axis].low) / 2 + 0.125F;
    }
    const auto bytes = std::as_bytes(std::span(vertices_));
    geometry.format = &vertexFormat();
    geometry.packed.assign(bytes.begin(), bytes.end());
    geometry.colors.assign(colors_.begin(), colors_.end());
    geometry.vertexCount = vertices_.size();
    mesh.bytes = vertices_.size() * (sizeof(Vertex) + 4) + 4 * geometry.indices.size();
    return std::move(mesh);
}

}  // namespace corsac::terrain
