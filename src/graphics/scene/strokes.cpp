// Lines and points. Each is an instance of a square, which mesh.glsl stretches over the segment in screen space. The
// instance's first axis is half of the segment, and its second holds the width in pixels.

#include "base/fail.hpp"
#include "scene/recorder.hpp"

namespace corsac::draw {

namespace {

// Wider than any target, and small enough that a float still tells the corners' pixels apart.
constexpr double maxWidth = 65536;

}  // namespace

SceneRecorder::Pen SceneRecorder::penFor(const char* call, const char* name, double width) {
    requireNotNegative(call, name, width);
    requireFit(call, *stroke_);
    const Affine3 model = models_.matrix();
    if (!model.usable()) failOnMatrix(call);
    const State& state = context_.state();
    const PaintRef paint = materialPaint(call, strokeMaterial_, false, false).paint;
    uint color = context_.color();
    // Anything thinner than a pixel would have gaps, so it grows fainter instead.
    if (width < 1) {
        const double gain = state.blend == Blend::Premultiplied ? width : 1;
        color = multiplyColors(color, packColor(gain, gain, gain, width));
    }
    return {model,
            float(std::clamp(width, 1.0, maxWidth)),
            {color, paint.index | state.blendStyle | effectBeam, context_.batcher().partFor(stroke_, 0, 6, nullptr),
             state.blendUses | paint.uses | usesOfColor(color) | useBeams}};
}

bool SceneRecorder::Pen::place(const Vec3& from, const Vec3& to, Placed& out) const {
    const Vec3 middle = (from + to) / 2, half = (to - from) / 2;
    const Affine3 placed{{model.turn(float(half.x), float(half.y), float(half.z)), Floats{width, 0, 0, 0}, Floats{}},
                         model.apply(middle.x, middle.y, middle.z)};
    out.set(placed.axes, placed.offset, appearance);
    return placed.usable();
}

void SceneRecorder::stroke(const char* call, const Pen& pen, const Vec3& from, const Vec3& to) {
    Placed* const placed = context_.batcher().addInstances(1, stroke_.get(), nullptr);
    if (pen.place(from, to, *placed)) return;
    context_.batcher().dropInstances(placed);
    failOnMatrix(call);
}

void SceneRecorder::line(const Vec3& from, const Vec3& to, double width) {
    constexpr const char* call = "draw:line3D";
    requireUsable(call, "x1 y1 z1 x2 y2 z2", from.x, from.y, from.z, to.x, to.y, to.z);
    const Pen pen = penFor(call, "width", width);
    if (width > 0) stroke(call, pen, from, to);
}

void SceneRecorder::point(const Vec3& at, double size) {
    constexpr const char* call = "draw:point3D";
    requireUsable(call, "x y z", at.x, at.y, at.z);
    const Pen pen = penFor(call, "size", size);
    if (size > 0) stroke(call, pen, at, at);
}

void SceneRecorder::strokes(const char* call, std::span<const Vec3> points, std::size_t step, std::size_t reach,
                            double width) {
    const Pen pen = penFor(call, reach ? "width" : "size", width);
    if (points.size() <= reach || width == 0) return;
    const std::size_t count = (points.size() - reach + step - 1) / step;
    Placed* const first = context_.batcher().addInstances(count, stroke_.get(), nullptr);
    bool good = true;
    for (std::size_t i = 0; i < count; ++i) good &= pen.place(points[i * step], points[i * step + reach], first[i]);
    if (good) return;
    context_.batcher().dropInstances(first);
    for (std::size_t i = 0; i < points.size(); ++i)
        if (const auto [x, y, z] = points[i]; !usable(x, y, z))
            failUnusable(fmt::format("{}: point {} (counting from 0)", call, i).c_str(), "x y z", {x, y, z});
    failOnMatrix(call);
}

void SceneRecorder::lines(std::span<const Vec3> ends, double width) {
    if (ends.size() % 2) fail("draw:lines3D: there are {} points; pass two for each line", ends.size());
    strokes("draw:lines3D", ends, 2, 1, width);
}

void SceneRecorder::polyline(std::span<const Vec3> points, double width) {
    strokes("draw:polyline3D", points, 1, 1, width);
}

void SceneRecorder::points(std::span<const Vec3> points, double size) { strokes("draw:points3D", points, 1, 0, size); }

}  // namespace corsac::draw
