#include "draw2d/quick.hpp"
#include "frame/colors.hpp"

#include <algorithm>
#include <bit>

namespace corsac::draw {

void Recorder2D::record(const Brush& brush, Floats first, Floats second) {
    constexpr float largeArea = 256 * 256;
    const bool isTriangle = (brush.style >> styleKindShift & 7) >= kindTriangle;
    const float area = std::fabs(first[2] * second[1] - first[3] * second[0]);
    context_.batcher().makeRoomForQuad(brush.paint, !isTriangle && area > largeArea);
    tryRecord({nullptr, brush.paint, brush.style, brush.uses, brush.color, brush.texture}, first, second);
}

void Recorder2D::quad(const Brush& brush, Vec2 corner, Vec2 across, Vec2 up) {
    if (!tryQuad(brush, Pair{corner.x, corner.y}, Pair{across.x, across.y}, Pair{up.x, up.y}))
        failOnTransform(brush.call);
}

void Recorder2D::box(const Brush& brush, const Rect& rect) {
    if (!tryBox(brush, Pair{rect.x, rect.y}, Pair{rect.width, rect.height})) failOnTransform(brush.call);
}

void Recorder2D::rect(double x, double y, double width, double height) {
    if (!tryRepeatRect(x, y, width, height) && !tryRect(x, y, width, height)) rectInFull(x, y, width, height);
}

void Recorder2D::rectInFull(double x, double y, double width, double height) {
    constexpr const char* call = "draw:rect";
    requireUsable(call, "x y width height", x, y, width, height);
    box(shapeBrush(call, context_.selectedPaint(call), kindPlain, 0), {x, y, width, height});
}

// The selected paint with a shape's numbers in it. Lengths are shares of half the quad's width.
PaintRef Recorder2D::shapePaint(const char* call, const std::array<float, 3>& shape) {
    PaintRef paint = context_.selectedPaint(call);
    const std::vector<Paint>& paints = context_.frame().paints;
    if (!context_.isCurrent(lastShapePaint_) || lastShapeBase_ != paint.index ||
        paints[lastShapePaint_.paint.index].shape != shape) {
        Paint shaped = paints[paint.index];
        shaped.shape = shape;
        lastShapeBase_ = std::exchange(paint.index, context_.batcher().addPaint(shaped));
        if (Listener* listener = context_.batcher().listener()) listener->paintCopied(lastShapeBase_, paint.index);
        paint.uses |= useOutlines;
        lastShapePaint_ = {context_.state().paintStamp, paint};
    }
    return lastShapePaint_.paint;
}

void Recorder2D::ellipse(const char* call, Vec2 center, Vec2 radii, double outline) {
    const double x = radii.x + outline / 2, y = radii.y + outline / 2;
    if (x < 1e-18 || y < 1e-18) return;
    const Rect bounds{center.x - x, center.y - y, 2 * x, 2 * y};
    if (outline == 0)
        box(shapeBrush(call, context_.selectedPaint(call), kindDisc, smoothShape), bounds);
    else
        box(shapeBrush(call, shapePaint(call, {float(outline / x), float(y / x), 0}), kindRing, smoothShape), bounds);
}

void Recorder2D::roundedRect(const char* call, const Rect& rect, double radius, double outline) {
    requireUsable(call, "x y width height", rect.x, rect.y, rect.width, rect.height);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "outline", outline);
    const double width = std::fabs(rect.width) + outline, height = std::fabs(rect.height) + outline;
    if (width < 1e-18 || height < 1e-18) return;
    const double outer = radius > 0 ? std::min({radius + outline / 2, width / 2, height / 2}) : 0;
    box(shapeBrush(call,
                   shapePaint(call, {float(2 * outline / width), float(height / width), float(2 * outer / width)}),
                   kindRounded, smoothShape),
        {rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height});
}

