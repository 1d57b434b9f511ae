#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <utility>
#include <vector>

namespace corsac::terrain {

// Remembers values by x and z, in one array that grows up to a limit. Past that it forgets one at random. Forgetting
// the oldest would lose every value just before its turn, in a game that asks for a few too many in each frame.
template <class T>
class GridCache {
public:
    // `limit` is a power of two.
    explicit GridCache(std::size_t limit) : limit_(limit), slots_(std::min<std::size_t>(limit, 256)) {}

    // Valid until the next call. If `make` throws, nothing changes.
    template <class Make>
    const T& at(int x, int z, Make make) {
        if (const Slot* slot = find(x, z); slot && slot->x != unused) return slot->value;
        T value = make();
        if (slots_.size() < limit_ && (2 * count_ >= slots_.size() || !find(x, z))) grow();
        Slot* slot = find(x, z);
        if (slot)
            ++count_;
        else
            slot = &slotAt(homeOf(x, z) + (mixed(++evictions_) >> 32) % reach);
        *slot = {x, z, std::move(value)};
        return slot->value;
    }

private:
    static constexpr int unused = INT_MIN;    // no block is that far out
    static constexpr std::size_t reach = 16;  // a value is in one of this many slots, from its home on

    struct Slot {
        int x = unused, z = 0;
        T value{};
    };

    static std::uint64_t mixed(std::uint64_t bits) {
        bits *= 0x9e3779b97f4a7c15;
        return (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    }

    static std::size_t homeOf(int x, int z) {
        return mixed(std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z)) >> 32;
    }

    Slot& slotAt(std::size_t index) { return slots_[index & (slots_.size() - 1)]; }

    // The slot that has the value, or else a free one for it, or else null.
    Slot* find(int x, int z) {
        const std::size_t home = homeOf(x, z);
        for (std::size_t step = 0; step < reach; ++step)
            if (Slot& slot = slotAt(home + step); slot.x == unused || (slot.x == x && slot.z == z)) return &slot;
        return nullptr;
    }

    void grow() {
        for (Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
            if (Slot* slot = old.x == unused ? nullptr : find(old.x, old.z)) *slot = std::move(old);
    }

    std::size_t limit_;
    std::vector<Slot> slots_;
    std::size_t count_ = 0;
    std::uint64_t evictions_ = 0;
};

}  // namespace corsac::terrain
