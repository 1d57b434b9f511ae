// Draw's polylines, polygons, raw triangles and nine-slices.

#include "api/draw_impl.hpp"

#include "api/batch/calls.hpp"
#include "base/fail.hpp"
#include "draw2d/paths.hpp"
#include "draw2d/triangle_writer.hpp"
#include "shapes/fill.hpp"
#include "shapes/stroke.hpp"

#include <algorithm>

namespace corsac {

namespace {

constexpr std::size_t maxPoints = 1 << 16;

void checkPoints(const char* call, std::span<const Vec2> points) {
    if (points.size() > maxPoints)
        fail("{}: there are {} points, over the limit of {}; split the shape", call, points.size(), maxPoints);
    for (const Vec2 point : points) draw::requireUsable(call, "x y", point.x, point.y);
}

// The size of a pixel in the points' units, or 0 if the transform leaves nothing to see. Under a 3D camera pixels have
// no one size, and the replace blend cannot fade an edge, so there the fringe is made too thin to notice.
double pixelSize(const draw::Recorder& recorder, std::span<const Vec2> points, double width) {
    if (!recorder.context.isFlat()) {
        double reach = width;
        for (const Vec2 point : points)
            reach = std::max({reach, std::abs(point.x - points[0].x), std::abs(point.y - points[0].y)});
        return std::min(reach / 4096, width > 0 ? width / 64 : reach);
    }
    const draw::Affine2 toPixels = recorder.flat.toPixels();
    const double scale = std::max(math::length(toPixels.across), math::length(toPixels.up));
    return scale > 1e-12 ? (recorder.context.state().blend == Blend::Replace ? 1.0 / 32 : 1) / scale : 0;
}

// Calls `add` with the corners of each triangle and a bit for each that is transparent. The replace blend has no
// fringe.
void forEachTriangle(const draw::Context& context, const shapes::Tessellation& shape, const auto& add) {
    const int leastSolid = context.state().blend == Blend::Replace ? 3 : 0;
    for (const auto& [corners, solidCount] : shape.triangles)
        if (solidCount >= leastSolid) add(corners, 7U << solidCount & 7);
}

void recordPlain(draw::Recorder& recorder, const char* call, const shapes::Tessellation& shape) {
    draw::TriangleWriter writer(recorder.flat, recorder.context, call);
    forEachTriangle(recorder.context, shape, [&](const auto& corners, unsigned faded) { writer.add(corners, faded); });
}

// `shape` was made from `points` and `width`, whose bounds the selected texture is stretched over.
void record(draw::Recorder& recorder, const char* call, const shapes::Tessellation& shape, std::span<const Vec2> points,
            double width) {
    if (shape.triangles.empty()) return;
    const bool textured = recorder.context.state().texture.image != nullptr;
    if (!textured && shape.opacity == 1) return recordPlain(recorder, call, shape);
    const Color color = draw::unpackColor(recorder.context.color());
    const draw::Affine2 transform = recorder.flat.transform();
    const auto restore = [&](draw::Recorder* target) {
        target->context.setColor(color.r, color.g, color.b, color.a);
        if (textured) target->flat.setTransform(call, transform);
    };
    const std::unique_ptr<draw::Recorder, decltype(restore)> restorer(&recorder, restore);
    const double gain = recorder.context.state().blend == Blend::Premultiplied ? shape.opacity : 1;
    recorder.context.setColor(color.r * gain, color.g * gain, color.b * gain, color.a * shape.opacity);
    if (!textured) return recordPlain(recorder, call, shape);

    // Vertices are floats, so they count from the corner of the bounds.
    const Rect bounds = draw::textureBounds(points, width);
    recorder.flat.setTransform(call, transform.translated(bounds.x, bounds.y));
    const auto vertex = [&](Vec2 at) {
        const double x = at.x - bounds.x, y = at.y - bounds.y, v = y / bounds.height;
        return Vertex2D{float(x), float(y), float(x / bounds.width), float(recorder.flat.yDown() ? v : 1 - v)};
    };
    forEachTriangle(recorder.context, shape, [&](const auto& corners, unsigned faded) {
        recorder.flat.triangle(call, vertex(corners[0]), vertex(corners[1]), vertex(corners[2]), false, faded);
    });
}

// `name` is what the caller calls the width.
void stroke(draw::Recorder& recorder, const char* call, const char* name, std::span<const Vec2> points,
            const LineOptions& options) {
    if (draw::tryStroke(call, recorder.context, recorder.flat.transform(), points, options)) return;
    checkPoints(call, points);
    draw::requireNotNegative(call, name, options.width);
    static thread_local shapes::Stroker stroker;
    if (const double pixel = pixelSize(recorder, points, options.width); pixel > 0)
        record(recorder, call, stroker.stroke(points, options, pixel), points, options.width);
}

[[gnu::noinline]] void fillWithTriangles(draw::Recorder& recorder, const char* call, std::span<const Vec2> points) {
    checkPoints(call, points);
    static thread_local shapes::Filler filler;
    if (const double pixel = pixelSize(recorder, points, 0); pixel > 0)
        record(recorder, call, filler.fill(points, pixel), points, 0);
}

// Where a nine-slice is cut along one axis: on the target, and as shares of the image.
struct Cuts {
    std::array<double, 4> at, uv;
};

Cuts cutsOf(double length, int pixels, int first, int last, double scale) {
    const double fitted = first + last > 0 ? std::min(scale, length / (first + last)) : 0;
    return {{0, first * fitted, length - last * fitted, length},
            {0, double(first) / pixels, double(pixels - last) / pixels, 1}};
}

}  // namespace

void Draw::polyline(std::span<const Vec2> points, const LineOptions& options) {
    if (impl_->keepsCalls) [[unlikely]]
        return api::keepPolyline(*this, points, options);
    stroke(recorder(), "draw:polyline", "width", points, options);
}

void Draw::polygon(std::span<const Vec2> points, const PolygonOptions& options) {
    if (impl_->keepsCalls) [[unlikely]]
        return api::keepPolygon(*this, points, options);
    constexpr const char* call = "draw:polygon";
    draw::Recorder& target = recorder();
    if (options.outline != 0)
        stroke(target, call, "outline", points, {.width = options.outline, .join = options.join, .closed = true});
    else if (!draw::tryFill(call, target.context, target.flat.transform(), points))
        fillWithTriangles(target, call, points);
}

void Draw::triangles(std::span<const Vertex2D> vertices, std::span<const std::uint32_t> indices) {
    constexpr const char* call = "draw:triangles";
    const std::size_t count = indices.empty() ? vertices.size() : indices.size();
    if (count % 3 != 0)
        fail("{}: there are {} {}; pass three for each triangle", call, count,
             indices.empty() ? "vertices" : "indices");
    for (const std::uint32_t index : indices)
        if (index >= vertices.size())
            fail("{}: an index is {}, but there are {} vertices; count them from 0", call, index, vertices.size());
    bool uvOutside = false;
    for (const Vertex2D& v : vertices) {
        draw::requireUsable(call, "x y u v r g b a", v.x, v.y, v.u, v.v, v.r, v.g, v.b, v.a);
        uvOutside |= std::min(v.u, v.v) < 0 || std::max(v.u, v.v) > 1;
    }
    const auto vertex = [&](std::size_t i) -> const Vertex2D& { return vertices[indices.empty() ? i : indices[i]]; };
    for (std::size_t i = 0; i < count; i += 3)
        recorder().flat.triangle(call, vertex(i), vertex(i + 1), vertex(i + 2), uvOutside);
}

void Draw::nineSlice(const Image& image, double x, double y, double width, double height, const Borders& borders,
                     double scale) {
    constexpr const char* call = "draw:nineSlice";
    draw::Recorder& recorder = this->recorder();
    const draw::Image& source = recorder.context.requireDrawable(call, image.data().get());
    draw::requireUsable(call, "x y", x, y);
    draw::requireNotNegative(call, "width", width);
    draw::requireNotNegative(call, "height", height);
    draw::requireNotNegative(call, "scale", scale);
    const auto [left, top, right, bottom] = borders;
    if (std::min({left, top, right, bottom}) < 0 || left >= source.width - right || top >= source.height - bottom)
        fail("{}: the borders are {} left, {} top, {} right and {} bottom; pass sizes of 0 or more that leave a middle "
             "in the {}x{} image",
             call, left, top, right, bottom, source.width, source.height);

    const Cuts across = cutsOf(width, source.width, left, right, scale);
    const Cuts down = cutsOf(height, source.height, top, bottom, scale);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const Rect slice{x + across.at[column],
                             recorder.flat.yDown() ? y + down.at[row] : y + height - down.at[row + 1],
                             across.at[column + 1] - across.at[column], down.at[row + 1] - down.at[row]};
            if (slice.width > 0 && slice.height > 0)
                recorder.flat.image(
                    call, source, slice,
                    draw::UvRect{across.uv[column], down.uv[row], across.uv[column + 1], down.uv[row + 1]});
        }
    }
}

}  // namespace corsac
