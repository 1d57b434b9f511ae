#include "shapes/fill.hpp"

#include "base/triangulate.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::shapes {

namespace {

// At a sharp corner the fringe would otherwise reach far past the tip.
constexpr double longestMiter = 6;

}  // namespace

Tessellation Filler::fill(std::span<const Vec2> points, double pixel) {
    findCorners(points, true, pixel, corners_);
    const std::size_t count = corners_.size();
    double area = 0, perimeter = 0;
    for (const Corner& corner : corners_) {
        area += cross(corner.at - corners_[0].at, corner.direction) * corner.length / 2;
        perimeter += corner.length;
    }
    if (count < 3 || !(std::abs(area) > perimeter * pixel * 1e-6)) return {};
    winding_ = area > 0 ? 1 : -1;

    // A polygon thinner than a pixel has no room to give up half of one on each side, so it fades instead.
    const double inset = std::min(pixel / 2, std::abs(area) / perimeter);
    solid_.resize(count);
    clear_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Corner &before = corners_[i > 0 ? i - 1 : count - 1], &corner = corners_[i];
        const Vec2 in = before.direction, out = corner.direction;
        const Vec2 inwardsIn = perpendicular(in) * winding_, inwardsOut = perpendicular(out) * winding_;
        const Vec2 miter = (inwardsIn + inwardsOut) / std::max(1 + dot(in, out), 1e-12);
        const double reach = math::length(miter);
        if (reach > longestMiter && dot(inwardsIn, out) > 0) {
            // The solid part of a spike ends well short of its tip, where the fringe is cut square.
            const double room = std::min(before.length, corner.length) / 2;
            solid_[i] = corner.at + miter * std::min(inset, room / reach);
            clear_[i] = {corner.at + inwardsIn * (inset - pixel), corner.at + inwardsOut * (inset - pixel)};
        } else {
            const Vec2 inwards = reach > longestMiter ? miter * (longestMiter / reach) : miter;
            solid_[i] = corner.at + inwards * inset;
            clear_[i] = {corner.at + inwards * (inset - pixel), corner.at + inwards * (inset - pixel)};
        }
    }

    triangles_.clear();
    const std::span<const std::uint32_t> indices = cut(pixel);
    for (std::size_t i = 0; i < indices.size(); i += 3)
        triangles_.add(solid_[indices[i]], solid_[indices[i + 1]], solid_[indices[i + 2]], 3);
    for (std::size_t i = 0, before = count - 1; i < count; before = i++) {
        const auto& [in, out] = clear_[i];
        triangles_.addFringe({solid_[before], clear_[before].out}, {solid_[i], in});
        if (in != out) triangles_.addFringe({solid_[i], in}, {solid_[i], out});
    }
    return {triangles_.all(), inset / (pixel / 2)};
}

std::span<const std::uint32_t> Filler::cut(double pixel) {
    // A fan, which fits every convex polygon, is the start of any longer one.
    const std::size_t size = 3 * (solid_.size() - 2);
    for (auto i = static_cast<std::uint32_t>(fan_.size() / 3 + 2); i < solid_.size(); ++i)
        fan_.insert(fan_.end(), {0, i - 1, i});
    const std::span<const std::uint32_t> fan(fan_.data(), size);
    if (covers(fan, pixel)) return fan;
    for (const Indices& known : cuts_)
        if (known.size() == size && covers(known, pixel)) return known;

    Indices& fresh = cuts_[oldestCut_++ % cuts_.size()];
    fresh = triangulate(solid_);
    if (!covers(fresh, pixel)) {
        // Insetting has turned some thin part inside out, which can mislead the search. The true outline will not.
        std::vector<Vec2> outline;
        for (const Corner& corner : corners_) outline.push_back(corner.at);
        fresh = triangulate(outline);
    }
    return fresh;
}

// The signed triangles of any cut add up to the polygon, so if none is flipped they cover it exactly once.
bool Filler::covers(std::span<const std::uint32_t> indices, double pixel) const {
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec2 a = solid_[indices[i]], b = solid_[indices[i + 1]], c = solid_[indices[i + 2]];
        if (cross(b - a, c - a) * winding_ < -1e-6 * pixel * pixel) return false;
    }
    return true;
}

}  // namespace corsac::shapes
