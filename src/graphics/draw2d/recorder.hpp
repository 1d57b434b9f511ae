#pragma once

#include "frame/recording/context.hpp"

namespace corsac::draw {

// Records 2D shapes, sprites and glyphs as quads, under a stack of transforms. Methods named as in corsac::Draw do what
// that says. `call` is the name that an error starts with. The `try` forms (see Context) are in quick.hpp.
class Recorder2D {
public:
    explicit Recorder2D(Context& context) : context_(context) {}

    // Coordinates (coordinates.cpp)

    void push();
    bool tryPush() { return stack_.push(); }
    void pop();
    inline bool tryPop();
    void translate(double x, double y);
    inline bool tryTranslate(double x, double y);
    void rotate(double angle);
    inline bool tryRotate(double angle);
    void scale(double x, double y);
    inline bool tryScale(double x, double y);
    void reset();
    const Affine2& transform() const { return stack_.top(); }
    void setTransform(const char* call, const Affine2& transform);
    // The main view gets back the stack that it had, and any other starts with an empty one.
    void switchView(uint from, uint to);
    void setOrtho(const std::optional<OrthoOptions>& options);
    void setClip(const Rect& rect);
    // In the view's coordinates. Under a rotation or a shear it is the upright box around the corners.
    Rect clipOf(const Rect& rect) const;
    // Whether y grows downwards for shapes drawn now.
    bool yDown() const { return context_.state().yDown; }
    // From the coordinates of shapes drawn now to pixels from the target's top left. Meaningless under a 3D camera.
    Affine2 toPixels() const;

    // Shapes (shapes.cpp). A `tryRepeat` form is quicker still, and works only after another shape of its kind, with no
    // transform.

    void rect(double x, double y, double width, double height);
    inline bool tryRect(double x, double y, double width, double height);
    inline bool tryRepeatRect(double x, double y, double width, double height);
    // What `rect` does once both of those have failed.
    void rectInFull(double x, double y, double width, double height);
    void ellipse(const char* call, Vec2 center, Vec2 radii, double outline);
    inline bool tryDisc(double x, double y, double radius);
    inline bool tryRepeatDisc(double x, double y, double radius);
    void roundedRect(const char* call, const Rect& rect, double radius, double outline);
    void arc(Vec2 center, double radius, double from, double to, double outline);
    void line(Vec2 from, Vec2 to, double width);
    // An untextured triangle of the current colour. Bit i of `faded` makes corner i transparent.
    void triangle(const char* call, Vec2 a, Vec2 b, Vec2 c, uint faded);
    // One with the selected texture. `uvOutside` says that some uv of the shape that it belongs to leaves 0..1.
    void triangle(const char* call, const Vertex2D& a, const Vertex2D& b, const Vertex2D& c, bool uvOutside,
                  uint faded = 0);

    // Images (sprites.cpp). Given a `call`, a `try` form makes room instead of giving up.

    void sprite(const Image* image, double x, double y, double angle, double scaleX, double scaleY);
    inline bool trySprite(const Image& image, double x, double y, double angle, double scaleX, double scaleY,
                          const char* call = nullptr);
    // The same, unturned and at its own size.
    inline bool trySpriteAt(const Image& image, double x, double y, const char* call = nullptr);
    inline bool tryRepeatSprite(const Image& image, double x, double y);
    // Draws the part `uv` of `image` upright over `rect`.
    void image(const char* call, const Image& image, const Rect& rect, const UvRect& uv);
    // A parallelogram with a colour and a blend of its own.
    void particle(const char* call, const PaintRef& paint, uint blendStyle, uint color, Vec2 corner, Vec2 across,
                  Vec2 up);
    // A glyph is an image over some cells of a grid whose rows run down the picture: left, top, width and height.
    struct Grid {
        Floats origin, across, down;
    };
    inline Grid gridAt(Pair origin, Vec2 cell) const;
    void glyph(const char* call, const Grid& grid, const Image& image, Floats cells, uint color);
    inline bool tryGlyph(const Grid& grid, const Image& image, Floats cells, uint color, const char* call = nullptr);

private:
    // A quad's paint, style and colour, without its position.
    struct Brush {
        const char* call;  // null if the quad may be given up
        const PaintRef& paint;
        uint style, uses, color;
        const void* texture;  // names its run
    };

    // These have the current colour and blend. The first is for a shape, whose paint is of the selected texture.
    Brush shapeBrush(const char* call, const PaintRef& paint, uint kind, uint uses) const {
        const State& state = context_.state();
        return {call,
                paint,
                state.blendStyle | kind << styleKindShift,
                state.blendUses | uses,
                context_.color(),
                state.texture.surface};
    }
    Brush imageBrush(const char* call, const PaintRef& paint, const void* texture) const {
        return {call, paint, context_.state().blendStyle, context_.state().blendUses, context_.color(), texture};
    }
    PaintRef shapePaint(const char* call, const std::array<float, 3>& shape);
    void setPlain(bool plain) {
        plain_ = plain;
        plainLimit_ = plain ? largest_ : Floats{} - 1;
    }

    void box(const Brush& brush, const Rect& rect);
    void quad(const Brush& brush, Vec2 corner, Vec2 across, Vec2 up);
    void corners(const Brush& brush, Vec2 a, Vec2 b, Vec2 c);
    void lens(const char* call, const PaintRef& paint, uint color, Vec2 corner, Vec2 across, Vec2 up);
    void record(const Brush& brush, Floats first, Floats second);
    inline bool trySetAxes(Pair across, Pair up);
    inline bool tryRepeat(uint kind, Pair corner, Pair size);
    inline bool trySelected(uint kind, uint uses, Pair corner, Pair size);
    inline bool tryBox(const Brush& brush, Pair corner, Pair size);
    inline bool tryQuad(const Brush& brush, Pair corner, Pair across, Pair up);
    inline bool tryRecord(const Brush& brush, Floats first, Floats second);

    Context& context_;
    bool plain_ = true;  // the transform is known to be the identity
    // A constant that GCC would otherwise put together in every call.
    Floats largest_ = Floats{} + static_cast<float>(maxMagnitude);
    // The same, but negative unless `plain_`, so that testing a repeat's numbers against it also tests the transform.
    Floats plainLimit_ = largest_;
    std::array<uint, Batcher::sprites> repeatStyles_{};  // of the last rect, and of the last disc
    Image::Cached lastShapePaint_;
    uint lastShapeBase_ = 0;  // the paint that it was made from
    TransformStack<Affine2, stack2DDepth> stack_, mainStack_;
};

[[noreturn]] void failOnTransform(const char* call);

}  // namespace corsac::draw
