#pragma once

// The Recorder's `try` methods. Each does the whole of a call that needs no new paint, batch or room and has good
// arguments, or else changes nothing and gives false. They call no function, so each compiles to a few dozen
// instructions with no stack frame. The method without `try` prepares or reports, and then uses the same code:
// given a `call`, that makes room and does not give up.

#include "draw/recorder.hpp"

#include <cstring>

namespace corsac::draw {

inline constexpr uint smoothShape = useShapes | useBlending;
// Stands for the texture of a sprite, so that a run of sprites is one of lupa's records.
inline constexpr char anySprite = 0;

[[noreturn]] void failOnTransform(const char* call);

[[gnu::always_inline]] inline bool Recorder::trySetColor(double r, double g, double b, double a) {
    const Ints channels = intsOf(Pair{r, g} * channelScale_ + half_, Pair{b, a} * channelScale_ + half_);
    if (any(channels)) [[unlikely]]
        return false;
    color_ = bytesOf(channels);
    return true;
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

[[gnu::always_inline]] inline bool Recorder::tryRecord(const Brush& brush, Floats first, Floats second) {
    if (!batcher_.hasRoomForQuad(brush.paint)) [[unlikely]] {
        if (brush.call) record(brush, first, second);
        return brush.call;
    }
    fill(batcher_.takeQuad(brush.paint, brush.uses, brush.color, brush.texture), first, second, brush.color,
         brush.paint.index | brush.style);
    return true;
}

// `corner` is the one with the smallest coordinates, whichever way y grows.
[[gnu::always_inline]] inline bool Recorder::tryQuad(const Brush& brush, Pair corner, Pair across, Pair up) {
    if (yDown_) corner += up, up = -up;
    if (!plain2D_) {
        const auto [x, y, offset] = __builtin_bit_cast(std::array<Pair, 3>, transform2D());
        corner = x * corner[0] + y * corner[1] + offset;
        across = x * across[0] + y * across[1];
        up = x * up[0] + y * up[1];
    }
    const Floats first = floatsOf(corner, across), second = floatsOf(up, up);
    return usable(magnitude(first) + magnitude(second)) && tryRecord(brush, first, second);
}

[[gnu::always_inline]] inline bool Recorder::tryBox(const Brush& brush, Pair corner, Pair size) {
    if (!plain2D_) [[unlikely]]
        return tryQuad(brush, corner, Pair{size[0], 0}, Pair{0, size[1]});
    const Floats box = floatsOf(corner + size * flipShift_, size * flipScale_);
    return all(magnitude(box) <= largest_) && tryRecord(brush, sidesOf(box)[0], sidesOf(box)[1]);
}

// A box of the selected paint.
[[gnu::always_inline]] inline bool Recorder::trySelected(uint kind, uint uses, Pair corner, Pair size) {
    const Image::Cached& selected = selectedPaints_[0];
    if (selected.stamp != paintStamp_) [[unlikely]]
        return false;
    if (batcher_.canRepeat(kind)) [[likely]] {
        const Floats box = floatsOf(corner + size * flipShift_, size * flipScale_);
        if (!all(magnitude(box) <= largest_)) [[unlikely]]
            return false;
        fillWithBox(batcher_.repeatQuad(color_), box, color_, repeatStyles_[kind]);
        return true;
    }
    const Brush brush = brushOf(nullptr, selected.paint, kind, uses);
    if (!tryBox(brush, corner, size)) return false;
    repeatStyles_[kind] = brush.paint.index | brush.style;
    if (plain2D_) batcher_.allowRepeats(kind);
    return true;
}

[[gnu::always_inline]] inline bool Recorder::tryRect(double x, double y, double width, double height) {
    return trySelected(kindPlain, 0, Pair{x, y}, Pair{width, height});
}

[[gnu::always_inline]] inline bool Recorder::tryDisc(double x, double y, double radius) {
    const Pair radii{radius, radius};
    return radius >= 1e-18 && trySelected(kindDisc, smoothShape, Pair{x, y} - radii, radii + radii);
}

[[gnu::always_inline]] inline bool Recorder::tryRepeatSprite(const Image* image, double x, double y) {
    if (!image || image->sprite.stamp != paintStamp_ || !batcher_.canRepeat(Batcher::sprites) ||
        !batcher_.fitsBatch(image->sprite.paint)) [[unlikely]]
        return false;
    const Image::Sprite& sprite = image->sprite;
    const Floats first = floatsOf(Pair{x, y} + sprite.toCorner, sprite.across);
    if (!all(magnitude(first) <= largest_)) [[unlikely]]
        return false;
    batcher_.addUses(sprite.paint.uses);
    fill(batcher_.repeatQuad(color_), first, sprite.up, color_, sprite.paint.index | blendStyle_);
    return true;
}

[[gnu::always_inline]] inline bool Recorder::trySpriteAt(const Image* image, double x, double y, const char* call) {
    if (!plain2D_) return trySprite(image, x, y, 0, 1, 1, call);
    if (!image || image->sprite.stamp != paintStamp_) [[unlikely]]
        return false;
    const Image::Sprite& sprite = image->sprite;
    const Floats first = floatsOf(Pair{x, y} + sprite.toCorner, sprite.across);
    if (!all(magnitude(first) <= largest_) ||
        !tryRecord({call, sprite.paint, blendStyle_, blendUses_, color_, &anySprite}, first, sprite.up)) [[unlikely]]
        return false;
    batcher_.allowRepeats(Batcher::sprites);
    return true;
}

[[gnu::always_inline]] inline bool Recorder::trySprite(const Image* image, double x, double y, double angle,
                                                       double scaleX, double scaleY, const char* call) {
    if (!image || image->cache[0].stamp != paintStamp_) [[unlikely]]
        return false;
    const Brush brush{call, image->cache[0].paint, blendStyle_, blendUses_, color_, &anySprite};
    const Pair scale{scaleX, scaleY}, size = Pair{double(image->width), double(image->height)} * scale;
    Pair origin = Pair{image->origin.x, image->origin.y} * scale;
    if (!yDown_) origin = Pair{origin[0], size[1] - origin[1]};
    if (angle == 0) return tryBox(brush, Pair{x, y} - origin, size);
    if (!(std::fabs(angle) <= maxQuickAngle)) [[unlikely]]
        return false;
    const auto [sine, cosine] = quickSineAndCosine(angle);
    const Pair right{cosine, sine}, rise{-sine, cosine};
    return tryQuad(brush, Pair{x, y} - right * origin[0] - rise * origin[1], right * size[0], rise * size[1]);
}

[[gnu::always_inline]] inline Recorder::Grid Recorder::gridAt(Pair origin, Vec2 cell) const {
    const auto [x, y, offset] = __builtin_bit_cast(std::array<Pair, 3>, transform2D());
    return {floatsOf(x * origin[0] + y * origin[1] + offset, Pair{}), floatsOf(x * cell.x, x * cell.x),
            floatsOf(y * (yDown_ ? cell.y : -cell.y), Pair{})};
}

[[gnu::always_inline]] inline bool Recorder::tryGlyph(const Grid& grid, const Image& image, Floats cells, uint color,
                                                      const char* call) {
    const Floats up = grid.down * -cells[3];
    const Floats first = grid.origin + grid.across * __builtin_shufflevector(cells, cells, 0, 0, 2, 2) +
                         grid.down * (cells[1] + cells[3]);
    return image.cache[0].stamp == paintStamp_ &&
           tryRecord({call, image.cache[0].paint, blendStyle_, blendUses_, color, image.surface.get()}, first, up);
}

[[gnu::always_inline]] inline bool Recorder::tryTranslate(double x, double y, double z) {
    return usable(x, y, z) && models_.tryTranslate(x, y, z);
}

[[gnu::always_inline]] inline bool Recorder::tryRotate(double angle, double x, double y, double z) {
    const Floats axis = floatsOf(Pair{x, y}, Pair{z, 0});
    return std::fabs(angle) <= maxQuickAngle && isQuickAxis(axis) && models_.tryRotate(angle, axis);
}

// `scale` is even, or else the model stack has settled.
[[gnu::always_inline]] inline bool Recorder::tryPlace(const void* shape, const Vec3& at, const Vec3& scale,
                                                      bool mayStartRecord) {
    if (!batcher_.hasRoomForInstances(1) || !(mayStartRecord || batcher_.continuesRecord(shape, selectedSurface_)))
        [[unlikely]]
        return false;
    const ModelStack::Item& top = models_.top();
    const Floats a = top.axes[0] * float(scale.x), b = top.axes[1] * float(scale.y), c = top.axes[2] * float(scale.z);
    const Pair xy = load<Pair>(&top.offset) + Pair{at.x, at.y};
    const double z = top.offset.z + at.z;
    const Floats far = floatsOf(xy, Pair{z, z});
    if (!all((magnitude(a) + magnitude(b)) + (magnitude(c) + magnitude(far)) <= largest_)) [[unlikely]]
        return false;
    const Placed::Look look{color_, solid_.style, solid_.part, solid_.uses | usesOfColor(color_)};
    batcher_.takeInstances(1, shape, selectedSurface_)->set({a, b, c}, {xy[0], xy[1], z}, look, top.axis, top.angle);
    return true;
}

[[gnu::always_inline]] inline bool Recorder::tryCube(double x, double y, double z, double size) {
    return isLastSolid(cube_.get()) && tryPlace(cube_.get(), {x, y, z}, {size, size, size}, false);
}

[[gnu::always_inline]] inline bool Recorder::tryMesh(const MeshState& mesh, const Vec3& at, const Vec3& scale) {
    return isLastSolid(mesh.geometry.get()) && (models_.isSettled() || (scale.x == scale.y && scale.x == scale.z)) &&
           tryPlace(&mesh, at, scale, false);
}

}  // namespace corsac::draw
