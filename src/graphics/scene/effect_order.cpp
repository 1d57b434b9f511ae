#include "scene/effect_order.hpp"

#include "base/parallel.hpp"
#include "scene/frustum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace corsac::render {

using std::uint32_t;

namespace {

constexpr std::size_t effectsPerWorker = 8192;
constexpr uint32_t unseen = UINT32_MAX;
constexpr std::size_t entriesPerChunk = 16384;
// A key is three bytes: 5 bits of exponent and 19 of fraction, for depths from 2^-8 to 2^24.
constexpr int keyBits = 24;
constexpr float leastDepth = 0x1p-8F, mostDepth = 0x1.fffffp23F;

// Smaller for what is further away.
uint32_t keyOf(float depth) {
    const float clamped = std::min(depth > 0 ? depth + leastDepth : leastDepth, mostDepth);
    return (std::bit_cast<uint32_t>(mostDepth) - std::bit_cast<uint32_t>(clamped)) >> 4;
}

Frustum::Box boxOf(const draw::Effect& effect, const Vec3& origin) {
    using Lanes = Frustum::Lanes;
    const Vec3 at = effect.position - origin;
    const Lanes position{float(at.x), float(at.y), float(at.z), 0};
    const auto& [a, b, c] = effect.shape;
    if (!(effect.style & draw::effectBeam)) return {position, Lanes{} + 0.71F * std::max(effect.width, b)};
    return {position + Lanes{a, b, c, 0} / 2, (Lanes{std::fabs(a), std::fabs(b), std::fabs(c), 0} + effect.width) / 2};
}

}  // namespace

uint32_t EffectOrder::build(const draw::EffectList& list, const draw::Optics& optics) {
    effects_ = list.items();
    origin_ = optics.origin;
    cull(optics);
    for (int shift = 0; list.ordered() && shift < keyBits; shift += 8) sortBy(shift, 255);
    if (!list.ordered()) sortBy(0, 0);
    findRuns(list.ownTextures());
    return count_;
}

void EffectOrder::cull(const draw::Optics& optics) {
    if (entries_.size() < effects_.size()) entries_.resize(effects_.size());
    const Frustum frustum(optics.toClip, optics.curvature);
    const draw::Matrix& m = optics.toClip;
    const auto toDistance = float(1 / std::max(std::hypot(m[2], m[6], m[10]), 1e-30));
    parallelFor(effects_.size(), effectsPerWorker, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const draw::Effect& effect = effects_[i];
            const Frustum::Sight sight = frustum.see(boxOf(effect, origin_));
            entries_[i] = {sight.visible && effect.width > 0 ? keyOf(sight.depth * toDistance) : unseen, uint32_t(i)};
        }
    });
    count_ = effects_.size();
}

// One pass of a radix sort, which keeps equal entries in their order, and drops those that are unseen.
void EffectOrder::sortBy(int shift, uint32_t mask) {
    if (spare_.size() < entries_.size()) spare_.resize(entries_.size());
    places_.assign((count_ + entriesPerChunk - 1) / entriesPerChunk, {});
    const auto forEach = [&](const auto& visit) {
        parallelFor(places_.size(), 1, [&](std::size_t first, std::size_t end) {
            for (std::size_t chunk = first; chunk < end; ++chunk) {
                Places places = places_[chunk];
                const std::size_t start = chunk * entriesPerChunk;
                for (const Entry entry : std::span(entries_).subspan(start, std::min(count_ - start, entriesPerChunk)))
                    if (entry.key != unseen) visit(entry, places[entry.key >> shift & mask]);
                places_[chunk] = places;
            }
        });
    };
    forEach([](Entry, uint32_t& count) { ++count; });
    uint32_t total = 0;
    for (uint32_t digit = 0; digit <= mask; ++digit)
        for (Places& places : places_) total += std::exchange(places[digit], total);
    forEach([out = spare_.data()](Entry entry, uint32_t& place) { out[place++] = entry; });
    entries_.swap(spare_);
    count_ = total;
}

void EffectOrder::findRuns(std::span<const draw::PaintRef> ownTextures) {
    runs_.assign(1, {0, count_, ownTextures.empty() ? nullptr : ownTextures[0].own});
    if (std::ranges::all_of(ownTextures, [&](const draw::PaintRef& paint) { return paint.own == runs_[0].own; }))
        return;
    std::unordered_map<uint32_t, draw::Storage*> textureOf;
    for (const draw::PaintRef& paint : ownTextures) textureOf[paint.index] = paint.own;
    runs_[0].own = nullptr;
    for (uint32_t i = 0; i < count_; ++i) {
        const auto found = textureOf.find(effects_[entries_[i].index].style & draw::stylePaintMask);
        if (found == textureOf.end()) continue;
        if (runs_.back().own && runs_.back().own != found->second) {
            runs_.back().end = i;
            runs_.push_back({i, count_});
        }
        runs_.back().own = found->second;
    }
}

void EffectOrder::write(EffectRecord* out) const {
    constexpr std::size_t lookAhead = 16;
    parallelFor(count_, effectsPerWorker, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            if (i + lookAhead < end) {
                const draw::Effect& later = effects_[entries_[i + lookAhead].index];
                __builtin_prefetch(&later.position);
                __builtin_prefetch(&later.style);
            }
            const draw::Effect& effect = effects_[entries_[i].index];
            const Vec3 at = effect.position - origin_;
            out[i] = {{float(at.x), float(at.y), float(at.z)}, effect.width, effect.shape, effect.color, effect.style};
        }
    });
}

}  // namespace corsac::render
