#include "draw2d/atlas.hpp"

#include <algorithm>
#include <bit>

namespace corsac::render {

namespace {

constexpr std::uint64_t pageTexels = std::uint64_t{Atlas::pageSize} * Atlas::pageSize;
// A thin slot is widened to this, which gives it six levels.
constexpr int minShortSide = 32;

int evenBits(std::uint64_t morton) {
    int value = 0;
    for (int bit = 0; 1 << bit < Atlas::pageSize; ++bit) value |= static_cast<int>(morton >> 2 * bit & 1) << bit;
    return value;
}

int roundUp(int size) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(size))); }

std::uint32_t everyStrip(int width, int height) {
    return (1U << std::max(width, height) / std::min(width, height)) - 1;
}

}  // namespace

Atlas::Atlas(int maxPages) : cells_(maxPages * pageTexels) {}

std::optional<Atlas::Slot> Atlas::allocate(int width, int height) {
    if (std::max(width, height) > maxSide) return std::nullopt;
    const int side = roundUp(std::max(width, height));
    width = std::max(roundUp(width), std::min(side, minShortSide));
    height = std::max(roundUp(height), std::min(side, minShortSide));

    auto& cells = freeStrips_[{width, height}];
    if (cells.empty()) {
        const std::uint64_t texels = std::uint64_t(side) * side;
        const auto cell = cells_.allocate(texels, texels);
        if (!cell) return std::nullopt;
        cells[*cell] = everyStrip(width, height);
    }
    const auto [cell, strips] = *cells.begin();
    const int strip = std::countr_zero(strips);
    if ((cells[cell] &= strips - 1) == 0) cells.erase(cell);
    return Slot{static_cast<int>(cell / pageTexels),
                evenBits(cell) + (width < side ? strip * width : 0),
                evenBits(cell >> 1) + (height < side ? strip * height : 0),
                width,
                height,
                cell};
}

void Atlas::free(const Slot& slot) {
    const int side = std::max(slot.width, slot.height);
    auto& cells = freeStrips_[{slot.width, slot.height}];
    if ((cells[slot.cell] |= 1U << (slot.x % side / slot.width + slot.y % side / slot.height)) !=
        everyStrip(slot.width, slot.height))
        return;
    cells.erase(slot.cell);
    cells_.free(slot.cell, std::uint64_t(side) * side);
}

int Atlas::pagesNeeded() const { return static_cast<int>(alignUp(cells_.top(), pageTexels) / pageTexels); }

}  // namespace corsac::render
