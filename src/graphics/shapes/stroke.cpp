#include "shapes/stroke.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace corsac::shapes {

namespace {

constexpr double miterLimit = 4;   // widths
constexpr double tolerance = 0.1;  // pixels by which a curve may be missed
constexpr double maxArcSteps = 64;

}  // namespace

[[gnu::always_inline]] inline void Stroker::addSolid(const Vec2& a, const Vec2& b, const Vec2& c) {
    if (a != b && b != c && c != a) triangles_.add(a, b, c, 3);
}

[[gnu::always_inline]] inline void Stroker::addWedge(const Vec2& pivot, const Rim& from, const Rim& to) {
    addSolid(pivot, from.solid, to.solid);
    triangles_.addFringe(from, to);
}

Tessellation Stroker::stroke(std::span<const Vec2> points, const LineOptions& options, double pixel) {
    findCorners(points, options.closed, pixel, corners_);
    const std::size_t count = corners_.size();
    if (count == 0 || options.width <= 0 || (count == 1 && options.cap == Cap::Butt)) return {};

    options_ = options;
    options_.closed = options.closed && count > 2;
    pixel_ = pixel;
    solidRadius_ = std::max(options.width - pixel, 0.0) / 2;
    clearRadius_ = solidRadius_ + pixel;
    triangles_.clear();
    setbacks_.resize(count);
    for (std::size_t i = 0; i < count; ++i) setbacks_[i] = setback(i);

    const auto turned = [](const Section& section) { return Section{section.right, section.left}; };
    const Corner& first = corners_[0];
    const Joint start =
        options_.closed ? addJoin(0) : Joint{{}, turned(addCap(first.at, -first.direction, first.length))};
    Section previous = start.out;
    for (std::size_t i = 1; i < (options_.closed ? count : count - 1); ++i) {
        const Joint joint = addJoin(i);
        addSegment(previous, joint.in);
        previous = joint.out;
    }
    const Corner& last = corners_[count > 1 ? count - 2 : 0];
    addSegment(previous, options_.closed ? start.in : addCap(corners_.back().at, last.direction, last.length));
    return {triangles_.all(), std::min(options.width / pixel, 1.0)};
}

// How far from the corner, along either segment, the edges on the inside of the turn meet. Positive for a left turn.
double Stroker::setback(std::size_t corner) const {
    const std::size_t last = corners_.size() - 1;
    if (!options_.closed && (corner == 0 || corner == last)) return 0;
    const Vec2 in = corners_[corner > 0 ? corner - 1 : last].direction, out = corners_[corner].direction;
    const double straightness = 1 + dot(in, out);
    return straightness > 1e-9 ? clearRadius_ * cross(in, out) / straightness : std::numeric_limits<double>::infinity();
}

// Whether both segments are long enough to be cut back to that point. Two turns the same way share a segment.
bool Stroker::hasRoom(std::size_t corner) const {
    const auto fits = [mine = setbacks_[corner]](double length, double other) {
        const bool shared = mine * other > 0 && std::abs(other) <= length;
        return std::abs(mine) <= (shared ? std::max(length / 2, length - std::abs(other)) : length);
    };
    const std::size_t last = corners_.size() - 1;
    const std::size_t before = corner > 0 ? corner - 1 : last, after = corner < last ? corner + 1 : 0;
    return fits(corners_[before].length, setbacks_[before]) && fits(corners_[corner].length, setbacks_[after]);
}

