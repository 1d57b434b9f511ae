#include "draw/recorder_quick.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <bit>

namespace corsac::draw {

void failOnTransform(const char* call) {
    fail("{}: the 2D transform takes it past ±{:g}; undo each transform with pop2D or reset2D", call, maxMagnitude);
}

void Recorder::refresh2D() {
    layoutChanged();
    const ViewSetup& setup = view().setup;
    const bool yDown = view().inOverlay ? setup.overlayOrtho.yDown : setup.lens == Lens::Flat && setup.ortho.yDown;
    if (std::exchange(yDown_, yDown) != yDown) paintStamp_ = newStamp();
    flipShift_ = Pair{0, yDown_ ? 1.0 : 0}, flipScale_ = Pair{1, yDown_ ? -1.0 : 1};
    batcher_.endRepeats();
    const Affine2& transform = transform2D();
    plain2D_ = transform.offset == Vec2{} && transform.across == Vec2{1, 0} && transform.up == Vec2{0, 1};
}

void Recorder::push2D() {
    if (!stack2D_.push())
        fail("draw:push2D: the stack is {} deep, which is its limit; give each push2D a pop2D", stack2DDepth);
}

void Recorder::pop2D() {
    if (!stack2D_.pop())
        fail("draw:pop2D: nothing has been pushed since the frame, view or overlay began, or since reset2D; give each "
             "pop2D a push2D");
    refresh2D();
}

void Recorder::reset2D() {
    stack2D_.reset();
    refresh2D();
}

void Recorder::setTransform2D(const char* call, const Affine2& transform) {
    if (!transform.usable()) failOnTransform(call);
    stack2D_.top() = transform;
    plain2D_ = false;
    batcher_.endRepeats();
    layoutChanged();
}

Affine2 Recorder::findToPixels() const {
    const Layout shown = layout().drawn();
    const double x = shown.picture.width / shown.size.x,
                 y = shown.picture.height / (shown.yDown ? shown.size.y : -shown.size.y);
    const auto& [across, up, offset] = transform2D();
    return {{across.x * x, across.y * y}, {up.x * x, up.y * y}, shown.toPixels(offset)};
}

void Recorder::record(const Brush& brush, Floats first, Floats second) {
    batcher_.makeRoomForQuad(brush.paint);
    tryRecord({nullptr, brush.paint, brush.style, brush.uses, brush.color, brush.texture}, first, second);
}

void Recorder::quad(const Brush& brush, Vec2 corner, Vec2 across, Vec2 up) {
    if (!tryQuad(brush, Pair{corner.x, corner.y}, Pair{across.x, across.y}, Pair{up.x, up.y}))
        failOnTransform(brush.call);
}

void Recorder::box(const Brush& brush, const Rect& rect) {
    if (!tryBox(brush, Pair{rect.x, rect.y}, Pair{rect.width, rect.height})) failOnTransform(brush.call);
}

void Recorder::rect(double x, double y, double width, double height) {
    constexpr const char* call = "draw:rect";
    if (tryRect(x, y, width, height)) return;
    requireUsable(call, "x y width height", x, y, width, height);
    box(brushOf(call, selectedPaint(call, false), kindPlain, 0), {x, y, width, height});
}

void Recorder::prepareSprite(const Image& image) const {
    const double up = flipScale_[1];
    // The origin counts from the image's top. Whether mip levels are read depends only on the view.
    image.sprite = {image.cache[0], Pair{-image.origin.x, up * (image.origin.y - image.height)},
                    Pair{double(image.width), 0}, Floats{0, float(up * image.height), 0, 0}};
    image.sprite.paint.uses &= ~useMipmaps;
}

void Recorder::sprite(const Image* image, double x, double y, double angle, double scaleX, double scaleY) {
    constexpr const char* call = "draw:sprite";
    const bool asItIs = angle == 0 && scaleX == 1 && scaleY == 1;
    if (asItIs && tryRepeatSprite(image, x, y)) return;
    requireUsable(call, "x y angle scaleX scaleY", x, y, angle, scaleX, scaleY);
    if (!image) failOnImage(call, image);
    wholePaint(call, *image, false);
    if (asItIs) prepareSprite(*image);
    if (!(asItIs ? trySpriteAt(image, x, y, call) : trySprite(image, x, y, quickAngle(angle), scaleX, scaleY, call)))
        failOnTransform(call);
}

void Recorder::image(const char* call, const Image& image, const Rect& rect) {
    box({call, wholePaint(call, image, false), blendStyle_, blendUses_, color_, image.surface.get()}, rect);
}

void Recorder::image(const char* call, const Image& image, const Rect& rect, const UvRect& uv) {
    box({call, addPaint(call, image, uv, false), blendStyle_, blendUses_, color_, image.surface.get()}, rect);
}

void Recorder::glyph(const char* call, const Grid& grid, const Image& image, Floats cells, uint color) {
    wholePaint(call, image, false);
    tryGlyph(grid, image, cells, color, call);
}

void Recorder::particle(const char* call, const PaintRef& paint, uint blendStyle, uint color, Vec2 corner, Vec2 across,
                        Vec2 up) {
    if (distorting_) [[unlikely]]
        return lens(call, paint, color, corner, across, up);
    const uint uses = useBlending | (blendStyle == styleAlpha ? 0 : useBlendModes);
    quad({call, paint, blendStyle, uses, color, &stack2D_}, corner, across, up);
}

// The selected paint with a shape's numbers in it. Lengths are shares of half the quad's width.
PaintRef Recorder::shapePaint(const char* call, const std::array<float, 3>& shape) {
    PaintRef paint = selectedPaint(call, false);
    const std::vector<Paint>& paints = batcher_.frame().paints;
    if (lastShapePaint_.stamp != paintStamp_ || lastShapeBase_ != paint.index ||
        paints[lastShapePaint_.paint.index].shape != shape) {
        Paint shaped = paints[paint.index];
        shaped.shape = shape;
        lastShapeBase_ = std::exchange(paint.index, batcher_.addPaint(shaped));
        paint.uses |= useOutlines;
        lastShapePaint_ = {paintStamp_, paint};
    }
    return lastShapePaint_.paint;
}

void Recorder::ellipse(const char* call, Vec2 center, Vec2 radii, double outline) {
    const double x = radii.x + outline / 2, y = radii.y + outline / 2;
    if (x < 1e-18 || y < 1e-18) return;
    const Rect bounds{center.x - x, center.y - y, 2 * x, 2 * y};
    if (outline == 0)
        box(brushOf(call, selectedPaint(call, false), kindDisc, smoothShape), bounds);
    else
        box(brushOf(call, shapePaint(call, {float(outline / x), float(y / x), 0}), kindRing, smoothShape), bounds);
}

void Recorder::roundedRect(const char* call, const Rect& rect, double radius, double outline) {
    requireUsable(call, "x y width height", rect.x, rect.y, rect.width, rect.height);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "outline", outline);
    const double width = std::fabs(rect.width) + outline, height = std::fabs(rect.height) + outline;
    if (width < 1e-18 || height < 1e-18) return;
    const double outer = radius > 0 ? std::min({radius + outline / 2, width / 2, height / 2}) : 0;
    box(brushOf(call, shapePaint(call, {float(2 * outline / width), float(height / width), float(2 * outer / width)}),
                kindRounded, smoothShape),
        {rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height});
}

