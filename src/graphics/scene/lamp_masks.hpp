#pragma once

#include "frame/frame.hpp"
#include "scene/lamp_atlas.hpp"

namespace corsac::render {

// Finds which of an atlas's casters reach each instance, so that the many maps need not each cull all of them.
class LampMasks {
public:
    static_assert(LampAtlas::mostLamps <= 32);

    // For the batch's instances before `end`. Gives the bits that any of them has.
    std::uint32_t add(const draw::Frame& frame, const draw::Batch& batch, std::uint32_t end, const Vec3& origin,
                      std::span<const LampAtlas::Caster> casters);
    // As DrawList::Options::lampMasks. Bit i is that of caster i.
    std::span<const std::uint32_t> masks() const { return masks_; }

private:
    std::vector<std::uint32_t> masks_;
};

}  // namespace corsac::render
