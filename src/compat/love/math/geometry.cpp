#include "love/math/geometry.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::love {

namespace {

float crossOf(Point from, Point a, Point b) {
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

bool isInTriangle(Point point, Point a, Point b, Point c) {
    const auto isOnSideOf = [&](Point corner, Point from, Point to) {
        return crossOf(from, to, point) * crossOf(from, to, corner) >= 0;
    };
    return isOnSideOf(a, b, c) && isOnSideOf(b, a, c) && isOnSideOf(c, a, b);
}

// De Casteljau's steps, in place. Afterwards the points are those of the part after the cut, and `before` has been
// given those of the part before it.
template <class Blend, class Before>
void cutCurve(std::span<Point> points, Blend blend, Before before) {
    for (std::size_t count = points.size(); count > 0; --count) {
        before(points[0]);
        for (std::size_t i = 0; i + 1 < count; ++i)
            points[i] = {blend(points[i].x, points[i + 1].x), blend(points[i].y, points[i + 1].y)};
    }
}

}  // namespace

std::vector<Point> clipEars(PointSpan polygon) {
    const std::size_t count = polygon.size();
    if (count == 3) return {polygon.begin(), polygon.end()};
    std::vector<std::size_t> after(count), before(count), reflex;
    for (std::size_t i = 0; i < count; ++i) after[i] = (i + 1) % count, before[after[i]] = i;
    const auto turnsLeft = [&](std::size_t i) {
        return crossOf(polygon[before[i]], polygon[i], polygon[after[i]]) >= 0;
    };
    const auto isFurtherLeft = [](Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); };
    if (!turnsLeft(std::ranges::min_element(polygon, isFurtherLeft) - polygon.begin())) after.swap(before);
    for (std::size_t i = 0; i < count; ++i)
        if (!turnsLeft(i)) reflex.push_back(i);

    std::vector<Point> corners;
    std::size_t tip = 1;
    for (std::size_t left = count, misses = 0; left >= 3; tip = after[tip]) {
        const std::size_t a = before[tip], c = after[tip];
        const auto intrudes = [&](std::size_t i) {
            return i != a && i != tip && i != c && isInTriangle(polygon[i], polygon[a], polygon[tip], polygon[c]);
        };
        if (left > 3 && (!turnsLeft(tip) || std::ranges::any_of(reflex, intrudes))) {
            if (++misses > left) fail("Cannot triangulate polygon.");
            continue;
        }
        corners.insert(corners.end(), {polygon[a], polygon[tip], polygon[c]});
        after[a] = c, before[c] = a;
        std::erase(reflex, tip);
        --left, misses = 0;
    }
    return corners;
}

bool isConvex(PointSpan polygon) {
    const std::size_t count = polygon.size();
    if (count < 3) return false;
    const auto turnBefore = [&](std::size_t i) {
        const Point a = polygon[(i + count - 2) % count], b = polygon[(i + count - 1) % count], c = polygon[i];
        return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    };
    const float first = turnBefore(0);
    for (std::size_t i = 1; i < count; ++i)
        if (turnBefore(i) * first < 0) return false;
    return true;
}

Point pointOnCurve(PointSpan controls, double t) {
    thread_local std::vector<Point> points;
    points.assign(controls.begin(), controls.end());
    const auto early = static_cast<float>(1 - t), late = static_cast<float>(t);
    cutCurve(
        points, [&](float a, float b) { return a * early + b * late; }, [](Point /*unused*/) {});
    return points[0];
}

std::vector<Point> partOfCurve(PointSpan controls, double from, double to) {
    const auto at = [](double t) { return [t = static_cast<float>(t)](float a, float b) { return a + (b - a) * t; }; };
    std::vector<Point> rest(controls.begin(), controls.end()), part;
    cutCurve(rest, at(to), [&](Point point) { part.push_back(point); });
    cutCurve(part, at(from / to), [](Point /*unused*/) {});
    return part;
}

std::vector<Point> halveCurve(PointSpan controls, int depth) {
    constexpr double maxPoints = 1 << 24;
    const std::size_t degree = controls.size() - 1;
    if (std::ldexp(static_cast<double>(degree), depth) > maxPoints)
        fail("BezierCurve:render: a depth of {} gives over {} points; pass a smaller one", depth, maxPoints);
    std::vector<Point> points(controls.begin(), controls.end()), halves, piece;
    for (int level = 0; level < depth && degree > 0; ++level, points.swap(halves)) {
        halves.clear();
        for (std::size_t first = 0; first + degree < points.size(); first += degree) {
            piece.assign(&points[first], &points[first] + degree + 1);
            if (first > 0) halves.pop_back();
            cutCurve(
                piece, [](float a, float b) { return (a + b) * 0.5F; }, [&](Point point) { halves.push_back(point); });
            halves.insert(halves.end(), piece.begin() + 1, piece.end());
        }
    }
    return points;
}

Matrix inverseOf(const Matrix& matrix) {
    Matrix result;
#pragma GCC unroll 16
    for (std::size_t cell = 0; cell < 16; ++cell) {
        const std::size_t column = cell / 4, row = cell % 4;
        // Of the minor that lacks the column `row` and the row `column`.
        const auto at = [&](std::size_t x, std::size_t y) {
            return matrix[4 * (x < row ? x : x + 1) + (y < column ? y : y + 1)];
        };
        const float minorValue = at(0, 0) * at(1, 1) * at(2, 2) - at(0, 0) * at(1, 2) * at(2, 1) -
                                 at(1, 0) * at(0, 1) * at(2, 2) + at(1, 0) * at(0, 2) * at(2, 1) +
                                 at(2, 0) * at(0, 1) * at(1, 2) - at(2, 0) * at(0, 2) * at(1, 1);
        result[cell] = (column + row) % 2 == 0 ? minorValue : 0 - minorValue;
    }
    const float scale =
        1 / (matrix[0] * result[0] + matrix[1] * result[4] + matrix[2] * result[8] + matrix[3] * result[12]);
    for (float& value : result) value *= scale;
    return result;
}

}  // namespace corsac::love