Stroker::Joint Stroker::addJoin(std::size_t corner) {
    const Vec2 at = corners_[corner].at, out = corners_[corner].direction;
    const Vec2 in = corners_[corner > 0 ? corner - 1 : corners_.size() - 1].direction;
    const double side = setbacks_[corner] > 0 ? -1 : 1;  // 1 if the outside of the turn is on the left
    const auto section = [side](const Rim& outer, const Rim& inner) {
        return side > 0 ? Section{outer, inner} : Section{inner, outer};
    };
    const Vec2 normalIn = perpendicular(in) * side, normalOut = perpendicular(out) * side;
    const double cosine = std::clamp(dot(in, out), -1.0, 1.0), halfCosine = std::sqrt((1 + cosine) / 2);
    const Vec2 miter = (normalIn + normalOut) * (1 / std::max(1 + cosine, 1e-9));
    const bool slight = clearRadius_ * (1 - halfCosine) < tolerance * pixel_ * halfCosine;
    const bool mitered = slight || (options_.join == Join::Miter && halfCosine * miterLimit >= 1);
    const bool roomy = hasRoom(corner);
    if (mitered && roomy) {
        // Spelt out, since copying a section that was just stored stalls the processor.
        const Vec2 left = miter * side;
        return {{rim(at, left), rim(at, -left)}, {rim(at, left), rim(at, -left)}};
    }

    Rim outerIn = rim(at, normalIn), outerOut = rim(at, normalOut);
    const Rim innerIn = rim(at, -(roomy ? miter : normalIn)), innerOut = rim(at, -(roomy ? miter : normalOut));
    const Vec2 pivot = roomy ? innerIn.solid : at;
    if (!roomy) {
        // The pivot lies along the end of each segment. These have no area, but seal the cracks that rounding opens.
        addSolid(innerIn.solid, pivot, outerIn.solid);
        addSolid(innerOut.solid, pivot, outerOut.solid);
    }
    if (mitered) {
        addWedge(pivot, outerIn, rim(at, miter));
        addWedge(pivot, rim(at, miter), outerOut);
    } else if (options_.join == Join::Round) {
        addArc(pivot, at, normalIn, -side * std::acos(cosine), outerOut);
    } else {
        const double reach = pixel_ * std::sqrt((1 - halfCosine) / (1 + halfCosine));
        outerIn.clear = outerIn.clear + in * reach;
        outerOut.clear = outerOut.clear - out * reach;
        addWedge(pivot, outerIn, outerOut);
    }
    return {section(outerIn, innerIn), section(outerOut, innerOut)};
}

// The section's left is as seen looking outwards.
Stroker::Section Stroker::addCap(Vec2 at, Vec2 outwards, double segmentLength) {
    const Vec2 normal = perpendicular(outwards);
    Section section{rim(at, normal), rim(at, -normal)};
    if (options_.cap == Cap::Round) {
        addArc(section.right.solid, at, normal, -pi, section.right);
        return section;
    }
    const double reach = options_.cap == Cap::Square ? solidRadius_ : -std::min(pixel_, segmentLength) / 2;
    for (Rim* end : {&section.left, &section.right})
        *end = {end->solid + outwards * reach, end->clear + outwards * (reach + pixel_)};
    triangles_.addFringe(section.left, section.right);
    return section;
}

void Stroker::addSegment(const Section& from, const Section& to) {
    addSolid(from.left.solid, from.right.solid, to.right.solid);
    addWedge(to.right.solid, from.left, to.left);
    triangles_.addFringe(from.right, to.right);
}

// Goes round `centre` by `angle`, from the rim at `normal` to `last`.
void Stroker::addArc(Vec2 pivot, Vec2 centre, Vec2 normal, double angle, const Rim& last) {
    const double longestStep = std::sqrt(8 * tolerance * pixel_ / clearRadius_);
    const int steps = static_cast<int>(std::clamp(std::ceil(std::abs(angle) / longestStep), 1.0, maxArcSteps));
    const double cosine = std::cos(angle / steps), sine = std::sin(angle / steps);
    Rim from = rim(centre, normal);
    for (int step = 1; step <= steps; ++step) {
        normal = normal * cosine + perpendicular(normal) * sine;
        const Rim to = step < steps ? rim(centre, normal) : last;
        addWedge(pivot, from, to);
        from = to;
    }
}

}  // namespace corsac::shapes
