#include "scene/lamp_atlas.hpp"

#include <bit>

namespace corsac::render {

namespace {

constexpr int smallestTile = 32, largestTile = 2048;
// A small lamp still gets this many, where the budget allows.
constexpr double modestResolution = 256;
constexpr double texelBudget = 8.0 * largestTile * largestTile;
// A wider cone would waste one flat map on its rim, and takes the sides of a cube.
constexpr double widestSingleMap = pi / 3;

int tileFor(double resolution) { return int(std::bit_ceil(unsigned(std::ceil(resolution)))); }

// Of half the angle that one map must cover.
double tangentOf(const draw::Lamp& lamp) {
    return lamp.angle > widestSingleMap ? 1 : std::tan(std::max(lamp.angle, 1e-4));
}

// Depth of 16 bits takes half the time to clear and to write. A map holds the clearance over the distance, so a step of
// it then stays under 1/512 of any distance in the lamp's reach, which is less than a lookup's usual offset. Lamps that
// are out of sight count too, so that the choice does not change as the camera moves.
gfx::Format depthFormatFor(const draw::View& view) {
    constexpr double mostClearances = 128;
    for (std::size_t i = 0; i < view.lampCount(); ++i)
        if (const draw::Lamp& lamp = view.lamp(i);
            lamp.options.shadows && lamp.light.radius > mostClearances * *lamp.options.shadows->clearance)
            return gfx::Format::Depth32f;
    return gfx::Format::Depth16;
}

// Every second bit, from the lowest.
int evenBits(std::uint32_t number) {
    int result = 0;
    for (int bit = 0; number != 0; ++bit, number >>= 2) result |= int(number & 1) << bit;
    return result;
}

// The right, up and forward axes of a map.
using MapAxes = std::array<Vec3, 3>;

// shaders/lamps.glsl turns a point in the same way.
MapAxes sideOfCube(const MapAxes& lamp, std::size_t side) {
    const std::size_t turn = side / 2;
    const double sign = side % 2 ? -1 : 1;
    return {lamp[turn] * sign, lamp[(turn + 1) % 3], lamp[(turn + 2) % 3] * sign};
}

// The depth is (scale * w + shift) / w, where w is the distance along the forward axis.
draw::Matrix projectionFrom(const Vec3& apex, const MapAxes& axes, double tangent, double scale, double shift) {
    const std::array rows{axes[0] / tangent, axes[1] / tangent, axes[2] * scale, axes[2]};
    draw::Matrix matrix;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        matrix[i] = rows[i].x, matrix[4 + i] = rows[i].y, matrix[8 + i] = rows[i].z;
        matrix[12 + i] = (i == 2 ? shift : 0) - math::dot(rows[i], apex);
    }
    return matrix;
}

// Whether the view may show some of the pyramid that a map covers.
bool mayShow(const SphereSight& sight, const Vec3& apex, const MapAxes& axes, double tangent, double length) {
    return std::ranges::none_of(sight.planes, [&](const draw::HalfSpace& plane) {
        const double across = std::abs(math::dot(plane.normal, axes[0])) + std::abs(math::dot(plane.normal, axes[1]));
        const double gain = std::clamp(math::dot(plane.normal, axes[2]) + tangent * across, 0.0, 1.0);
        return valueAt(plane, apex) + gain * length < 0;
    });
}

}  // namespace

double LampAtlas::Candidate::resolution(double share) const {
    return std::clamp(wanted * share, double(smallestTile), most);
}

void LampAtlas::plan(const draw::View& view, const draw::Optics& optics, double height) {
    const SphereSight sight(optics);
    format_ = depthFormatFor(view);
    findCandidates(view, optics, sight, height);
    const auto importanceAt = [&](std::size_t rank) {
        return rank < candidates_.size() ? candidates_[rank].importance : 0;
    };
    const double full = importanceAt(fullLamps - 1), none = importanceAt(mostLamps);
    if (candidates_.size() > mostLamps) candidates_.resize(mostLamps);

    const double share = affordableShare();
    casters_.clear();
    faces_.clear();
    double texels = 0;
    for (const Candidate& candidate : candidates_) {
        const double strength = candidate.importance >= full ? 1 : (candidate.importance - none) / (full - none);
        if (candidate.presence < 1 || strength <= 0) continue;
        const double tile =
            addCaster(view.lamp(candidate.index), candidate, candidate.resolution(share), strength, optics, sight);
        texels += candidate.faceCount * tile * tile;
    }
    pack(texels);
}

// A lamp that is just out of sight counts in part, so that the others do not change at once when it comes in.
void LampAtlas::findCandidates(const draw::View& view, const draw::Optics& optics, const SphereSight& sight,
                               double height) {
    candidates_.clear();
    const double spread = math::length(sight.w.normal), pixelsPerUnit = math::length(sight.y.normal) * height / 2;
    for (std::size_t i = 0; i < view.lampCount(); ++i) {
        const draw::Lamp& lamp = view.lamp(i);
        if (!lamp.options.shadows || lamp.angle == 0 || lamp.light.color == Float3{}) continue;
        const Sphere reach = reachOf(lamp, optics.origin), shown = sight.bent(reach);
        const double presence = std::min(1 - sight.gapTo(shown) / shown.radius, 1.0);
        // In perspective this goes by the distance from the eye, which turning does not change.
        const auto away = [&](const draw::HalfSpace& row) {
            return valueAt(row, shown.center) / math::length(row.normal);
        };
        const double distance = spread > 0 ? std::hypot(away(sight.x), away(sight.y), away(sight.w)) : 0;
        const double pixels =
            pixelsPerUnit / (spread > 0 ? spread * std::hypot(distance, reach.radius / 2) : std::abs(sight.w.offset));
        // Without perspective, the middle of the picture matters most.
        const double aside =
            spread > 0 ? 1 : std::hypot(valueAt(sight.x, shown.center), valueAt(sight.y, shown.center), 1.0);
        const double importance = presence * reach.radius * pixels / aside;
        if (!(importance > 0 && std::isfinite(importance))) continue;
        candidates_.push_back({.index = i,
                               .reach = reach,
                               .presence = presence,
                               .importance = importance,
                               .wanted = std::max(lamp.light.radius * tangentOf(lamp) * pixels, modestResolution),
                               .most = double(std::clamp(lamp.options.shadows->size, smallestTile, largestTile)),
                               .faceCount = lamp.angle > widestSingleMap ? 6 : 1});
    }
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::importance);
}

