#pragma once

#include "frame/effects.hpp"
#include "frame/optics.hpp"
#include "scene/uniforms.hpp"

namespace corsac::render {

// Culls a view's effects, sorts them from back to front where that shows, and lists the draws.
class EffectOrder {
public:
    // What one call draws.
    struct Run {
        std::uint32_t first = 0, end = 0;
        draw::Storage* own = nullptr;
    };

    // Gives how many are in sight.
    std::uint32_t build(const draw::EffectList& list, const draw::Optics& optics);
    // Writes their records to `out`, which has room for them.
    void write(EffectRecord* out) const;
    std::span<const Run> runs() const { return runs_; }

private:
    struct Entry {
        std::uint32_t key, index;
    };

    // For each value of a digit, how many of a chunk's entries have it, or where the next one goes.
    using Places = std::array<std::uint32_t, 256>;

    void cull(const draw::Optics& optics);
    void sortBy(int shift, std::uint32_t mask);
    void findRuns(std::span<const draw::PaintRef> ownTextures);

    std::span<const draw::Effect> effects_;
    Vec3 origin_;
    std::vector<Entry> entries_, spare_;  // may be longer than count_
    std::uint32_t count_ = 0;
    std::vector<Places> places_;
    std::vector<Run> runs_;
};

}  // namespace corsac::render
