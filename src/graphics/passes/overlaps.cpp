#include "passes/overlaps.hpp"

#include "frame/numbers.hpp"
#include "frame/path_records.hpp"
#include "frame/retained/contents.hpp"
#include "gfx/rects.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

// Each record is compared with all the earlier ones of its run, so this bounds the time for each.
constexpr std::size_t longestRun = 256;
constexpr std::size_t mostCopies = 12;
// Shapes that share an edge must not count as overlapping because of rounding.
constexpr double sliver = 1.0 / 512;

// Whether a line along one of `a`'s sides has `b` wholly on its other side.
bool separates(const Footprint& a, const Footprint& b) {
    for (std::size_t i = 0; i < a.corners.size(); ++i) {
        const Vec2 side = a.corners[(i + 1) % a.corners.size()] - a.corners[i];
        const double length = std::sqrt(side.x * side.x + side.y * side.y);
        if (length == 0) continue;
        const auto rangeOf = [&](const Footprint& shape) {
            std::array<double, 4> along{};
            std::ranges::transform(shape.corners, along.begin(),
                                   [&](const Vec2& point) { return point.x * side.y - point.y * side.x; });
            return std::ranges::minmax(along);
        };
        const auto own = rangeOf(a), other = rangeOf(b);
        if (std::max(other.min - own.max, own.min - other.max) > (a.margin + b.margin - sliver) * length) return true;
    }
    return false;
}

bool overlap(const Footprint& a, const Footprint& b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y && !separates(a, b) &&
           !separates(b, a);
}

// Makes the rectangles cover one more. They stay few and apart, since each takes a command and an overlap a barrier.
void cover(std::vector<gfx::PixelRect>& rects, gfx::PixelRect added) {
    const auto joins = [&](const gfx::PixelRect& rect) {
        return rects.size() >= mostCopies || (rect.x < added.x + added.width && added.x < rect.x + rect.width &&
                                              rect.y < added.y + added.height && added.y < rect.y + rect.height);
    };
    for (auto found = std::ranges::find_if(rects, joins); found != rects.end();
         found = std::ranges::find_if(rects, joins)) {
        added = enclosing(*found, added);
        rects.erase(found);
    }
    rects.push_back(added);
}

class Footprints {
public:
    Footprints(const draw::Frame& frame, const Scene& scene, const draw::Batch& batch)
        : frame_(frame), scene_(scene), shading_(frame.shadingOf(batch)),
          tint_(batch.retained >= 0 ? frame.retained[batch.retained]->color : UINT32_MAX) {}

    // The records are those of one shape.
    Footprint of(std::span<const draw::Quad> records, const draw::Affine2& toWorld) const {
        if (movesVertices()) return anywhere();
        return draw::isPath(records[0]) ? ofPath(records, toWorld) : ofQuad(records[0], toWorld);
    }

