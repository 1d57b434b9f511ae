#include "physics3d/geometry.hpp"

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>

namespace corsac::physics3d {

namespace {

btMatrix3x3 outer(const Vector& v) { return {v * v.x(), v * v.y(), v * v.z()}; }
btMatrix3x3 diagonal(const Vector& v) { return btMatrix3x3::getIdentity().scaled(v); }

Bulk bulkOfHull(const Hull& hull) {
    Bulk whole;
    for (const Hull::Face& face : hull.faces)
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            const Vector &a = hull.points[face.corners[0]], &b = hull.points[face.corners[i - 1]],
                         &c = hull.points[face.corners[i]];
            const double volume = std::abs(a.triple(b, c)) / 6;
            const Vector middle = (a + b + c) / 4;
            whole.add({volume, middle,
                       (outer(middle) + outer(a - middle) + outer(b - middle) + outer(c - middle)) * (volume / 20)});
        }
    return whole;
}

class LeafVisitor final : public btNodeOverlapCallback {
public:
    LeafVisitor(const Geometry& geometry, PieceVisitor visit) : geometry_(geometry), visit_(visit) {}

    // The tree splits the number of a leaf in two.
    void processNode(int high, int low) override { visit_(geometry_[high << (31 - MAX_NUM_PARTS_IN_BITS) | low]); }

private:
    const Geometry& geometry_;
    PieceVisitor visit_;
};

}  // namespace

Bulk Bulk::of(const Convex& piece) {
    const Vector& half = piece.half;
    const double r = piece.kind == Convex::Round ? piece.radius : half.x(), h = half.y();
    Bulk own;
    if (piece.kind == Convex::Polyhedron) {
        own = bulkOfHull(*piece.hull);
    } else if (piece.kind == Convex::Cuboid) {
        own.amount = 8 * half.x() * half.y() * half.z();
        own.spread = diagonal(half * half * (own.amount / 3));
    } else {
        const double tube = 2 * pi * r * r * h, ball = piece.kind == Convex::Round ? 4 * pi * r * r * r / 3 : 0;
        const double sideways = tube * r * r / 4 + ball * r * r / 5;
        own.amount = tube + ball;
        own.spread = diagonal({sideways, tube * h * h / 3 + ball * (r * r / 5 + h * h + 0.75 * h * r), sideways});
    }
    Bulk placed;
    placed.add(own, piece.place);
    return placed;
}

void Bulk::add(const Bulk& other, const Transform& place, double density) {
    const double added = other.amount * density, sum = amount + added;
    if (!(added > 0)) return;
    const Vector offset = place * other.center - center;
    spread += (place.getBasis() * other.spread).timesTranspose(place.getBasis()) * density +
              outer(offset) * (amount * added / sum);
    center += offset * (added / sum);
    amount = sum;
}

std::optional<Impact> Pieces::shoot(const Vector& from, const Vector& motion, double most) const {
    std::optional<Impact> first;
    along({from, from}, motion, most, [&](const Convex& piece) {
        if (const auto impact = physics3d::shoot(from, motion, piece, most)) first = impact, most = impact->fraction;
    });
    return first;
}

Geometry::Geometry(std::vector<Convex> pieces) : convexes_(std::move(pieces)) { finish(); }

Geometry::Geometry(std::vector<HullPiece> hulls) {
    for (HullPiece& piece : hulls) {
        convexes_.push_back(piece.convex);
        hulls_.push_back(std::move(piece.hull));
    }
    finish();
}

Geometry::Geometry(std::vector<Vector> points, std::span<const std::uint32_t> indices) : points_(std::move(points)) {
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const Vector first = points_[indices[i + 1]] - points_[indices[i]];
        const Vector second = points_[indices[i + 2]] - points_[indices[i]];
        if (first.cross(second).length2() > std::max(1e-16 * first.length2() * second.length2(), 1e-26))
            triangles_.push_back({indices[i], indices[i + 1], indices[i + 2]});
    }
    finish();
}

Geometry::~Geometry() = default;

void Geometry::finish() {
    for (const Convex& piece : convexes_) bulk.add(Bulk::of(piece));
    for (std::size_t i = 0; i < size(); ++i) bounds.add((*this)[i].bounds());
    if (size() <= 4) return;
    tree_ = std::make_unique<btQuantizedBvh>();
    tree_->setQuantizationValues(bounds.low, bounds.high, 0.01 * bounds.half().length());
    QuantizedNodeArray& leaves = tree_->getLeafNodeArray();
    leaves.resize(static_cast<int>(size()));
    for (int i = 0; i < leaves.size(); ++i) {
        const Box box = (*this)[i].bounds();
        tree_->quantizeWithClamp(leaves[i].m_quantizedAabbMin, box.low, 0);
        tree_->quantizeWithClamp(leaves[i].m_quantizedAabbMax, box.high, 1);
        leaves[i].m_escapeIndexOrTriangleIndex = i;
    }
    tree_->buildInternal();
}

Convex Geometry::operator[](std::size_t i) const {
    if (triangles_.empty()) return convexes_[i];
    return Convex::triangle(points_[triangles_[i][0]], points_[triangles_[i][1]], points_[triangles_[i][2]]);
}

void Geometry::within(const Box& box, PieceVisitor visit) const {
    if (!bounds.meets(box)) return;
    if (LeafVisitor leaves(*this, visit); tree_) return tree_->reportAabbOverlappingNodex(&leaves, box.low, box.high);
    for (const Convex& piece : convexes_) visit(piece);
    for (std::size_t i = 0; i < triangles_.size(); ++i) visit((*this)[i]);
}

void Geometry::along(const Box& box, const Vector& motion, const double& most, PieceVisitor visit) const {
    const Vector way = motion * most;
    if (!tree_ || way.length2() < 1e-6) return within(box.swept(way).grown(1e-9), visit);
    LeafVisitor leaves(*this, visit);
    const Vector half = box.half() + all(1e-6);
    tree_->reportBoxCastOverlappingNodex(&leaves, box.center(), box.center() + way, -half, half);
}

const Geometry& Geometry::solid() const {
    if (triangles_.empty()) return *this;
    if (!solid_) {
        std::vector<Corners> surface;
        surface.reserve(triangles_.size());
        for (const auto& [a, b, c] : triangles_) surface.push_back({points_[a], points_[b], points_[c]});
        solid_ = std::make_unique<Geometry>(decompose(std::move(surface)));
    }
    return *solid_;
}

}  // namespace corsac::physics3d
