#include "gfx/command_list.hpp"

#include <algorithm>

namespace corsac::gfx {

namespace {

// A resource with more uses than this in one phase gets a barrier, which costs less than comparing them all.
constexpr std::uint32_t maxCompared = 256;

bool writes(const Use& use) { return use.access != Access::Read && use.access != Access::CopyFrom; }
bool copies(const Use& use) { return use.access == Access::CopyFrom || use.access == Access::CopyTo; }

bool dependsOnPhase(std::span<const Use> all, const Use& use, Stamp phase) {
    const Resource& resource = *use.resource;
    if (resource.phase != phase) return false;
    const Use* other = &all[resource.lastUse];
    if (use.isTexture && use.access != other->access && !(copies(use) && copies(*other))) return true;
    if (!writes(use) && !resource.writtenInPhase) return false;
    if (other->depth >= maxCompared) return true;
    for (;; other = &all[other->previous]) {
        if ((writes(use) || writes(*other)) && use.extent.overlaps(other->extent)) return true;
        if (other->depth == 0) return false;
    }
}

template <class List, class Items>
auto rangeOf(List& list, Items& items, std::size_t step, std::uint32_t Step::*first) {
    const std::size_t end = step + 1 < list.steps.size() ? list.steps[step + 1].*first : items.size();
    return std::span(items).first(end).subspan(list.steps[step].*first);
}

}  // namespace

Stamp newStamp() {
    static Stamp last = 0;
    return ++last;
}

Extent Extent::of(const Region& region) {
    const auto& [x, y, width, height] = region.rect;
    using U = std::uint64_t;
    return {{U(x), U(y), U(region.layer), U(region.level)},
            {U(x) + width, U(y) + height, U(region.layer) + region.layers, U(region.level) + 1}};
}

bool Extent::overlaps(const Extent& other) const {
    for (std::size_t axis = 0; axis < low.size(); ++axis)
        if (low[axis] >= other.high[axis] || other.low[axis] >= high[axis]) return false;
    return true;
}

std::span<const command::Any> CommandList::commandsOf(std::size_t step) const {
    return rangeOf(*this, commands, step, &Step::firstCommand);
}

std::span<Use> CommandList::usesOf(std::size_t step) { return rangeOf(*this, uses, step, &Step::firstUse); }

void CommandList::clear() {
    [](auto&... vectors) { (vectors.clear(), ...); }(steps, commands, uses, passes, pipelines, sets, bound, pushed,
                                                     copies);
    timings.reset();
}

void findBarriers(CommandList& list) {
    Stamp phase = 0;
    for (std::size_t step = 0; step < list.steps.size(); ++step) {
        const std::span<Use> uses = list.usesOf(step);
        // The first step waits for earlier submissions.
        const auto waits = [&](const Use& use) { return phase == 0 || dependsOnPhase(list.uses, use, phase); };
        list.steps[step].barrier = std::ranges::any_of(uses, waits);
        if (list.steps[step].barrier) phase = newStamp();
        for (Use& use : uses) {
            Resource& resource = *use.resource;
            const bool first = std::exchange(resource.phase, phase) != phase;
            use.depth = first ? 0 : list.uses[resource.lastUse].depth + 1;
            use.previous = std::exchange(resource.lastUse, std::uint32_t(&use - list.uses.data()));
            resource.writtenInPhase = writes(use) || (!first && resource.writtenInPhase);
        }
    }
}

}  // namespace corsac::gfx
