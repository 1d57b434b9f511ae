#include "physics3d/convex.hpp"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

namespace corsac::physics3d {

namespace {

// Closer than this, the line between two surfaces is too short to give a normal.
constexpr double hair = 1e-5;

double signOf(double x) { return x < 0 ? -1 : 1; }

// The distance between two pieces without their radii, by Gilbert, Johnson and Keerthi's method. It is 0 if they
// overlap, and infinite if it is over the limit.
Gap bareGap(const Convex& a, const Convex& b, double limit) {
    btVoronoiSimplexSolver simplex;
    simplex.reset();
    simplex.setEqualVertexThreshold(1e-20);
    Gap gap{INFINITY, unit(a.center() - b.center(), upwards), b.center()};
    double least = 0;
    for (int i = 0; i < 64; ++i) {
        const Vector onA = a.support(-gap.normal), onB = b.support(gap.normal), apart = onA - onB;
        least = std::max(least, apart.dot(gap.normal));
        if (least > limit) return {INFINITY, gap.normal, onB};
        if (gap.distance - least < 1e-9 || simplex.inSimplex(apart)) break;
        simplex.addVertex(apart, onA, onB);
        Vector closest, pointA, pointB;
        if (!simplex.closest(closest)) break;
        const double distance = closest.length();
        if (distance < 1e-9) return least > 1e-8 ? gap : Gap{0, gap.normal, gap.point};
        if (!(distance < gap.distance)) break;
        simplex.compute_points(pointA, pointB);
        gap = {distance, closest / distance, pointB};
        // Near a large face, its own normal is far more exact.
        if (const Vector* w = simplex.m_simplexVectorW; simplex.numVertices() == 3) {
            const Vector normal = unit((w[1] - w[0]).cross(w[2] - w[0]), gap.normal);
            if (const double agreement = normal.dot(gap.normal); std::abs(agreement) > 0.99)
                gap.normal = normal * signOf(agreement);
        }
    }
    return gap;
}

// A piece without its radius, as Bullet's search for the depth of an overlap takes it.
class BareShape final : public btConvexInternalShape {
public:
    explicit BareShape(const Convex& piece) : piece_(piece) { m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE; }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
        return piece_.support(direction);
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* points,
                                                           int count) const override {
        for (int i = 0; i < count; ++i) points[i] = piece_.support(directions[i]);
    }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia = zero; }
    const char* getName() const override { return "piece"; }

private:
    const Convex& piece_;
};

Gap bareOverlap(const Convex& a, const Convex& b) {
    const BareShape shapeA(a), shapeB(b);
    const Vector apart = b.kind == Convex::Triangle
                             ? b.triangleNormal() * signOf(b.triangleNormal().dot(a.center() - b.center()))
                             : unit(a.center() - b.center(), upwards);
    const Transform& same = Transform::getIdentity();
    btGjkEpaSolver2::sResults found;
    if (btGjkEpaSolver2::Penetration(&shapeA, same, &shapeB, same, -apart, found, false) &&
        std::abs(found.normal.length2() - 1) < 1e-6 && std::isfinite(found.witnesses[1].length2()))
        return {found.distance, found.normal, found.witnesses[1]};
    return {(a.support(-apart) - b.support(apart)).dot(apart), apart, a.center()};
}

// By the fifteen axes that can separate two boxes.
std::optional<Gap> cuboidGap(const Convex& a, const Convex& b, double limit) {
    const btMatrix3x3& basis = a.place.getBasis();
    const btMatrix3x3 turn = basis.transposeTimes(b.place.getBasis()), spread = turn.absolute();
    const Vector offset = (a.center() - b.center()) * basis, ownOffset = offset * turn;
    const Vector gapsA = offset.absolute() - a.half - spread * b.half;
    const Vector gapsB = ownOffset.absolute() - b.half - a.half * spread;
    const int faceA = gapsA.maxAxis(), faceB = gapsB.maxAxis();
    if (gapsA[faceA] > limit || gapsB[faceB] > limit) return {};
    // Each kind of axis must be clearly better than the one before, or a resting box would flit between them.
    const double preference = 1e-3 * std::min(a.inner, b.inner);
    Vector axis = btMatrix3x3::getIdentity()[faceA];
    double distance = gapsA[faceA];
    if (gapsB[faceB] > distance + preference) distance = gapsB[faceB], axis = turn.getColumn(faceB);
    double toBeat = distance + 10 * preference;
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j) {
            const int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
            const double squared = 1 - turn[i][j] * turn[i][j];
            if (squared < 1e-6) continue;
            const double gap =
                (std::abs(offset[i2] * turn[i1][j] - offset[i1] * turn[i2][j]) - a.half[i1] * spread[i2][j] -
                 a.half[i2] * spread[i1][j] - b.half[j1] * spread[i][j2] - b.half[j2] * spread[i][j1]) /
                std::sqrt(squared);
            if (gap <= toBeat) continue;
            toBeat = distance = gap;
            axis = btMatrix3x3::getIdentity()[i].cross(turn.getColumn(j)).normalized();
        }
    if (distance > limit) return {};
    return Gap{distance, basis * (axis * signOf(axis.dot(offset))), all(NAN)};
}

