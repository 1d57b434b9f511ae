// A line is a strip between the two ends of its *ribs*, which lie across it at its points. A smooth one is drawn a
// little thinner, and then has a fringe a pixel wide that fades outwards.

#include "love/graphics/shapes.hpp"

namespace corsac::love {

namespace {

// From a point of the line to each edge.
struct Rib {
    Point at, left, right;
};

float lengthOf(Point vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }
float crossOf(Point a, Point b) { return a.x * b.y - a.y * b.x; }

Point withLength(Point vector, float length) {
    const float present = lengthOf(vector);
    return present > 0 ? vector * (length / present) : vector;
}

struct LineSegment {
    LineSegment(Point along, float halfWidth)
        : along(along), length(lengthOf(along)), normal(Point{-along.y, along.x} * (halfWidth / length)) {}

    Point along;
    float length;
    Point normal;  // half as long as the line is wide
};

// Gives the end of those that it wrote.
Rib* writeRibs(Rib* out, std::span<const Point> points, float halfWidth, bool bevels) {
    constexpr float sineOfLeastTurn = 0.05F;
    const std::size_t last = points.size() - 1;
    const bool isClosed = points[0] == points[last];
    LineSegment in(isClosed ? points[0] - points[last - 1] : points[1] - points[0], halfWidth);
    for (std::size_t i = 0; i <= last; ++i) {
        const Point at = points[i], next = i < last ? points[i + 1] : isClosed ? points[1] : at + in.along;
        LineSegment onward(next - at, halfWidth);
        const float turn = crossOf(in.along, onward.along);
        if (std::fabs(turn) / (in.length * onward.length) < sineOfLeastTurn &&
            in.along.x * onward.along.x + in.along.y * onward.along.y > 0) {
            const Point normal = bevels ? onward.normal : in.normal;
            *out++ = {at, normal, -normal};
            // A bevelled line keeps the normal that it had at its last real turn.
            if (bevels) onward.normal = in.normal;
        } else {
            const Point mitre = in.normal + in.along * (crossOf(onward.normal - in.normal, onward.along) / turn);
            if (!bevels) *out++ = {at, mitre, -mitre};
            if (bevels && turn > 0) *out++ = {at, mitre, -in.normal}, *out++ = {at, mitre, -onward.normal};
            if (bevels && !(turn > 0)) *out++ = {at, in.normal, -mitre}, *out++ = {at, onward.normal, -mitre};
        }
        in = onward;
    }
    return out;
}

// A rib's end on each side, and then that of its fringe.
struct RibEnds {
    PointPair left, right;
};

Point outerOf(PointPair side) { return {side[2], side[3]}; }

template <class T>
T* roomFor(std::size_t count) {
    static std::vector<T> items;
    if (items.size() < count) items.resize(count);
    return items.data();
}

void drawJoined(Painter& painter, std::span<const Point> points, float halfWidth, float fringe) {
    Rib* const ribs = roomFor<Rib>(2 * points.size());
    const std::size_t count = writeRibs(ribs, points, halfWidth, painter.settings.lineJoin == LineJoin::Bevel) - ribs;
    const std::span ends(roomFor<RibEnds>(count), count);
    const bool isOpen = points.front() != points.back();
    for (std::size_t i = 0; i < count; ++i) {
        const Point at = ribs[i].at, left = ribs[i].left, right = ribs[i].right;
        const float leftShare = fringe == 0 ? 0 : fringe / lengthOf(left);
        const float rightShare = fringe == 0 || right == -left ? leftShare : fringe / lengthOf(right);
        const auto side = [&](Point reach, float share) {
            const PointPair both = pairOf(reach, reach);
            return pairOf(at, at) + both + both * PointPair{0, 0, share, share};
        };
        ends[i] = {side(left, leftShare), side(right, rightShare)};
    }
    if (fringe != 0 && isOpen) {
        const auto extend = [&](RibEnds& end, const RibEnds& neighbour) {
            const PointPair beyond = pairOf({}, withLength(outerOf(end.left - neighbour.left), fringe));
            end.left += beyond, end.right += beyond;
        };
        extend(ends[0], ends[1]);
        extend(ends[count - 1], ends[count - 2]);
    }
    const Affine to = painter.transform().flat;
    for (RibEnds& end : ends) end = {to(end.left), to(end.right)};

    const std::uint32_t color = painter.settings.packedColor;
    for (std::size_t i = 1; i < count; ++i)
        painter.plain(firstsOf(ends[i - 1].left, ends[i - 1].right), firstsOf(ends[i].left, ends[i].right), color);
    if (fringe == 0) return;
    const auto fade = [&](PointPair from, PointPair until) { painter.plain(from, until, color, 0b1010); };
    for (std::size_t i = 1; i < count; ++i) fade(ends[i - 1].left, ends[i].left);
    // At the seam of a closed line this has no area, unless the rib there is bent, as a bevel's is.
    if (isOpen || ribs[count - 1].right != -ribs[count - 1].left) fade(ends.back().left, ends.back().right);
    for (std::size_t i = count - 1; i > 0; --i) fade(ends[i].right, ends[i - 1].right);
    if (isOpen) fade(ends[0].right, ends[0].left);
}

void drawUnjoined(Painter& painter, std::span<const Point> points, float halfWidth, float fringe) {
    const Affine to = painter.transform().flat;
    const std::uint32_t color = painter.settings.packedColor;
    const auto cornersOf = [&](std::size_t i) {
        const Point normal = LineSegment(points[i] - points[i - 1], halfWidth).normal;
        return std::array{points[i - 1] + normal, points[i - 1] - normal, points[i] - normal, points[i] + normal};
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        const std::array corners = cornersOf(i);
        painter.plain(to(corners[0]), to(corners[1]), to(corners[3]), to(corners[2]), color);
    }
    for (std::size_t i = 1; fringe != 0 && i < points.size(); ++i) {
        const std::array inner = cornersOf(i);
        const Point back = withLength(inner[0] - inner[3], fringe), aside = withLength(inner[0] - inner[1], fringe);
        const std::array outer{inner[0] + back + aside, inner[1] + back - aside, inner[2] - back - aside,
                               inner[3] - back + aside};
        for (std::size_t side = 0; side < inner.size(); ++side) {
            const std::size_t next = (side + 1) % inner.size();
            painter.plain(to(inner[side]), to(inner[next]), to(outer[side]), to(outer[next]), color, 0b1100);
        }
    }
}

}  // namespace

void drawPolyline(Painter& painter, std::span<const Point> points) {
    const Settings& settings = painter.settings;
    const float fringe = settings.hasRoughLines ? 0 : 1 / std::max(float(painter.transform().pixelScale), 1e-6F);
    const float halfWidth = settings.lineWidth / 2 - 0.3F * fringe;
    (settings.lineJoin == LineJoin::None ? drawUnjoined : drawJoined)(painter, points, halfWidth, fringe);
    ++painter.stats.draws;
}

}  // namespace corsac::love
