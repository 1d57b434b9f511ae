#pragma once

// Where the cells of each orientation lie, and the order in which they are drawn.

#include <corsac/tilemap.hpp>

namespace corsac::tilemap {

// A cell's place in the order of drawing: line by line, and step by step along each. Lines are level on the screen.
struct Slot {
    int line = 0, step = 0;
    friend auto operator<=>(const Slot&, const Slot&) = default;
};

struct Slots {
    Slot first, last;
};

struct Grid {
    // The corner of the box around a cell, whose size is `cellSize`.
    Vec2 cornerOf(Cell cell) const;
    Vec2 cellSize() const;
    Vec2 centerOf(Cell cell) const { return cornerOf(cell) + cellSize() / 2; }
    std::vector<Vec2> outlineOf(Cell cell) const;
    Cell cellAt(Vec2 point) const;
    // The box around the cells from `first` to `last`, as Tiled's own pictures have it.
    Rect boundsOf(Cell first, Cell last) const;
    // From the coordinates that objects are saved in.
    Vec2 project(Vec2 point) const;

    Slot slotOf(Cell cell) const;
    Cell cellOf(Slot slot) const;
    // They include every cell that touches the area, and a few more.
    Slots slotsIn(const Rect& area) const;

    Orientation orientation = Orientation::Orthogonal;
    int tileWidth = 1, tileHeight = 1;
    int hexSide = 0;
    bool staggersColumns = false, staggersEven = false;
    bool leftwards = false, upwards = false;  // an orthogonal map's order
    Vec2 origin;                              // Tiled's, from the map's corner
    int isometricShift = 0;                   // from that to the top of the cell 0, 0

private:
    bool isStaggered() const { return orientation >= Orientation::Staggered; }
    int staggerOf(int index) const { return (index & 1) ^ int(staggersEven); }
    // Of a staggered cell: its straight sides, and the width and height of its slanting ones.
    Vec2 sides() const;
    Vec2 slants() const;
};

}  // namespace corsac::tilemap