std::optional<Impact> shootTriangle(const Vector& from, const Vector& motion, const Convex& piece, double most) {
    // A little beyond its edges, so that no ray slips between two triangles.
    constexpr double beyond = 1e-9;
    const Vector corner = piece.corner(0), first = piece.corner(1) - corner, second = piece.corner(2) - corner;
    const Vector normal = first.cross(second), start = from - corner, turned = motion.cross(start);
    const double closing = -motion.dot(normal);
    if (closing == 0) return {};
    const double fraction = start.dot(normal) / closing;
    const double u = -second.dot(turned) / closing, v = first.dot(turned) / closing;
    if (!(fraction >= 0 && fraction <= most && u >= -beyond && v >= -beyond && u + v <= 1 + beyond)) return {};
    return Impact{fraction, unit(normal, upwards) * signOf(closing), from + motion * fraction};
}

}  // namespace

Convex Convex::round(double radius, double halfSegment) {
    return {.half = {0, halfSegment, 0}, .radius = radius, .inner = radius};
}

Convex Convex::cuboid(const Vector& half) { return {.kind = Cuboid, .half = half, .inner = half[half.minAxis()]}; }

Convex Convex::cylinder(double radius, double halfHeight) {
    return {.kind = Cylinder, .half = {radius, halfHeight, radius}, .inner = std::min(radius, halfHeight)};
}

Convex Convex::triangle(const Vector& a, const Vector& b, const Vector& c) {
    const Vector middle = (a + b + c) / 3;
    return {.kind = Triangle, .place = Transform(btMatrix3x3(a - middle, b - middle, c - middle).transpose(), middle)};
}

Box Convex::bounds() const {
    if (kind != Triangle) return Box::around(center(), place.getBasis().absolute() * half + all(radius));
    Box box;
    for (int i = 0; i < 3; ++i) box.add(corner(i));
    return box;
}

Convex Convex::core() const {
    const double skin = std::min(0.02, 0.2 * inner);
    Convex smaller = *this;
    if (kind == Round)
        smaller.radius -= skin;
    else if (kind == Polyhedron)
        smaller.hullScale *= 1 - skin / inner;
    else if (kind != Triangle)
        smaller.half -= all(skin);
    return smaller;
}

Vector Convex::support(const Vector& direction) const {
    const Vector own = direction * place.getBasis();
    switch (kind) {
    case Round:
    case Cuboid: return place * (half * Vector(signOf(own.x()), signOf(own.y()), signOf(own.z())));
    case Cylinder: return place * (half * (unit({own.x(), 0, own.z()}, zero) + upwards * signOf(own.y())));
    case Triangle: return corner(own.maxAxis());
    case Polyhedron: break;
    }
    double furthest = 0;
    return place * (hull->points[own.maxDot(hull->points.data(), std::ssize(hull->points), furthest)] * hullScale);
}

Polygon Convex::face(const Vector& direction) const {
    const Vector own = direction * place.getBasis();
    Polygon face;
    if (kind == Round) {
        face.add(place * half + direction * radius);
        if (half.y() > 0) face.add(place * -half + direction * radius);
    } else if (kind == Triangle) {
        const bool isFront = triangleNormal().dot(direction) >= 0;
        face.normal = isFront ? triangleNormal() : -triangleNormal();
        for (int i = 0; i < 3; ++i) face.add(corner(isFront ? i : 2 - i));
    } else if (kind == Cuboid) {
        const int axis = own.closestAxis(), second = (axis + 1) % 3, third = (axis + 2) % 3;
        const double side = signOf(own[axis]);
        face.normal = place.getBasis().getColumn(axis) * side;
        const Vector middle = center() + face.normal * half[axis];
        const Vector u = place.getBasis().getColumn(second) * half[second];
        const Vector v = place.getBasis().getColumn(third) * (half[third] * side);
        for (const Vector& point : {middle + u + v, middle - u + v, middle - u - v, middle + u - v}) face.add(point);
    } else if (kind == Cylinder && std::abs(own.y()) < 0.7) {
        const Vector rim = unit({own.x(), 0, own.z()}, zero);
        for (const Vector& end : {upwards, -upwards}) face.add(place * (half * (rim + end)));
    } else if (kind == Cylinder) {
        // One corner is the rim's furthest point, unless the cap lies so flat that this would wander.
        const Vector axis = upwards * signOf(own.y());
        const Vector rim = std::abs(own.y()) > 0.99999 ? Vector(1, 0, 0) : Vector(own.x(), 0, own.z()).normalized();
        face.normal = place.getBasis() * axis;
        for (int i = 0; i < 12; ++i) face.add(place * (half * (rim.rotate(axis, i * pi / 6) + axis)));
    } else {
        const Hull::Face& best =
            *std::ranges::max_element(hull->faces, {}, [&](const Hull::Face& each) { return each.normal.dot(own); });
        const int count = static_cast<int>(best.corners.size()), kept = std::min(count, Polygon::most);
        face.normal = place.getBasis() * best.normal;
        for (int i = 0; i < kept; ++i) face.add(place * hull->points[best.corners[i * count / kept]]);
    }
    return face;
}

