#include "scene/light_bins.hpp"

#include "frame/physical.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

// The range of `row` / `w` over a sphere: where the plane row - t * w touches it. All of -1..1 if it reaches the eye.
std::pair<double, double> rangeOver(const draw::HalfSpace& row, const draw::HalfSpace& w, const Sphere& sphere) {
    using math::dot;
    const double x = valueAt(row, sphere.center), depth = valueAt(w, sphere.center), rr = sphere.radius * sphere.radius;
    const double a = depth * depth - rr * dot(w.normal, w.normal), b = x * depth - rr * dot(row.normal, w.normal),
                 c = x * x - rr * dot(row.normal, row.normal);
    if (a <= 0 || depth <= 0) return {-1, 1};
    const double root = std::sqrt(std::max(b * b - a * c, 0.0));
    return {(b - root) / a, (b + root) / a};
}

// Angles are measured by their chords, which keep their precision in a narrow cone as cosines do not.
LampRecord recordOf(const draw::Lamp& lamp, const LampShadowRecord* shadow) {
    const double outer = 2 * std::sin(lamp.angle / 2),
                 inner = 2 * std::sin(lamp.angle * (1 - lamp.options.softness) / 2);
    const bool hasCone = lamp.angle < pi;
    return {.axis = {float(lamp.axis.x), float(lamp.axis.y), float(lamp.axis.z)},
            .chord = hasCone ? float(outer) : 4,
            .perChord = hasCone ? float(1 / std::max(outer - inner, 1e-7)) : 1,
            .inverseSquare = lamp.options.inverseSquare,
            .shadow = shadow ? *shadow : LampShadowRecord{}};
}

}  // namespace

void LightBins::build(const draw::Frame& frame, uint32_t view, const draw::Optics& optics, const Rect& picture,
                      const Rect& shown, const LampAtlas* atlas, ViewUniforms& uniforms) {
    const SphereSight sight(optics);
    const draw::HalfSpace& ahead = sight.planes[0];  // distance past the near plane

    seen_.clear();
    lamps_.clear();
    double nearest = INFINITY, furthest = 0;
    // Lights are binned by where they show. Gives whether this one does.
    const auto add = [&](const draw::PointLight& light, const Sphere& reach, std::size_t lampNumber) {
        const Sphere sphere = sight.bent(reach);
        const double depth = valueAt(ahead, sphere.center), radius = sphere.radius;
        if (depth < -radius || valueAt(sight.planes[1], sphere.center) < -radius) return false;
        const auto [left, right] = rangeOver(sight.x, sight.w, sphere);
        const auto [bottom, top] = rangeOver(sight.y, sight.w, sphere);
        if (right < -1 || left > 1 || top < -1 || bottom > 1) return false;
        const Vec3 at = light.position - optics.origin;
        const std::array<float, 3> color = draw::radianceOf(frame.views[view].setup.lighting, light);
        seen_.push_back({{{float(at.x), float(at.y), float(at.z), 1 / light.radius},
                          {color[0], color[1], color[2], float(lampNumber)}},
                         depth,
                         radius,
                         {picture.x + (1 + left) / 2 * picture.width, picture.y + (1 - top) / 2 * picture.height,
                          picture.x + (1 + right) / 2 * picture.width, picture.y + (1 - bottom) / 2 * picture.height}});
        nearest = std::min(nearest, std::max(depth - radius, -1.0));
        furthest = std::max(furthest, depth + radius);
        return true;
    };
    for (const draw::PointLight& light : frame.pointLights)
        if (light.view == view) add(light, {light.position - optics.origin, light.radius}, 0);
    for (std::size_t i = 0; i < frame.views[view].lampCount(); ++i)
        if (const draw::Lamp& lamp = frame.views[view].lamp(i);
            add(lamp.light, reachOf(lamp, optics.origin), lamps_.size() + 1))
            lamps_.push_back(recordOf(lamp, atlas ? atlas->shadowOf(i) : nullptr));
    std::ranges::sort(seen_, {}, &Seen::depth);

    const uint32_t words = (seen_.size() + 31) / 32;
    const auto columns = uint32_t(shown.width) / draw::lightCellSize + 1,
               rows = uint32_t(shown.height) / draw::lightCellSize + 1;
    const double perDepth = 1 / std::max(furthest - nearest, 1e-18);
    uniforms.binWords = words;
    uniforms.binRows = columns * words;
    uniforms.binSlices = uniforms.binRows + rows * words;
    uniforms.binRanges = uniforms.binSlices + draw::lightSlices * words;
    uniforms.binCorner = {float(shown.x), float(shown.y)};
    uniforms.binDepthAxis = {float(ahead.normal.x * perDepth), float(ahead.normal.y * perDepth),
                             float(ahead.normal.z * perDepth), float((ahead.offset - nearest) * perDepth)};

    words_.assign(uniforms.binRanges + draw::lightSlices, 0);
    lights_.clear();
    for (const Seen& seen : seen_) {
        const uint32_t word = lights_.size() / 32, bit = 1U << lights_.size() % 32;
        const auto mark = [&](uint32_t masks, uint32_t count, double from, double to) {
            const auto cell = [&](double at) { return static_cast<uint32_t>(std::clamp(at, 0.0, count - 1.0)); };
            for (uint32_t i = cell(from); i <= cell(to); ++i) words_[masks + i * words + word] |= bit;
            return std::pair(cell(from), cell(to));
        };
        const auto slice = [&](double depth) {
            return std::sqrt(std::max((depth - nearest) * perDepth, 0.0)) * draw::lightSlices;
        };
        mark(0, columns, (seen.box[0] - shown.x) / draw::lightCellSize, (seen.box[2] - shown.x) / draw::lightCellSize);
        mark(uniforms.binRows, rows, (seen.box[1] - shown.y) / draw::lightCellSize,
             (seen.box[3] - shown.y) / draw::lightCellSize);
        const auto [first, last] = mark(uniforms.binSlices, draw::lightSlices, slice(seen.depth - seen.radius),
                                        slice(seen.depth + seen.radius));
        for (uint32_t i = first; i <= last; ++i) {
            uint32_t& range = words_[uniforms.binRanges + i];
            range = (range ? range & 0xffff : word) | (word + 1) << 16;
        }
        lights_.push_back(seen.light);
    }
}

}  // namespace corsac::render