// The share of what they want that all lamps can have, even if each then just needs the next larger tile.
double LampAtlas::affordableShare() const {
    const auto fits = [&](double share) {
        double texels = 0;
        for (const Candidate& candidate : candidates_) {
            const double side = std::min<double>(2 * candidate.resolution(share), tileFor(candidate.most));
            texels += candidate.presence * candidate.faceCount * side * side;
        }
        return texels <= texelBudget;
    };
    if (fits(1)) return 1;
    double low = -128, high = 0;
    for (int step = 0; step < 20; ++step) {
        const double middle = (low + high) / 2;
        (fits(std::exp2(middle)) ? low : high) = middle;
    }
    return std::exp2(low);
}

int LampAtlas::addCaster(const draw::Lamp& lamp, const Candidate& candidate, double resolution, double strength,
                         const draw::Optics& optics, const SphereSight& sight) {
    const ShadowOptions& options = *lamp.options.shadows;
    const int tile = tileFor(resolution);
    const double spacing = 0.5 * std::clamp(options.filter, 0.0, 8.0);
    const double offset = 0.4 * std::clamp(options.normalBias, 0.0, 16.0);
    // Each map reaches so far past its own directions that no tap leaves it, so the sides of a cube have no seams.
    const bool isCube = candidate.faceCount > 1;
    const double border = std::min(2 * (spacing + (isCube ? 0 : offset)) + 1, tile / 4.0);
    const double tangent = tangentOf(lamp) / (1 - 2 * border / tile);
    const double texel = 2 * tangent / resolution, clearance = *options.clearance, length = lamp.light.radius;

    const Vec3 upright = std::abs(lamp.axis.y) < 0.999 ? Vec3{0, 1, 0} : Vec3{0, 0, -1};
    const Vec3 right = math::normalized(math::cross(lamp.axis, upright)), up = math::cross(right, lamp.axis);
    // So that rounding never makes a surface shade itself.
    const double depthBias = format_ == gfx::Format::Depth16 ? -1.0 / UINT16_MAX : 0;
    const Vec3 apex = lamp.light.position - optics.origin;
    for (std::size_t side = 0; side < std::size_t(candidate.faceCount); ++side) {
        // No direction of the side behind a cone is within 125 degrees of its axis.
        if (side == 1 && lamp.angle < 2) continue;
        const MapAxes axes = sideOfCube({right, up, lamp.axis}, side);
        // A lookup starts a little off its surface, and so may fall on a neighbouring side.
        if (optics.curvature.rate == 0 && !mayShow(sight, apex, axes, tangent + 2 * offset * texel, length)) continue;
        const double stretch = length / (length - clearance);
        faces_.push_back({.caster = casters_.size(),
                          .side = side,
                          .culling = projectionFrom(apex, axes, tangent, stretch, -stretch * clearance),
                          .toMap = projectionFrom(apex, axes, tangent, depthBias, clearance),
                          .tile = {0, 0, tile, tile},
                          .page = 0});
    }
    LampShadowRecord record{.right = {float(right.x), float(right.y), float(right.z)},
                            .strength = float(strength),
                            .up = {float(up.x), float(up.y), float(up.z)},
                            .clearance = float(clearance),
                            .spacing = float(spacing * texel),
                            .offset = float(offset * texel),
                            .edge = float(tangent * (1 - 1.0 / tile)),
                            .isCube = isCube,
                            .tiles = {}};
    casters_.push_back({candidate.index, candidate.reach, record});
    return tile;
}

// From the largest down, squares whose sides are powers of two follow each other along a Z-order curve with no gaps.
void LampAtlas::pack(double texels) {
    pageSide_ = std::min(tileFor(std::sqrt(texels)), largestTile);
    pageCount_ = tileFor(texels / pageSide_ / pageSide_);
    std::ranges::stable_sort(faces_, std::greater(), [](const Face& face) { return face.tile.width; });
    const auto perPage = std::uint32_t(pageSide_ * pageSide_);
    std::uint32_t used = 0;
    for (Face& face : faces_) {
        auto& [x, y, width, height] = face.tile;
        face.page = int(used / perPage);
        x = evenBits(used % perPage), y = evenBits(used % perPage >> 1);
        used += width * height;
        LampShadowRecord& record = casters_[face.caster].record;
        const auto share = [&](double count) { return float(count / pageSide_); };
        record.tiles[face.side] = {share(x + width / 2.0), share(y + height / 2.0), float(face.page),
                                   share((width - 1) / 2.0) / record.edge};
    }
}

const LampShadowRecord* LampAtlas::shadowOf(std::size_t lamp) const {
    const auto found = std::ranges::find(casters_, lamp, &Caster::index);
    return found == casters_.end() ? nullptr : &found->record;
}

}  // namespace corsac::render
