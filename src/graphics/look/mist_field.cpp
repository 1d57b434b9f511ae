#include "look/mist_field.hpp"

#include "base/fail.hpp"
#include "frame/colors.hpp"

#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::look {

namespace {

constexpr const char* newMist = "mist.new";
constexpr const char* drawMist = "draw:mist";
constexpr double maxReach = 128;  // in cells
constexpr double maxCell = 1e15;  // where doubles stop telling cells apart
// Heights outlive this many draws without use, so that the views of a split screen keep theirs.
constexpr std::uint64_t usesKept = 64;
// In widths of a sprite. One that is nearer would fill the picture.
constexpr double goneAt = 0.7, wholeAt = 2;

const MistOptions& checked(const MistOptions& options) {
    draw::requireClampedColor(newMist, "color", options.color);
    for (const auto& [name, length] : {std::pair{"size", options.size},
                                       {"thickness", options.thickness},
                                       {"spacing", options.spacing},
                                       {"distance", options.distance}})
        if (!(length >= 1e-3 && length <= 1e9)) fail("{}: {} is {:g}; pass 0.001 to 1e9", newMist, name, length);
    if (options.distance > maxReach * options.spacing)
        fail("{}: distance is {:g}, which is over {:g} times the spacing of {:g}; space the sprites further apart",
             newMist, options.distance, maxReach, options.spacing);
    if (!(options.cover >= 0 && options.cover <= 1)) fail("{}: cover is {:g}; pass 0 to 1", newMist, options.cover);
    draw::requireUsable(newMist, "lift ceiling wind wind", options.lift, options.ceiling.value_or(0), options.wind.x,
                        options.wind.y);
    if (options.area) {
        draw::requireUsable(newMist, "area area", options.area->x, options.area->y);
        draw::requirePositive(newMist, "the area's width", options.area->width);
        draw::requirePositive(newMist, "the area's depth", options.area->height);
    }
    return options;
}

Vec3 eyeOf(const draw::Recorder& recorder) {
    if (recorder.context.view().setup.lens == draw::Lens::Flat)
        fail("{}: the view has no camera, and mist gathers around one; call setCamera first", drawMist);
    return recorder.context.view().setup.eye;
}

// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

}  // namespace

std::size_t MistField::CellHash::operator()(const Cell& cell) const {
    return scrambled(std::uint64_t(cell.x) * 0x9e3779b97f4a7c15 + std::uint64_t(cell.z));
}

MistField::MistField(const MistOptions& given)
    : options(checked(given)), banks_({.seed = given.seed, .frequency = 0.17}) {}

void MistField::update(double dt) {
    draw::requireNotNegative("mist:update", "dt", dt);
    drift_ += options.wind * dt;
    time_ += dt;
}

void MistField::refresh() { ground_.clear(); }

MistField::Cell MistField::cellOf(Vec2 point) const {
    const auto index = [&](double at) {
        return static_cast<std::int64_t>(std::floor(math::clamp(at / options.spacing, -maxCell, maxCell)));
    };
    return {index(point.x), index(point.y)};
}

Vec2 MistField::pointOf(const Cell& cell) const { return Vec2{double(cell.x), double(cell.z)} * options.spacing; }

// The first and last of the cells that are within reach of `center` and in the area, on a grid moved by `shift`.
std::pair<MistField::Cell, MistField::Cell> MistField::cellsAround(Vec2 center, Vec2 shift) const {
    const Vec2 reach{options.distance, options.distance};
    Vec2 low = center - reach, high = center + reach;
    if (const auto& area = options.area) {
        low = {std::max(low.x, area->x), std::max(low.y, area->y)};
        high = {std::min(high.x, area->x + area->width), std::min(high.y, area->y + area->height)};
    }
    return {cellOf(low - shift), cellOf(high - shift)};
}

std::vector<Vec2> MistField::unknownGround(const draw::Recorder& recorder) {
    const Vec3 eye = eyeOf(recorder);
    const Vec2 center{eye.x, eye.z};
    if (++uses_ % usesKept == 0)
        std::erase_if(ground_, [&](const auto& known) { return known.second.lastUse + usesKept < uses_; });
    std::vector<Vec2> unknown;
    const auto [first, last] = cellsAround(center, {});
    for (Cell cell = first; cell.z <= last.z + 1; ++cell.z)
        for (cell.x = first.x; cell.x <= last.x + 1; ++cell.x) {
            // A sprite needs the corners of the cell that it is over.
            if (math::distance(pointOf(cell), center) > options.distance + 1.5 * options.spacing) continue;
            if (const auto known = ground_.find(cell); known != ground_.end())
                known->second.lastUse = uses_;
            else
                unknown.push_back(pointOf(cell));
        }
    return unknown;
}