void Recorder2D::arc(Vec2 center, double radius, double from, double to, double outline) {
    constexpr const char* call = "draw:arc";
    requireUsable(call, "x y from to", center.x, center.y, from, to);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "outline", outline);
    const double outer = radius + outline / 2, halfOpening = std::fabs(to - from) / 2;
    if (halfOpening >= pi - 1e-6) return ellipse(call, center, {radius, radius}, outline);
    if (outer < 1e-18 || halfOpening == 0) return;
    const double middle = std::remainder((from + to) / 2, 2 * pi);
    box(shapeBrush(call,
                   shapePaint(call, {float(outline / outer), float(yDown() ? -middle : middle), float(halfOpening)}),
                   kindArc, smoothShape),
        {center.x - outer, center.y - outer, 2 * outer, 2 * outer});
}

void Recorder2D::line(Vec2 from, Vec2 to, double width) {
    constexpr const char* call = "draw:line";
    requireUsable(call, "x1 y1 x2 y2", from.x, from.y, to.x, to.y);
    requireNotNegative(call, "width", width);
    const Vec2 along{to.x - from.x, to.y - from.y};
    const double length = std::sqrt(along.x * along.x + along.y * along.y);
    if (length < 1e-18 || width == 0) return;
    const Vec2 side{-along.y * width / length, along.x * width / length};
    quad(shapeBrush(call, context_.selectedPaint(call), kindBox, smoothShape),
         {from.x - side.x / 2, from.y - side.y / 2}, along, side);
}

// Neighbouring triangles must get the very same corners, so a triangle's record holds its points and not its sides.
[[gnu::always_inline]] inline void Recorder2D::corners(const Brush& brush, Vec2 a, Vec2 b, Vec2 c) {
    a = transform().apply(a.x, a.y), b = transform().apply(b.x, b.y), c = transform().apply(c.x, c.y);
    if (!usable(a.x, a.y, b.x, b.y, c.x, c.y)) failOnTransform(brush.call);
    const Floats first = floatsOf(Pair{a.x, a.y}, Pair{b.x, b.y}), second = floatsOf(Pair{c.x, c.y}, Pair{});
    tryRecord(brush, first, second);
}

void Recorder2D::triangle(const char* call, Vec2 a, Vec2 b, Vec2 c, uint faded) {
    context_.ensureOpen();
    const PaintRef plain;
    Brush brush = shapeBrush(call, plain, kindTriangle, useTriangles | (faded ? useBlending : 0));
    brush.style |= faded << styleFadeShift;
    brush.texture = nullptr;
    corners(brush, a, b, c);
}

void Recorder2D::triangle(const char* call, const Vertex2D& a, const Vertex2D& b, const Vertex2D& c, bool uvOutside,
                          uint faded) {
    PaintRef paint = context_.selectedPaint(call, uvOutside);
    Corners extras{.uv = {a.u, a.v, b.u, b.v, c.u, c.v}, .paint = paint.index};
    uint uses = (context_.state().texture.image ? useFullFilter : 0) | (faded ? useBlending : 0), corner = 0;
    for (const Vertex2D* vertex : {&a, &b, &c}) {
        requireUsable(call, "x y u v r g b a", vertex->x, vertex->y, vertex->u, vertex->v, vertex->r, vertex->g,
                      vertex->b, vertex->a);
        if (std::max({vertex->r, vertex->g, vertex->b, vertex->a}) > 1) [[unlikely]]
            requireClampedColor(call, "a vertex's colour", {vertex->r, vertex->g, vertex->b, vertex->a});
        extras.colors[corner] = packColor(vertex->r, vertex->g, vertex->b, vertex->a);
        if (!isOpaque(extras.colors[corner++])) uses |= useBlending;
    }
    paint.index = context_.batcher().addPaint(std::bit_cast<Paint>(extras));
    Brush brush = shapeBrush(call, paint, kindRichTriangle, useTriangles | uses);
    brush.style |= faded << styleFadeShift;
    corners(brush, {a.x, a.y}, {b.x, b.y}, {c.x, c.y});
}

}  // namespace corsac::draw
