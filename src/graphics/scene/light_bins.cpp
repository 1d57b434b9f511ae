#include "scene/light_bins.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

using Row = std::array<double, 4>;

Row rowOf(const draw::Matrix& m, int i) { return {m[i], m[4 + i], m[8 + i], m[12 + i]}; }
double dot3(const Row& a, const Row& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double valueAt(const Row& row, const Vec3& p) { return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3]; }

// The range of `row` / `w` over a sphere: where the plane row - t * w touches it. All of -1..1 if it reaches the eye.
std::pair<double, double> rangeOver(const Row& row, const Row& w, const Vec3& center, double radius) {
    const double x = valueAt(row, center), depth = valueAt(w, center), rr = radius * radius;
    const double a = depth * depth - rr * dot3(w, w), b = x * depth - rr * dot3(row, w),
                 c = x * x - rr * dot3(row, row);
    if (a <= 0 || depth <= 0) return {-1, 1};
    const double root = std::sqrt(std::max(b * b - a * c, 0.0));
    return {(b - root) / a, (b + root) / a};
}

bool isOutside(const Row& plane, const Vec3& center, double radius) {
    return valueAt(plane, center) < -radius * std::sqrt(dot3(plane, plane));
}

}  // namespace

void LightBins::build(const draw::Frame& frame, uint32_t view, const draw::Optics& optics, const Rect& picture,
                      const Rect& shown, ViewUniforms& uniforms) {
    const Row x = rowOf(optics.toClip, 0), y = rowOf(optics.toClip, 1), z = rowOf(optics.toClip, 2),
              w = rowOf(optics.toClip, 3);
    const double zLength = std::max(std::sqrt(dot3(z, z)), 1e-30);
    const Row ahead{z[0] / zLength, z[1] / zLength, z[2] / zLength, z[3] / zLength};  // distance past the near plane
    const Row beyond{w[0] - z[0], w[1] - z[1], w[2] - z[2], w[3] - z[3]};

    seen_.clear();
    double nearest = INFINITY, furthest = 0;
    for (const auto& [position, reach, color, lightView] : frame.pointLights) {
        // Lights are binned by where they show. On bent ground, that is a sphere sheared by the slope.
        const auto& [rate, eye] = optics.curvature;
        const Vec3 flat = position - optics.origin, at = optics.curvature.bent(flat);
        const double radius =
            rate == 0 ? reach : reach * (1 + rate * (2 * std::hypot(at.x - eye.x, at.z - eye.y) + reach));
        if (lightView != view || isOutside(z, at, radius) || isOutside(beyond, at, radius)) continue;
        const auto [left, right] = rangeOver(x, w, at, radius);
        const auto [bottom, top] = rangeOver(y, w, at, radius);
        if (right < -1 || left > 1 || top < -1 || bottom > 1) continue;
        const double depth = valueAt(ahead, at);
        seen_.push_back({{{float(flat.x), float(flat.y), float(flat.z), 1 / reach}, {color[0], color[1], color[2], 0}},
                         depth,
                         radius,
                         {picture.x + (1 + left) / 2 * picture.width, picture.y + (1 - top) / 2 * picture.height,
                          picture.x + (1 + right) / 2 * picture.width, picture.y + (1 - bottom) / 2 * picture.height}});
        nearest = std::min(nearest, std::max(depth - radius, -1.0));
        furthest = std::max(furthest, depth + radius);
    }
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
    uniforms.binDepthAxis = {float(ahead[0] * perDepth), float(ahead[1] * perDepth), float(ahead[2] * perDepth),
                             float((ahead[3] - nearest) * perDepth)};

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