void MistField::setGround(Vec2 point, double height) {
    if (!std::isnan(height)) draw::requireUsable(drawMist, "a height of the ground", height);
    ground_[cellOf(point + Vec2{0.5, 0.5} * options.spacing)] = {height, uses_};
}

double MistField::groundAt(Vec2 point) const {
    const Cell cell = cellOf(point);
    const Vec2 share = (point - pointOf(cell)) / options.spacing;
    const auto corner = [&](int x, int z) {
        const auto known = ground_.find({cell.x + x, cell.z + z});
        return known != ground_.end() ? known->second.height : options.ground ? NAN : 0;
    };
    return math::lerp(math::lerp(corner(0, 0), corner(1, 0), share.x), math::lerp(corner(0, 1), corner(1, 1), share.x),
                      share.y);
}

double MistField::edgeFade(Vec2 point) const {
    if (!options.area) return 1;
    const auto [x, z, width, depth] = *options.area;
    const double inside = std::min({point.x - x, x + width - point.x, point.y - z, z + depth - point.y});
    return math::smoothstep(0, std::min({options.spacing, width / 4, depth / 4}), inside);
}

void MistField::record(draw::Recorder& recorder) {
    const Vec3 eye = eyeOf(recorder);
    if (options.ground)
        for (const Vec2& point : unknownGround(recorder)) setGround(point, options.ground(point.x, point.y));

    draw::EffectList& list = recorder.context.effects(drawMist);
    const Vec2 center{eye.x, eye.z};
    const auto [first, last] = cellsAround(center, drift_);
    for (Cell cell = first; cell.z <= last.z; ++cell.z)
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            const std::uint64_t bits = scrambled(CellHash{}(cell) + std::uint64_t(options.seed));
            const auto chance = [&](int which) { return double(bits >> 12 * which & 4095) / 4096; };
            const Vec2 point = pointOf(cell) + Vec2{chance(0), chance(1)} * options.spacing + drift_;
            double alpha = edgeFade(point) * math::smoothstep(1, 0.7, math::distance(point, center) / options.distance);
            if (alpha == 0) continue;
            const double bank = banks_.at(double(cell.x % 1000000) + chance(0), double(cell.z % 1000000) + chance(1));
            alpha *= math::smoothstep(0, 0.3, 1.7 * options.cover - 0.7 + math::clamp(bank, -0.7, 0.7));
            if (alpha == 0) continue;

            const double ground = groundAt(point), width = options.size * (0.75 + 0.5 * chance(2));
            const Vec3 at{point.x, ground + options.lift + options.thickness * 0.3 * (chance(3) - 0.5), point.y};
            const double distance = math::distance(at, eye);
            alpha *= math::smoothstep(goneAt, wholeAt, distance / width);
            if (options.ceiling) alpha *= math::smoothstep(0, options.thickness, *options.ceiling - ground);
            if (!(alpha * options.color.a >= 0.5 / 255)) continue;

            // From above, a flat bank looks round.
            const double steepness = std::fabs(at.y - eye.y) / distance;
            const double height = math::lerp(options.thickness * width / options.size, width, steepness);
            const auto [r, g, b, a] = options.color;
            *list.add(1, {}, draw::useSoftness, false, recorder.context.section()) = {
                at,
                float(width),
                {float(std::fmod(chance(4) + time_ * 0.004, 1.0)), float(height), float(width / 4)},
                draw::packColor(r, g, b, a * alpha),
                draw::effectMist};
        }
}

}  // namespace corsac::look

namespace corsac {

Mist::Mist(const MistOptions& options) : data_(std::make_shared<look::MistField>(options)) {}

void Mist::update(double dt) { data_->update(dt); }

void Mist::setColor(double r, double g, double b, double a) {
    draw::requireUsable("mist:setColor", "r g b a", r, g, b, a);
    draw::requireClampedColor("mist:setColor", "the colour", {r, g, b, a});
    data_->options.color = {r, g, b, a};
}

void Mist::setWind(double x, double z) {
    draw::requireUsable("mist:setWind", "x z", x, z);
    data_->options.wind = {x, z};
}

void Mist::refresh() { data_->refresh(); }

}  // namespace corsac
