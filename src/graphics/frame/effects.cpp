#include "frame/effects.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

constexpr std::size_t leastRoom = 64;
constexpr int sparseFramesKept = 300;

}  // namespace

void EffectList::grow(std::size_t count) {
    if (count_ + count > maxEffects)
        fail("a view holds at most {} billboards, beams and particles; draw fewer", maxEffects);
    items_.resize(std::clamp(2 * items_.size(), std::max(count_ + count, leastRoom), maxEffects));
}

void EffectList::changeColorMask(const char* call, std::uint8_t colorMask) {
    if (count_)
        fail("{}: a view's effects share one colour mask, and the earlier ones have another; draw these in a view of "
             "their own",
             call);
    colorMask_ = colorMask;
}

void EffectList::clear() {
    sparseFrames_ = count_ < items_.size() / 4 ? sparseFrames_ + 1 : 0;
    if (sparseFrames_ > sparseFramesKept) *this = {};
    count_ = 0;
    uses_ = lastSection_ = 0;
    ordered_ = false;
    ownTextures_.clear();
}

}  // namespace corsac::draw
