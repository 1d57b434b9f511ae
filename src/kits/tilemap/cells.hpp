#pragma once

#include <corsac/tilemap.hpp>

#include <array>
#include <unordered_map>

namespace corsac::tilemap {

// A global id under its four flags, as Tiled stores it.
using Gid = std::uint32_t;

inline constexpr Gid maxTileId = (1U << 28) - 1;
inline constexpr int maxCellIndex = 1 << 20;
inline constexpr std::int64_t maxCells = 1 << 26;  // in all the layers of a map

inline int idOf(Gid gid) { return static_cast<int>(gid & maxTileId); }
inline Flips flipsOf(Gid gid) {
    return {(gid >> 31 & 1) != 0, (gid >> 30 & 1) != 0, (gid >> 29 & 1) != 0, (gid >> 28 & 1) != 0};
}
inline Gid gidOf(int id, const Flips& flips) {
    return Gid(id) | Gid(flips.flipX) << 31 | Gid(flips.flipY) << 30 | Gid(flips.flipDiagonal) << 29 |
           Gid(flips.turn120) << 28;
}

// The tiles of a layer, in squares. Only those that have held a tile take memory.
class Cells {
public:
    static constexpr int shift = 4, side = 1 << shift;

    struct Square {
        Cell first;
        std::array<Gid, std::size_t{side} * side> gids{};
    };

    static std::size_t placeOf(Cell cell) { return (cell.row & (side - 1)) << shift | (cell.column & (side - 1)); }

    const Square* find(Cell cell) const {
        const auto found = squares_.find(keyOf(cell));
        return found == squares_.end() ? nullptr : &found->second;
    }
    Gid at(Cell cell) const {
        const Square* square = find(cell);
        return square ? square->gids[placeOf(cell)] : 0;
    }
    // The rest of the square's row follows it.
    Gid& reach(Cell cell) {
        Square& square = squares_[keyOf(cell)];
        square.first = {cell.column & -side, cell.row & -side};
        return square.gids[placeOf(cell)];
    }

    // In an order that differs between systems.
    const std::unordered_map<std::uint64_t, Square>& squares() const { return squares_; }
    static std::uint64_t keyOf(Cell cell) {
        return std::uint64_t{std::uint32_t(cell.row >> shift)} << 32 | std::uint32_t(cell.column >> shift);
    }

private:
    std::unordered_map<std::uint64_t, Square> squares_;
};

}  // namespace corsac::tilemap
