#pragma once

#include <corsac/voxel.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace corsac::voxel {

using Position = std::array<int, 3>;

inline constexpr int maxSide = 4096;
inline constexpr std::int64_t maxCells = 1 << 24;

struct Cell {
    enum class Kind : std::uint8_t { Empty, Solid, Glowing };

    std::array<std::uint8_t, 3> color{};
    Kind kind = Kind::Empty;

    explicit operator bool() const { return kind != Kind::Empty; }
};

// The smallest box around the positions given to `add`.
struct Box {
    Position low{INT32_MAX, INT32_MAX, INT32_MAX}, high{INT32_MIN, INT32_MIN, INT32_MIN};

    void add(const Position& at);
    Position size() const;
};

class Grid {
public:
    Grid() = default;
    // Throws, with `place` in front, if it is over the limits.
    Grid(const Position& size, const std::string& place);

    const Position& size() const { return size_; }
    std::span<const Cell> cells() const { return cells_; }
    Cell& operator[](const Position& at) { return cells_[indexOf(at)]; }
    // Empty outside the grid.
    Cell at(const Position& at) const {
        for (int axis = 0; axis < 3; ++axis)
            if (at[axis] < 0 || at[axis] >= size_[axis]) return {};
        return cells_[indexOf(at)];
    }

    // Calls `visit(position, cell)` for each cell that is not empty.
    template <class Visit>
    void forEach(Visit&& visit) const {
        const Cell* cell = cells_.data();
        for (int y = 0; y < size_[1]; ++y)
            for (int z = 0; z < size_[2]; ++z)
                for (int x = 0; x < size_[0]; ++x, ++cell)
                    if (*cell) visit(Position{x, y, z}, *cell);
    }

private:
    int indexOf(const Position& at) const { return (at[1] * size_[2] + at[2]) * size_[0] + at[0]; }

    Position size_{};
    std::vector<Cell> cells_;
};

// A grid that just holds some voxels, and where its first corner was among them.
struct Fitted {
    Grid grid;
    Position corner{};
};

// `list(put)` calls `put(position, cell)` for each voxel, and is called twice.
template <class List>
Fitted fitGrid(const std::string& place, List&& list) {
    Box box;
    list([&](const Position& at, const Cell&) { box.add(at); });
    Fitted fitted{Grid(box.size(), place), box.size()[0] ? box.low : Position{}};
    list([&](const Position& at, const Cell& cell) {
        fitted.grid[{at[0] - box.low[0], at[1] - box.low[1], at[2] - box.low[2]}] = cell;
    });
    return fitted;
}

// Tells the colours that glow from the rest.
class Glow {
public:
    Glow(std::span<const Color> colors, const std::string& place);
    Cell cellOf(const std::array<std::uint8_t, 3>& color) const;

private:
    std::vector<std::array<std::uint8_t, 3>> colors_;  // sorted
};

Grid gridOfSheet(const Pixels& sheet, const SheetOptions& options, const std::string& place);

}  // namespace corsac::voxel
