#include "tilemap/grid.hpp"

#include "tilemap/cells.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::tilemap {

namespace {

// Well past any cell, and safe to add up.
int boundedIndex(double index) {
    return static_cast<int>(std::clamp(std::floor(index), -8.0 * maxCellIndex, 8.0 * maxCellIndex));
}

}  // namespace

Vec2 Grid::sides() const { return staggersColumns ? Vec2{double(hexSide), 0} : Vec2{0, double(hexSide)}; }

Vec2 Grid::slants() const {
    return {std::trunc((tileWidth - sides().x) / 2), std::trunc((tileHeight - sides().y) / 2)};
}

Vec2 Grid::cellSize() const {
    return isStaggered() ? slants() * 2 + sides() : Vec2{double(tileWidth), double(tileHeight)};
}

Vec2 Grid::cornerOf(Cell cell) const {
    const Vec2 index{double(cell.column), double(cell.row)}, size = cellSize();
    if (orientation == Orientation::Orthogonal) return origin + index * size;
    if (orientation == Orientation::Isometric)
        return origin + Vec2{isometricShift + (index.x - index.y - 1) * size.x / 2, (index.x + index.y) * size.y / 2};
    const Vec2 pitch = slants() + sides();
    if (staggersColumns) return origin + Vec2{index.x, 2 * index.y + staggerOf(cell.column)} * pitch;
    return origin + Vec2{2 * index.x + staggerOf(cell.row), index.y} * pitch;
}

std::vector<Vec2> Grid::outlineOf(Cell cell) const {
    const Vec2 size = cellSize(), low = isStaggered() ? slants() : size / 2, high = size - low;
    std::vector<Vec2> points{{0, 0}, {size.x, 0}, size, {0, size.y}};
    if (orientation != Orientation::Orthogonal)
        points = {{low.x, 0},       {high.x, 0},     {size.x, low.y}, {size.x, high.y},
                  {high.x, size.y}, {low.x, size.y}, {0, high.y},     {0, low.y}};
    points.erase(std::unique(points.begin(), points.end()), points.end());
    for (Vec2& point : points) point += cornerOf(cell);
    return points;
}

Cell Grid::cellAt(Vec2 point) const {
    const Vec2 size = cellSize(), at = (point - origin - Vec2{double(isometricShift), 0}) / size;
    if (orientation == Orientation::Orthogonal) return {boundedIndex(at.x), boundedIndex(at.y)};
    if (orientation == Orientation::Isometric) return {boundedIndex(at.y + at.x), boundedIndex(at.y - at.x)};
    // How much a cell's outline would have to grow to reach the point.
    const Vec2 half = size / 2, slant = slants();
    const auto remoteness = [&](Cell cell) {
        const Vec2 way = point - centerOf(cell);
        const double x = std::fabs(way.x), y = std::fabs(way.y);
        return std::max(
            {x / half.x, y / half.y, (x * slant.y + y * slant.x) / (half.x * slant.y + (half.y - slant.y) * slant.x)});
    };
    const auto [first, last] = slotsIn({point.x, point.y, 0, 0});
    Cell best = cellOf(first);
    for (int line = first.line; line <= last.line; ++line)
        for (int step = first.step; step <= last.step; ++step)
            if (const Cell cell = cellOf({line, step}); remoteness(cell) < remoteness(best)) best = cell;
    return best;
}

Rect Grid::boundsOf(Cell first, Cell last) const {
    Vec2 low = cornerOf(first), high = low;
    // A staggered map's edge may be its second line, or its last but one.
    for (const int column : {first.column, first.column + 1, last.column - 1, last.column})
        for (const int row : {first.row, first.row + 1, last.row - 1, last.row}) {
            const Vec2 corner =
                cornerOf({std::clamp(column, first.column, last.column), std::clamp(row, first.row, last.row)});
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
    high += cellSize();
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Vec2 Grid::project(Vec2 point) const {
    if (orientation != Orientation::Isometric) return origin + point;
    return origin + Vec2{isometricShift + (point.x - point.y) * tileWidth / (2 * tileHeight), (point.x + point.y) / 2};
}

Slot Grid::slotOf(Cell cell) const {
    const auto [column, row] = cell;
    if (orientation == Orientation::Isometric) return {column + row, (column - row) >> 1};
    if (isStaggered() && staggersColumns) return {2 * row + staggerOf(column), column >> 1};
    return {upwards ? ~row : row, leftwards ? ~column : column};
}

Cell Grid::cellOf(Slot slot) const {
    const auto [line, step] = slot;
    if (orientation == Orientation::Isometric) return {((line + 1) >> 1) + step, (line >> 1) - step};
    if (isStaggered() && staggersColumns) return {2 * step + staggerOf(line), line >> 1};
    return {leftwards ? ~step : step, upwards ? ~line : line};
}

Slots Grid::slotsIn(const Rect& area) const {
    const Vec2 size = cellSize(), start = Vec2{area.x - isometricShift, area.y} - origin;
    Vec2 pitch = size, before, after;
    if (orientation != Orientation::Orthogonal) {
        pitch = (isStaggered() ? slants() + sides() : size / 2) * Vec2{2, 1};
        before = {pitch.x, size.y};
        after = {pitch.x / 2, 0};
    }
    const Vec2 low = (start - before) / pitch, high = (start + Vec2{area.width, area.height} + after) / pitch;
    Slots slots{{boundedIndex(low.y), boundedIndex(low.x)}, {boundedIndex(high.y), boundedIndex(high.x)}};
    if (upwards) slots = {{~slots.last.line, slots.first.step}, {~slots.first.line, slots.last.step}};
    if (leftwards) slots = {{slots.first.line, ~slots.last.step}, {slots.last.line, ~slots.first.step}};
    return slots;
}

}  // namespace corsac::tilemap
