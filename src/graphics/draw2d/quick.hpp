#pragma once

// The `try` methods of Recorder2D. Context says what they promise.

#include "draw2d/recorder.hpp"

#include <cstring>

namespace corsac::draw {

inline constexpr uint smoothShape = useShapes | useBlending;
// Stands for the texture of a sprite, so that sprites of any textures make one run.
inline constexpr char anySprite = 0;

[[gnu::always_inline]] inline std::array<Pair, 3> columnsOf(const Affine2& transform) {
    return {load<Pair>(&transform.across), load<Pair>(&transform.up), load<Pair>(&transform.offset)};
}

[[gnu::always_inline]] inline bool Recorder2D::tryPop() {
    if (!stack_.pop()) [[unlikely]]
        return false;
    const auto [across, up, offset] = columnsOf(transform());
    const auto differs = (across != Pair{1, 0}) | (up != Pair{0, 1}) | (offset != Pair{});
    setPlain(!any(__builtin_bit_cast(Ints, differs)));
    return true;
}

[[gnu::always_inline]] inline bool Recorder2D::tryTranslate(double x, double y) {
    const auto [across, up, offset] = columnsOf(transform());
    const Pair moved = across * x + up * y + offset;
    if (!all(magnitude(floatsOf(moved, Pair{x, y})) <= largest_)) [[unlikely]]
        return false;
    stack_.top().offset = __builtin_bit_cast(Vec2, moved);
    setPlain(false);
    return true;
}

[[gnu::always_inline]] inline bool Recorder2D::trySetAxes(Pair across, Pair up) {
    if (!all(magnitude(floatsOf(across, up)) <= largest_)) [[unlikely]]
        return false;
    stack_.top().across = __builtin_bit_cast(Vec2, across), stack_.top().up = __builtin_bit_cast(Vec2, up);
    setPlain(false);
    return true;
}

[[gnu::always_inline]] inline bool Recorder2D::tryRotate(double angle) {
    if (!(std::fabs(angle) <= maxQuickAngle)) [[unlikely]]
        return false;
    const auto [sine, cosine] = quickSineAndCosine(angle);
    const auto [across, up, offset] = columnsOf(transform());
    return trySetAxes(across * cosine + up * sine, up * cosine - across * sine);
}

[[gnu::always_inline]] inline bool Recorder2D::tryScale(double x, double y) {
    const auto [across, up, offset] = columnsOf(transform());
    return usable(x, y) && trySetAxes(across * x, up * y);
}

// `first` is the corner and the side across, and `second` starts with the side up.
inline void fill(Quad& quad, Floats first, Floats second, uint color, uint style) {
    const Floats rest =
        __builtin_shufflevector(second, __builtin_bit_cast(Floats, Ints{int(color), int(style), 0, 0}), 0, 1, 4, 5);
    std::memcpy(&quad.x, &first, sizeof first);
    std::memcpy(&quad.vx, &rest, sizeof rest);
}

// Those two for an upright box of x, y, width and height.
inline std::array<Floats, 2> sidesOf(Floats box) {
    const auto bits = __builtin_bit_cast(Ints, box);
    return {__builtin_bit_cast(Floats, bits & Ints{-1, -1, -1, 0}),
            __builtin_bit_cast(Floats, __builtin_shufflevector(bits, bits, 2, 3, 2, 3) & Ints{0, -1, 0, 0})};
}

// The same as filling it with those, in fewer instructions.
inline void fillWithBox(Quad& quad, Floats box, uint color, uint style) {
    const auto bits = __builtin_bit_cast(Ints, box);
    const Ints sides = __builtin_shufflevector(bits, bits, 2, 2, 3, 3) & Ints{-1, 0, 0, -1};
    std::memcpy(&quad.x, &box, 2 * sizeof(float));
    std::memcpy(&quad.ux, &sides, sizeof sides);
    std::memcpy(&quad.color, &color, sizeof color);
    std::memcpy(&quad.style, &style, sizeof style);
}

[[gnu::always_inline]] inline bool Recorder2D::tryRecord(const Brush& brush, Floats first, Floats second) {
    Batcher& batcher = context_.batcher();
    if (!batcher.hasRoomForQuad(brush.paint)) [[unlikely]] {
        if (brush.call) record(brush, first, second);
        return brush.call;
    }
    fill(batcher.takeQuad(brush.paint, brush.uses, brush.color, brush.texture), first, second, brush.color,
         brush.paint.index | brush.style);
    return true;
}

// `corner` is the one with the smallest coordinates, whichever way y grows.
[[gnu::always_inline]] inline bool Recorder2D::tryQuad(const Brush& brush, Pair corner, Pair across, Pair up) {
    if (yDown()) corner += up, up = -up;
    if (!plain_) {
        const auto [x, y, offset] = columnsOf(transform());
        corner = x * corner[0] + y * corner[1] + offset;
        across = x * across[0] + y * across[1];
        up = x * up[0] + y * up[1];
    }
    const Floats first = floatsOf(corner, across), second = floatsOf(up, up);
    return all(magnitude(first) + magnitude(second) <= largest_) && tryRecord(brush, first, second);
}

[[gnu::always_inline]] inline bool Recorder2D::tryBox(const Brush& brush, Pair corner, Pair size) {
    if (!plain_) [[unlikely]]
        return tryQuad(brush, corner, Pair{size[0], 0}, Pair{0, size[1]});
    const Floats box = floatsOf(corner + size * context_.state().flipShift, size * context_.state().flipScale);
    return all(magnitude(box) <= largest_) && tryRecord(brush, sidesOf(box)[0], sidesOf(box)[1]);
}

[[gnu::always_inline]] inline bool Recorder2D::tryRepeat(uint kind, Pair corner, Pair size) {
    Context& context = context_;
    Batcher& batcher = context.batcher();
    if (!batcher.canRepeatQuad(kind)) [[unlikely]]
        return false;
    const Floats box = floatsOf(corner + size * context.state().flipShift, size * context.state().flipScale);
    if (!all(magnitude(box) <= plainLimit_)) [[unlikely]]
        return false;
    const uint color = context.color();
    fillWithBox(batcher.repeatQuad(color), box, color, repeatStyles_[kind]);
    return true;
}

// A box of the selected paint.
[[gnu::always_inline]] inline bool Recorder2D::trySelected(uint kind, uint uses, Pair corner, Pair size) {
    Context& context = context_;
    const Image::Cached& selected = context.state().texture.cache[0];
    if (!context.isCurrent(selected)) [[unlikely]]
        return false;
    const Brush brush = shapeBrush(nullptr, selected.paint, kind, uses);
    // Repeats that are already allowed have this style too.
    repeatStyles_[kind] = brush.paint.index | brush.style;
    if (!tryBox(brush, corner, size)) return false;
    context.batcher().setQuadRepeats(kind, plain_);
    return true;
}

[[gnu::always_inline]] inline bool Recorder2D::tryRect(double x, double y, double width, double height) {
    return trySelected(kindPlain, 0, Pair{x, y}, Pair{width, height});
}

[[gnu::always_inline]] inline bool Recorder2D::tryDisc(double x, double y, double radius) {
    const Pair radii{radius, radius};
    return radius >= 1e-18 && trySelected(kindDisc, smoothShape, Pair{x, y} - radii, radii + radii);
}

[[gnu::always_inline]] inline bool Recorder2D::tryRepeatRect(double x, double y, double width, double height) {
    return tryRepeat(kindPlain, Pair{x, y}, Pair{width, height});
}

[[gnu::always_inline]] inline bool Recorder2D::tryRepeatDisc(double x, double y, double radius) {
    const Pair radii{radius, radius};
    return radius >= 1e-18 && tryRepeat(kindDisc, Pair{x, y} - radii, radii + radii);
}

[[gnu::always_inline]] inline bool Recorder2D::tryRepeatSprite(const Image& image, double x, double y) {
    Context& context = context_;
    Batcher& batcher = context.batcher();
    const Image::Sprite& sprite = image.sprite;
    if (!context.isCurrent(sprite) || !batcher.canRepeatQuad(Batcher::sprites) || !batcher.fitsBatch(sprite.paint))
        [[unlikely]]
        return false;
    const Floats first = floatsOf(Pair{x, y} + sprite.toCorner, sprite.across);
    if (!all(magnitude(first) <= plainLimit_)) [[unlikely]]
        return false;
    const uint color = context.color(), style = sprite.paint.index | context.state().blendStyle;
    batcher.addUses(sprite.paint.uses);
    fill(batcher.repeatQuad(color), first, sprite.up, color, style);
    return true;
}

[[gnu::always_inline]] inline bool Recorder2D::trySpriteAt(const Image& image, double x, double y, const char* call) {
    Batcher& batcher = context_.batcher();
    if (!plain_) {
        batcher.setQuadRepeats(Batcher::sprites, false);
        return trySprite(image, x, y, 0, 1, 1, call);
    }
    const Image::Sprite& sprite = image.sprite;
    const Floats first = floatsOf(Pair{x, y} + sprite.toCorner, sprite.across);
    if (!context_.isCurrent(sprite) || !all(magnitude(first) <= plainLimit_) ||
        !tryRecord(imageBrush(call, sprite.paint, &anySprite), first, sprite.up)) [[unlikely]]
        return false;
    batcher.setQuadRepeats(Batcher::sprites, true);
    return true;
}

[[gnu::always_inline]] inline bool Recorder2D::trySprite(const Image& image, double x, double y, double angle,
                                                         double scaleX, double scaleY, const char* call) {
    if (!context_.isCurrent(image.cache[0])) [[unlikely]]
        return false;
    const Brush brush = imageBrush(call, image.cache[0].paint, &anySprite);
    const Pair scale{scaleX, scaleY}, size = Pair{double(image.width), double(image.height)} * scale;
    Pair origin = Pair{image.origin.x, image.origin.y} * scale;
    if (!yDown()) origin = Pair{origin[0], size[1] - origin[1]};
    if (angle == 0) return tryBox(brush, Pair{x, y} - origin, size);
    if (!(std::fabs(angle) <= maxQuickAngle)) [[unlikely]]
        return false;
    const auto [sine, cosine] = quickSineAndCosine(angle);
    const Pair right{cosine, sine}, rise{-sine, cosine};
    return tryQuad(brush, Pair{x, y} - right * origin[0] - rise * origin[1], right * size[0], rise * size[1]);
}

[[gnu::always_inline]] inline Recorder2D::Grid Recorder2D::gridAt(Pair origin, Vec2 cell) const {
    const auto [x, y, offset] = columnsOf(transform());
    return {floatsOf(x * origin[0] + y * origin[1] + offset, Pair{}), floatsOf(x * cell.x, x * cell.x),
            floatsOf(y * (yDown() ? cell.y : -cell.y), Pair{})};
}

[[gnu::always_inline]] inline bool Recorder2D::tryGlyph(const Grid& grid, const Image& image, Floats cells, uint color,
                                                        const char* call) {
    const Floats up = grid.down * -cells[3];
    const Floats first = grid.origin + grid.across * __builtin_shufflevector(cells, cells, 0, 0, 2, 2) +
                         grid.down * (cells[1] + cells[3]);
    Brush brush = imageBrush(call, image.cache[0].paint, image.surface.get());
    brush.color = color;
    return context_.isCurrent(image.cache[0]) && tryRecord(brush, first, up);
}

}  // namespace corsac::draw
