#pragma once

#include <corsac/random.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace corsac::terrain {

// Remembers values by x and z, up to a limit. Past that it forgets one at random. Forgetting the oldest would lose
// every value just before its turn, in a game that asks for a few too many in each frame.
template <class T>
class GridCache {
public:
    explicit GridCache(std::size_t limit) : limit_(limit) {}

    // Valid until the next call. If `make` throws, nothing changes.
    template <class Make>
    const T& at(int x, int z, Make make) {
        const std::uint64_t key =
            std::uint64_t{static_cast<std::uint32_t>(x)} * rowStep + static_cast<std::uint32_t>(z);
        if (const auto found = values_.find(key); found != values_.end()) return found->second;
        T value = make();
        if (keys_.size() < limit_) {
            keys_.push_back(key);
        } else {
            std::uint64_t& forgotten = keys_[random_.integer(0, std::ssize(keys_) - 1)];
            values_.erase(forgotten);
            forgotten = key;
        }
        return values_.emplace(key, std::move(value)).first->second;
    }

private:
    static constexpr std::uint64_t rowStep = std::uint64_t{1} << 32;

    std::size_t limit_;
    std::unordered_map<std::uint64_t, T> values_;
    std::vector<std::uint64_t> keys_;
    math::Random random_{0};
};

}  // namespace corsac::terrain