void Recorder::arc(Vec2 center, double radius, double from, double to, double outline) {
    constexpr const char* call = "draw:arc";
    requireUsable(call, "x y from to", center.x, center.y, from, to);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "outline", outline);
    const double outer = radius + outline / 2, halfOpening = std::fabs(to - from) / 2;
    if (halfOpening >= pi - 1e-6) return ellipse(call, center, {radius, radius}, outline);
    if (outer < 1e-18 || halfOpening == 0) return;
    const double middle = std::remainder((from + to) / 2, 2 * pi);
    box(brushOf(call, shapePaint(call, {float(outline / outer), float(yDown_ ? -middle : middle), float(halfOpening)}),
                kindArc, smoothShape),
        {center.x - outer, center.y - outer, 2 * outer, 2 * outer});
}

void Recorder::line(Vec2 from, Vec2 to, double width) {
    constexpr const char* call = "draw:line";
    requireUsable(call, "x1 y1 x2 y2", from.x, from.y, to.x, to.y);
    requireNotNegative(call, "width", width);
    const Vec2 along{to.x - from.x, to.y - from.y};
    const double length = std::sqrt(along.x * along.x + along.y * along.y);
    if (length < 1e-18 || width == 0) return;
    const Vec2 side{-along.y * width / length, along.x * width / length};
    quad(brushOf(call, selectedPaint(call, false), kindBox, smoothShape), {from.x - side.x / 2, from.y - side.y / 2},
         along, side);
}

// Neighbouring triangles must get the very same corners, so a triangle's record holds its points and not its sides.
void Recorder::triangle(const char* call, Vec2 a, Vec2 b, Vec2 c, uint faded) {
    batcher_.ensureOpen();
    corners(call, {}, kindTriangle << styleKindShift | faded << styleFadeShift, faded ? useBlending : 0, nullptr, a, b,
            c);
}

void Recorder::triangle(const char* call, const Vertex2D& a, const Vertex2D& b, const Vertex2D& c, bool uvOutside,
                        uint faded) {
    PaintRef paint = selectedPaint(call, uvOutside);
    Corners extras{.uv = {a.u, a.v, b.u, b.v, c.u, c.v}, .paint = paint.index};
    uint uses = (selected_ ? useFullFilter : 0) | (faded ? useBlending : 0), corner = 0;
    for (const Vertex2D* vertex : {&a, &b, &c}) {
        requireUsable(call, "x y u v r g b a", vertex->x, vertex->y, vertex->u, vertex->v, vertex->r, vertex->g,
                      vertex->b, vertex->a);
        extras.colors[corner] = packColor(vertex->r, vertex->g, vertex->b, vertex->a);
        if (!isOpaque(extras.colors[corner++])) uses |= useBlending;
    }
    paint.index = batcher_.addPaint(std::bit_cast<Paint>(extras));
    corners(call, paint, kindRichTriangle << styleKindShift | faded << styleFadeShift, uses, selectedSurface_,
            {a.x, a.y}, {b.x, b.y}, {c.x, c.y});
}

void Recorder::corners(const char* call, const PaintRef& paint, uint style, uint uses, const void* texture, Vec2 a,
                       Vec2 b, Vec2 c) {
    a = transform2D().apply(a.x, a.y), b = transform2D().apply(b.x, b.y), c = transform2D().apply(c.x, c.y);
    if (!usable(a.x, a.y, b.x, b.y, c.x, c.y)) failOnTransform(call);
    batcher_.makeRoomForQuad(paint);
    batcher_.takeQuad(paint, blendUses_ | useTriangles | uses, color_,
                      texture) = {float(a.x), float(a.y), float(b.x), float(b.y),
                                  float(c.x), float(c.y), color_,     paint.index | blendStyle_ | style};
}

}  // namespace corsac::draw
