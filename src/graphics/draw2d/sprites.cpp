#include "draw2d/quick.hpp"

namespace corsac::draw {

namespace {

// Caches the quad of an image at its own size. `up` is 1, or -1 where y grows downwards.
void prepareSprite(const Image& image, double up) {
    // The origin counts from the image's top. Whether mip levels are read depends only on the view.
    image.sprite = {image.cache[0], Pair{-image.origin.x, up * (image.origin.y - image.height)},
                    Pair{double(image.width), 0}, Floats{0, float(up * image.height), 0, 0}};
    image.sprite.paint.uses &= ~useMipmaps;
}

}  // namespace

void Recorder2D::sprite(const Image* image, double x, double y, double angle, double scaleX, double scaleY) {
    constexpr const char* call = "draw:sprite";
    const bool asItIs = angle == 0 && scaleX == 1 && scaleY == 1;
    if (asItIs && image && tryRepeatSprite(*image, x, y)) return;
    requireUsable(call, "x y angle scaleX scaleY", x, y, angle, scaleX, scaleY);
    const Image& shown = image ? *image : requireLive(call, image);
    context_.paint(call, shown);
    if (asItIs) prepareSprite(shown, context_.state().flipScale[1]);
    if (!(asItIs ? trySpriteAt(shown, x, y, call) : trySprite(shown, x, y, quickAngle(angle), scaleX, scaleY, call)))
        failOnTransform(call);
}

void Recorder2D::image(const char* call, const Image& image, const Rect& rect, const UvRect& uv) {
    box(imageBrush(call, context_.addPaint(call, image, uv, false), image.surface.get()), rect);
}

void Recorder2D::glyph(const char* call, const Grid& grid, const Image& image, Floats cells, uint color) {
    context_.paint(call, image);
    tryGlyph(grid, image, cells, color, call);
}

void Recorder2D::particle(const char* call, const PaintRef& paint, uint blendStyle, uint color, Vec2 corner,
                          Vec2 across, Vec2 up) {
    if (context_.state().distorting) [[unlikely]]
        return lens(call, paint, color, corner, across, up);
    const uint uses = useBlending | (blendStyle == styleAlpha ? 0 : useBlendModes);
    quad({call, paint, blendStyle, uses, color, this}, corner, across, up);
}

// A particle that bends the picture is a billboard among the view's distortions.
void Recorder2D::lens(const char* call, const PaintRef& paint, uint color, Vec2 corner, Vec2 across, Vec2 up) {
    const Vec2 middle = corner + (across + up) / 2, at = transform().apply(middle.x, middle.y);
    across = transform().turn(across.x, across.y);
    up = transform().turn(up.x, up.y);
    const auto angle = float(std::atan2(yDown() ? -across.y : across.y, across.x));
    const auto width = float(std::hypot(across.x, across.y)), height = float(std::hypot(up.x, up.y));
    *context_.effects(call).add(1, paint, 0, true,
                                context_.section()) = {{at.x, at.y, 0}, width, {angle, height, 0}, color, paint.index};
}

}  // namespace corsac::draw
