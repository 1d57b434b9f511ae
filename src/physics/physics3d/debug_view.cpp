// The outlines of a whole world.

#include "physics3d/drawing.hpp"
#include "physics3d/joints.hpp"
#include "physics3d/land.hpp"
#include "physics3d/vehicle.hpp"

#include <corsac/draw.hpp>

namespace corsac::physics3d {

namespace {

enum Pen { Scenery, Moved, Awake, Asleep, Sensing, Joining, Touching, PenCount };

constexpr std::array<Color, PenCount> penColors{{{0.5, 0.85, 0.5},
                                                 {0.5, 0.6, 1},
                                                 {1, 0.7, 0.35},
                                                 {0.6, 0.6, 0.6},
                                                 {0.95, 0.9, 0.3},
                                                 {0.4, 0.9, 0.9},
                                                 {1, 0.3, 0.3}}};

struct Outlines {
    std::vector<Vec3> points;

    void line(const Vector& from, const Vector& to) { points.push_back(out(from)), points.push_back(out(to)); }

    // From the tip of `start` towards that of `side`.
    void arc(const Vector& center, const Vector& start, const Vector& side, int eighths) {
        const auto at = [&](int i) { return center + start * std::cos(i * pi / 12) + side * std::sin(i * pi / 12); };
        for (int i = 0; i < 3 * eighths; ++i) line(at(i), at(i + 1));
    }

    void piece(const Convex& piece) {
        eachFace(piece, [&](const Polygon& face) {
            for (int i = 0; i < face.count; ++i) line(face.points[i], face.points[(i + 1) % face.count]);
        });
        if (piece.kind != Convex::Round && piece.kind != Convex::Cylinder) return;
        const btMatrix3x3 axes = piece.place.getBasis().transpose() * (piece.radius + piece.half.x());
        const Vector rise = piece.place.getBasis().getColumn(1) * piece.half.y();
        for (const double end : {1.0, -1.0}) {
            arc(piece.center() + rise * end, axes[0], axes[2], 8);
            for (const Vector& side : {axes[0], axes[2]}) {
                line(piece.center() + side * end + rise, piece.center() + side * end - rise);
                if (piece.kind == Convex::Round) arc(piece.center() + rise * end, side, axes[1] * end, 4);
            }
        }
    }
};

Pen penOf(const Part& part) {
    const BodyState& body = *part.body;
    if (part.sensor) return Sensing;
    return body.isDynamic() ? (body.isActive ? Awake : Asleep) : body.type == BodyType::Static ? Scenery : Moved;
}

}  // namespace

void World::draw(Draw& draw) const {
    const WorldState& world = live("world:draw");
    std::array<Outlines, PenCount> pens;
    world.bodies.each([&](const BodyState& body) {
        if (!body.isEnabled) return;
        const Transform drawn = body.drawn();
        for (const Part& part : body.parts) {
            const Transform place = drawn * part.offset;
            const auto outline = [&](const Convex& piece) { pens[penOf(part)].piece(piece.placed(place)); };
            body.land ? body.land->nearBodies(outline) : part.pieces->within(part.pieces->bounds, outline);
            for (const Pair* pair : part.pairs)
                if (pair->a == &part && pair->isTouching)
                    for (const btManifoldPoint& point : pair->points)
                        pens[Touching].line(point.m_positionWorldOnB,
                                            point.m_positionWorldOnB + point.m_normalWorldOnB * 0.2);
        }
        if (!body.vehicle) return;
        for (const VehicleState::Hub& hub : body.vehicle->hubs) {
            const Transform place = drawn * body.vehicle->drawnHub(hub);
            pens[Joining].arc(place.getOrigin(), place.getBasis().getColumn(1) * hub.radius,
                              place.getBasis().getColumn(2) * hub.radius, 8);
            pens[Joining].line(place.getOrigin(), place * (upwards * hub.radius));
        }
    });
    world.joints.each([&](const JointState& joint) {
        const Transform a = joint.link.a->drawn(), b = joint.link.b ? joint.link.b->drawn() : Transform::getIdentity();
        const Transform endA = a * joint.frameA, endB = b * joint.frameB;
        pens[Joining].line(a.getOrigin(), endA.getOrigin());
        pens[Joining].line(endA.getOrigin(), endB.getOrigin());
        if (joint.link.b) pens[Joining].line(endB.getOrigin(), b.getOrigin());
        if (!joint.hasLength()) pens[Joining].line(endB * Vector(-0.25, 0, 0), endB * Vector(0.25, 0, 0));
    });
    const Color before = draw.color();
    for (int pen = 0; pen < PenCount; ++pen) {
        draw.setColor(penColors[pen]);
        if (!pens[pen].points.empty()) draw.lines3D(pens[pen].points);
    }
    draw.setColor(before);
}

}  // namespace corsac::physics3d