    Footprint of(const draw::Affine3& model, const draw::Placed::Appearance& appearance) const {
        return movesVertices() ? anywhere() : ofInstance(model, appearance);
    }

private:
    static Footprint ofBox(Vec2 low, Vec2 high) {
        return {{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, 0, low, high};
    }
    static Footprint anywhere() { return ofBox({-1e9, -1e9}, {1e9, 1e9}); }

    // A game's `vertex` may put them anywhere, and so may a material's own stages.
    bool movesVertices() const { return shading_ && (!shading_->program || shading_->program->hasVertex); }

    // Nothing for a point that is not in front of the eye.
    std::optional<Vec2> pixelOf(const Vec3& world) const {
        const Vec3 at = scene_.optics.curvature.bent(world - scene_.optics.origin);
        const Float4x4& m = scene_.toTarget;
        const auto row = [&](std::size_t i) { return m[i] * at.x + m[4 + i] * at.y + m[8 + i] * at.z + m[12 + i]; };
        const double w = row(3);
        if (!(w > 1e-9)) return std::nullopt;
        return Vec2{(row(0) / w + 1) * scene_.uniforms.halfTarget[0], (row(1) / w + 1) * scene_.uniforms.halfTarget[1]};
    }

    // The box around the points, which it also gives in `pixels`.
    template <std::size_t Count>
    std::optional<Footprint> around(const std::array<Vec3, Count>& points, double margin,
                                    std::array<Vec2, Count>& pixels) const {
        Vec2 low{INFINITY, INFINITY}, high = -low;
        for (std::size_t i = 0; i < Count; ++i) {
            const std::optional<Vec2> pixel = pixelOf(points[i]);
            if (!pixel) return std::nullopt;
            pixels[i] = *pixel;
            low = {std::min(low.x, pixel->x - margin), std::min(low.y, pixel->y - margin)};
            high = {std::max(high.x, pixel->x + margin), std::max(high.y, pixel->y + margin)};
        }
        return ofBox(low, high);
    }

    Footprint ofPolygon(const std::array<Vec3, 4>& points, double margin) const {
        std::array<Vec2, 4> pixels;
        std::optional<Footprint> found = around(points, 2 * margin, pixels);
        if (!found) return anywhere();
        found->corners = pixels;
        found->margin = margin;
        return *found;
    }

    Footprint ofFlat(const std::array<Vec2, 4>& corners, const draw::Affine2& toWorld, double margin) const {
        std::array<Vec3, 4> points;
        std::ranges::transform(corners, points.begin(), [&](Vec2 corner) {
            const Vec2 at = toWorld.apply(corner.x, corner.y);
            return Vec3{at.x, at.y, 0};
        });
        return ofPolygon(points, margin);
    }

    bool showsPlainly(uint32_t color) const {
        return draw::isOpaque(color & tint_) && !shading_ && scene_.uniforms.fogPerUnit == 0;
    }

    Footprint ofQuad(const draw::Quad& quad, const draw::Affine2& toWorld) const {
        const uint32_t kind = quad.style >> draw::styleKindShift & 7;
        const Vec2 corner{quad.x, quad.y}, across{quad.ux, quad.uy}, up{quad.vx, quad.vy};
        if (kind >= draw::kindTriangle) return ofFlat({corner, across, up, up}, toWorld, 0);
        Footprint found = ofFlat({corner, corner + across, corner + across + up, corner + up}, toWorld,
                                 kind == draw::kindPlain ? 0 : scene_.uniforms.edgeMargin);
        found.isOpaque = kind == draw::kindPlain && !(quad.style & draw::stylePaintMask) && showsPlainly(quad.color);
        return found;
    }

    Footprint ofPath(std::span<const draw::Quad> records, const draw::Affine2& toWorld) const {
        Vec2 low{INFINITY, INFINITY}, high = -low;
        for (const draw::Quad& record : records) {
            const Rect box = draw::pathBounds(&record);
            low = {std::min(low.x, box.x), std::min(low.y, box.y)};
            high = {std::max(high.x, box.x + box.width), std::max(high.y, box.y + box.height)};
        }
        // The faded edge of a sharp corner reaches several pixels past it.
        return ofFlat({low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, toWorld,
                      draw::miterLimit * (1 + scene_.uniforms.edgeMargin));
    }

    Footprint ofInstance(const draw::Affine3& model, const draw::Placed::Appearance& appearance) const {
        const auto [color, style, part, uses] = appearance;
        if (uses & draw::useBeams) {
            const Vec3 from = model.apply(-1, 0, 0), to = model.apply(1, 0, 0);
            return ofPolygon({from, from, to, to}, model.axes[1][0]);
        }
        std::array<Vec3, 8> points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const draw::Bounds& bounds = frame_.parts[part].bounds;
            const auto along = [&](int axis) {
                return bounds.center[axis] + (i >> axis & 1 ? bounds.extent[axis] : -bounds.extent[axis]);
            };
            points[i] = model.apply(along(0), along(1), along(2));
        }
        std::array<Vec2, 8> pixels;
        const bool bends = scene_.optics.curvature.rate != 0;
        Footprint found = bends ? anywhere() : around(points, 1, pixels).value_or(anywhere());
        found.isOpaque = !(uses & (draw::useTexture | draw::useColors)) && showsPlainly(color);
        return found;
    }

    const draw::Frame& frame_;
    const Scene& scene_;
    const draw::Shading* shading_;
    uint32_t tint_;  // multiplies the colour of each record
};

}  // namespace

void OverlapSplitter::addQuads(std::span<const draw::Quad> quads, uint32_t first, uint32_t end,
                               const draw::Affine2& toWorld, const Drawer& drawer) {
    const Footprints footprints(frame_, scene_, batch_);
    while (first < end) {
        const uint32_t length = draw::isPath(quads[first]) ? (uint32_t(quads[first].vy) & draw::linkSpanMask) + 1 : 1;
        add(footprints.of(quads.subspan(first, length), toWorld), first, first + length, drawer);
        first += length;
    }
}

void OverlapSplitter::addInstance(uint32_t index, const draw::Affine3& model,
                                  const draw::Placed::Appearance& appearance, const Drawer& drawer) {
    add(Footprints(frame_, scene_, batch_).of(model, appearance), index, index + 1, drawer);
}

void OverlapSplitter::add(const Footprint& next, uint32_t first, uint32_t end, const Drawer& drawer) {
    const auto column = [&](double x) { return int(std::clamp<double>(x, scissor_.x, scissor_.x + scissor_.width)); };
    const auto row = [&](double y) { return int(std::clamp<double>(y, scissor_.y, scissor_.y + scissor_.height)); };
    const int left = column(next.low.x - 1), top = row(next.low.y - 1);
    const gfx::PixelRect pixels{left, top, column(next.high.x + 2) - left, row(next.high.y + 2) - top};
    if (pixels.width == 0 || pixels.height == 0) return;
    const auto meets = [&](const Footprint& other) { return overlap(other, next); };
    if (run_.size() == longestRun || (!next.isOpaque && std::ranges::any_of(run_, meets))) drawer.flush();
    // First, since the drawer may end the run for reasons of its own.
    drawer.add(first, end);
    run_.push_back(next);
    cover(pixels_, pixels);
}

void OverlapSplitter::endRun() {
    copy_(pixels_);
    run_.clear();
    pixels_.clear();
}

}  // namespace corsac::render
