#pragma once

// Billboards and beams, as a view collects them.

#include "frame/image.hpp"

#include <span>
#include <utility>

namespace corsac::draw {

struct Effect {
    Vec3 position;  // a billboard's centre, or a beam's start
    float width;    // one of 0 is not drawn
    // A beam: from its start to its end. A billboard: its angle, its height, and the distance over which it fades in
    // front of solids. Mist: as a billboard, with the place of its wisps in the brush texture for the angle.
    std::array<float, 3> shape;
    uint color;
    uint style;  // as for a quad, with the `effect` bits of flags.inc for the kind
};
static_assert(sizeof(Effect) == 48);

// A colour mask has bits 0 to 3 for red, green, blue and alpha.
inline constexpr std::uint8_t allChannels = 15;

class EffectList {
public:
    // Room for `count` effects, which the caller fills in at once, as part of the frame's section `section`.
    Effect* add(std::size_t count, const PaintRef& paint, uint uses, bool additive, uint section) {
        if (count > items_.size() - count_) [[unlikely]]
            grow(count);
        note(paint);
        uses_ |= uses;
        ordered_ |= !additive;
        lastSection_ = section;
        return &items_[std::exchange(count_, count_ + count)];
    }
    // Says that some effect uses this paint.
    void note(const PaintRef& paint) {
        uses_ |= paint.uses;
        if (paint.own && (ownTextures_.empty() || ownTextures_.back().index != paint.index)) [[unlikely]]
            ownTextures_.push_back(paint);
    }
    // Call before `add`. A view's effects are drawn together, so they share one.
    void setColorMask(const char* call, std::uint8_t colorMask) {
        if (colorMask != colorMask_) [[unlikely]]
            changeColorMask(call, colorMask);
    }
    void clear();

    std::span<const Effect> items() const { return std::span(items_).first(count_); }
    uint uses() const { return uses_; }
    // Whether their order shows, which that of added light does not.
    bool ordered() const { return ordered_; }
    std::uint8_t colorMask() const { return colorMask_; }
    uint lastSection() const { return lastSection_; }
    // The paints whose textures are not in the atlas. One may be there twice.
    std::span<const PaintRef> ownTextures() const { return ownTextures_; }

private:
    void grow(std::size_t count);
    void changeColorMask(const char* call, std::uint8_t colorMask);

    std::vector<Effect> items_;
    std::size_t count_ = 0;
    uint uses_ = 0, lastSection_ = 0;
    bool ordered_ = false;
    std::uint8_t colorMask_ = allChannels;
    std::vector<PaintRef> ownTextures_;
    int sparseFrames_ = 0;
};

}  // namespace corsac::draw