std::optional<Gap> gapBetween(const Convex& a, const Convex& b, double limit) {
    const double radii = a.radius + b.radius;
    Gap gap = bareGap(a, b, limit + radii);
    if (gap.distance < hair) {
        const Convex coreA = a.core(), coreB = b.core();
        gap = bareGap(coreA, coreB, INFINITY);
        if (gap.distance < hair) {
            gap = bareOverlap(a, b);
        } else {
            const Vector& normal = gap.normal;
            const double skinA = (coreA.support(-normal) - a.support(-normal)).dot(normal);
            const double skinB = (b.support(normal) - coreB.support(normal)).dot(normal);
            gap = {gap.distance - skinA - skinB, normal, gap.point + normal * skinB};
            // Beside an edge, the line between the cores slants where a face would do better.
            for (const Vector& axis : {b.face(normal).normal, -a.face(-normal).normal})
                if (const double apart = (a.support(-axis) - b.support(axis)).dot(axis);
                    axis != zero && apart > gap.distance)
                    gap.distance = apart, gap.normal = axis;
        }
    }
    if (!(gap.distance - radii <= limit)) return {};
    return Gap{gap.distance - radii, gap.normal, gap.point + gap.normal * b.radius};
}

std::optional<Gap> contactGap(const Convex& a, const Convex& b, double limit) {
    if (a.kind == Convex::Cuboid && b.kind == Convex::Cuboid) return cuboidGap(a, b, limit);
    return gapBetween(a, b, limit);
}

// The distance is a convex function of the way travelled, so Newton's method never passes the first contact.
std::optional<Impact> sweep(const Convex& a, const Vector& motion, const Convex& b, double most) {
    const double length = motion.length(), aim = a.radius + b.radius > 2 * hair ? 1e-9 : 2 * hair;
    Convex moved = a;
    double fraction = 0;
    for (int i = 0;; ++i) {
        const std::optional<Gap> gap = gapBetween(moved, b, length * (most - fraction) + 2 * aim);
        if (!gap) return {};
        const double closing = -gap->normal.dot(motion);
        if (closing <= 1e-7 * length) return {};
        if (gap->distance <= 2 * aim || i == 40)
            return Impact{fraction, gap->normal, gap->point, i == 0 ? std::max(0.0, -gap->distance) : 0};
        fraction += (gap->distance - aim) / closing;
        if (fraction > most) return {};
        moved.place.setOrigin(a.center() + motion * fraction);
    }
}

std::optional<Impact> shoot(const Vector& from, const Vector& motion, const Convex& piece, double most) {
    if (piece.kind == Convex::Triangle) return shootTriangle(from, motion, piece, most);
    if (piece.kind == Convex::Round || piece.kind == Convex::Cylinder) {
        const std::optional<Impact> impact = sweep({.place = translation(from)}, motion, piece, most);
        return impact && impact->depth == 0 ? impact : std::nullopt;
    }
    const Vector start = piece.place.invXform(from), way = motion * piece.place.getBasis();
    double enter = -1, leave = most;
    Vector entered = zero;
    const auto clip = [&](const Vector& normal, double offset) {
        const double room = offset - normal.dot(start), speed = normal.dot(way);
        if (speed > 0)
            leave = std::min(leave, room / speed);
        else if (speed < 0 && room / speed > enter)
            enter = room / speed, entered = normal;
        else if (speed == 0 && room < 0)
            leave = -1;
    };
    if (piece.hull)
        for (const Hull::Face& face : piece.hull->faces) clip(face.normal, face.offset);
    else
        for (int i = 0; i < 6; ++i) clip(btMatrix3x3::getIdentity()[i / 2] * (i % 2 ? 1 : -1), piece.half[i / 2]);
    if (enter < 0 || enter > leave) return {};
    return Impact{enter, piece.place.getBasis() * entered, from + motion * enter};
}

}  // namespace corsac::physics3d
