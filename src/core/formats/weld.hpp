#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace corsac::formats {

// For each of `keys`, the index of the first that equals it.
template <class Key>
std::vector<std::uint32_t> weld(const std::vector<Key>& keys) {
    std::vector<std::uint32_t> order(keys.size()), first(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    for (std::size_t i = 0; i < order.size(); ++i)
        first[order[i]] = i > 0 && keys[order[i]] == keys[order[i - 1]] ? first[order[i - 1]] : order[i];
    return first;
}

// The places in a list at which each number occurs, such as the corners at each vertex.
class Occurrences {
public:
    // Every number is below `limit`.
    Occurrences(std::span<const std::uint32_t> numbers, std::size_t limit)
        : starts_(limit + 1), places_(numbers.size()) {
        for (const std::uint32_t number : numbers) ++starts_[number];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::size_t i = numbers.size(); i-- > 0;) places_[--starts_[numbers[i]]] = static_cast<std::uint32_t>(i);
    }

    // In rising order.
    std::span<const std::uint32_t> of(std::uint32_t number) const {
        return std::span(places_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
    }

private:
    std::vector<std::uint32_t> starts_, places_;
};

// The next corner of the same triangle, and the one before.
inline std::size_t nextCorner(std::size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
inline std::size_t previousCorner(std::size_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

}  // namespace corsac::formats
