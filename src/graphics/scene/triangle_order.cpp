#include "scene/triangle_order.hpp"

#include <algorithm>
#include <numeric>

namespace corsac::render {

using std::uint32_t;

namespace {

// The middles of large triangles say little of which is in front, as on a thin box. In a solid, one that faces the eye
// goes by its nearest corner and any other by its furthest, so that a front always follows the back that it covers.
class SolidDepths {
public:
    SolidDepths(const draw::Placed& placed, const draw::Matrix& toClip) {
        const draw::Axes axes = placed.axes();
        const Vec3& at = placed.position();
        for (std::size_t row = 0; row < 4; ++row) {
            const auto times = [&](double x, double y, double z) {
                return x * toClip[row] + y * toClip[4 + row] + z * toClip[8 + row];
            };
            for (std::size_t i = 0; i < 3; ++i) columns_[i][row] = float(times(axes[i][0], axes[i][1], axes[i][2]));
            columns_[3][row] = float(times(at.x, at.y, at.z) + toClip[12 + row]);
        }
        isMirrored_ = (draw::handednessOf(axes) < 0) != draw::isMirrored(toClip);
    }

    float of(const draw::Geometry& geometry, const uint32_t* corners) const {
        const auto clipOf = [&](uint32_t vertex) {
            const float* at = &geometry.vertices[std::size_t{vertex} * geometry.stride];
            return columns_[0] * at[0] + columns_[1] * at[1] + columns_[2] * at[2] + columns_[3];
        };
        const draw::Floats a = clipOf(corners[0]), b = clipOf(corners[1]), c = clipOf(corners[2]), u = b - a, v = c - a;
        const float winding = a[0] * (u[1] * v[3] - u[3] * v[1]) + a[1] * (u[3] * v[0] - u[0] * v[3]) +
                              a[3] * (u[0] * v[1] - u[1] * v[0]);
        const bool isFront = (winding > 0) != isMirrored_;
        return isFront ? std::min({a[2], b[2], c[2]}) : std::max({a[2], b[2], c[2]});
    }

private:
    std::array<draw::Floats, 4> columns_{};
    bool isMirrored_;
};

}  // namespace

bool TriangleOrder::canSort(const draw::Part& part) {
    const draw::Geometry& geometry = *part.geometry;
    return !geometry.format && !geometry.vertices.empty() && geometry.fringes.indexCount == 0;
}

void TriangleOrder::start(gfx::Stream& stream, std::size_t indexCount) {
    room_ = stream.allocate(indexCount * sizeof(uint32_t));
    written_ = 0;
}

uint32_t TriangleOrder::add(const draw::Frame& frame, const draw::Placed& placed, const draw::Matrix& toClip) {
    const draw::Part& part = frame.parts[placed.appearance().part];
    const draw::Axes axes = placed.axes();
    const auto along = [&](const auto& axis) {
        return float(axis[0] * toClip[2] + axis[1] * toClip[6] + axis[2] * toClip[10]);
    };
    const uint32_t* indices = &part.geometry->indices[part.firstIndex];
    if (part.geometry->closed && !part.skinned) {
        const SolidDepths depths(placed, toClip);
        triangles_.clear();
        for (uint32_t first = 0; first + 3 <= part.indexCount; first += 3)
            triangles_.push_back({depths.of(*part.geometry, indices + first), first});
    } else {
        findDepths(frame, part, {along(axes[0]), along(axes[1]), along(axes[2])});
    }
    sort();
    const uint32_t first = uint32_t(room_.offset / sizeof(uint32_t)) + written_;
    for (const Triangle& triangle : triangles_) {
        std::copy_n(indices + triangle.first, 3, room_.as<uint32_t>() + written_);
        written_ += 3;
    }
    return first;
}

// `ahead` is the view axis in the instance's coordinates. A skinned vertex goes by its first joint.
void TriangleOrder::findDepths(const draw::Frame& frame, const draw::Part& part, const std::array<float, 3>& ahead) {
    const draw::Geometry& geometry = *part.geometry;
    const auto depthOf = [&](uint32_t vertex) {
        const float* at = &geometry.vertices[std::size_t{vertex} * geometry.stride];
        if (!part.skinned) return at[0] * ahead[0] + at[1] * ahead[1] + at[2] * ahead[2];
        const draw::Matrix3x4& rows = frame.joints[part.firstJoint + geometry.skin[vertex].joints[0]];
        float depth = 0;
        for (std::size_t i = 0; i < 3; ++i)
            depth += ahead[i] * (rows[i][0] * at[0] + rows[i][1] * at[1] + rows[i][2] * at[2] + rows[i][3]);
        return depth;
    };
    const uint32_t* indices = &geometry.indices[part.firstIndex];
    triangles_.resize(part.indexCount / 3);
    for (uint32_t i = 0, first = 0; i < triangles_.size(); ++i, first += 3)
        triangles_[i] = {depthOf(indices[first]) + depthOf(indices[first + 1]) + depthOf(indices[first + 2]), first};
}

// A radix sort on 16 bits of the way from the furthest to the nearest.
void TriangleOrder::sort() {
    if (triangles_.empty()) return;
    const auto [nearest, furthest] = std::ranges::minmax(triangles_, {}, &Triangle::depth);
    const float last = furthest.depth, perDepth = 65535 / (last - nearest.depth);
    spare_.resize(triangles_.size());
    for (const int shift : {0, 8}) {
        const auto digitOf = [&](const Triangle& triangle) {
            // A NaN fails the test.
            const float key = (last - triangle.depth) * perDepth;
            return (key >= 0 ? uint32_t(std::min(key, 65535.0F)) : 0) >> shift & 255;
        };
        std::array<uint32_t, 256> places{};
        for (const Triangle& triangle : triangles_) ++places[digitOf(triangle)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Triangle& triangle : triangles_) spare_[places[digitOf(triangle)]++] = triangle;
        triangles_.swap(spare_);
    }
}

}  // namespace corsac::render
