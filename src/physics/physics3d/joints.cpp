// What each kind of joint asks of its bodies.

#include "physics3d/joints.hpp"

#include <corsac/vector.hpp>

namespace corsac::physics3d {

namespace {

// The speed at which an error is taken away. The limit keeps a joint that is overloaded from flinging its bodies.
double recoveryOf(double error, double dt) { return std::clamp(-0.2 * error / dt, -20.0, 20.0); }

enum Slot { Move = 0, Turn = 3, Spring = 6, Drive = 7, Low = 8, High = 9, Lean = 10 };

// The turn from one frame to the other, as an axis of the world times the angle.
Vector turnBetween(const Transform& from, const Transform& to) {
    const btQuaternion turn = to.getRotation() * from.getRotation().inverse();
    const Vector axis(turn.x(), turn.y(), turn.z());
    return unit(axis, zero) * (2 * std::atan2(axis.length(), std::abs(turn.w())) * (turn.w() < 0 ? -1 : 1));
}

// An end of a range, which is `room` away. The row may only push.
Row stopAt(Row row, double sign, double room, double dt) {
    row.linear *= sign, row.angularA *= sign, row.angularB *= sign;
    row.target = room > 0 ? -room / dt : recoveryOf(room, dt);
    row.low = 0;
    return row;
}

}  // namespace

double JointState::position() const {
    const Transform a = endA(), b = endB();
    if (hasLength()) return a.getOrigin().distance(b.getOrigin());
    if (type == JointType::Slider) return (a.getOrigin() - b.getOrigin()).dot(b.getBasis().getColumn(0));
    const btQuaternion turn = b.getRotation().inverse() * a.getRotation();
    const double twist = 2 * std::atan2(turn.x(), turn.w());
    return type == JointType::Hinge ? angle + math::angleDifference(angle, twist) : math::wrapAngle(twist);
}

Row JointState::freeRow() const {
    const Transform a = endA(), b = endB();
    const Vector axis = b.getBasis().getColumn(0);
    if (hasLength()) return link.along(unit(a.getOrigin() - b.getOrigin(), axis), a.getOrigin(), b.getOrigin());
    if (type == JointType::Slider) return link.along(axis, a.getOrigin(), a.getOrigin());
    return Link::about(unit(axis + a.getBasis().getColumn(0), axis));
}

void JointState::setRows(double dt) {
    const Transform a = endA(), b = endB();
    const Vector &onA = a.getOrigin(), &onB = b.getOrigin();
    const Vector axisA = a.getBasis().getColumn(0), axisB = b.getBasis().getColumn(0);
    // Rows see straight lines, and the anchors go round their bodies. This is half of the speed at which that would
    // part them. Allowing for all of it would feed a swinging chain energy.
    const auto curve = [&](const BodyState* body, const Vector& anchor) {
        const Vector spin = body ? limited(body->rigid.getAngularVelocity(), 0.5 / dt) : zero;
        return body ? spin.cross(spin.cross(anchor - body->center())) * (dt / 4) : zero;
    };
    const Vector curving = type == JointType::Slider ? zero : curve(link.a, onA) - curve(link.b, onB);
    const auto hold = [&](int slot, Row row, double error, bool isSoft) {
        if (isSoft)
            row.frequency = frequency, row.damping = damping, row.stretch = error;
        else
            row.target = recoveryOf(error, dt) - row.linear.dot(curving);
        link.set(slot, row);
    };
    link.clear();

    // With no length, there is no line to pull along.
    const bool isPinned = hasLength() && length == 0 && type != JointType::Rope;
    const bool isSoft = frequency > 0 && (type == JointType::Fixed || hasLength());
    if (!hasLength() || isPinned)
        for (int i = type == JointType::Slider; i < 3; ++i) {
            const Vector way = type == JointType::Slider ? b.getBasis().getColumn(i) : btMatrix3x3::getIdentity()[i];
            hold(Move + i, link.along(way, onA, type == JointType::Slider ? onA : onB), (onA - onB).dot(way), isSoft);
        }
    if (type == JointType::Hinge || type == JointType::Slider || type == JointType::Fixed ||
        (type == JointType::Ball && frequency > 0)) {
        const Vector error = type == JointType::Hinge ? axisB.cross(axisA) : turnBetween(b, a);
        for (int i = type == JointType::Hinge; i < 3; ++i) {
            const Vector way = b.getBasis().getColumn(i);
            hold(Turn + i, Link::about(way), error.dot(way), isSoft || type == JointType::Ball);
        }
    }
    if (type == JointType::Fixed) return;

    const double at = position();
    const Row free = freeRow();
    if (hasLength() && !isPinned && type != JointType::Rope && (isSoft || type == JointType::Distance))
        hold(Spring, free, at - length, isSoft);
    else if (frequency > 0 && (type == JointType::Hinge || type == JointType::Slider))
        hold(Spring, free, at, true);
    std::optional<Limits> range = limits;
    if (type == JointType::Rope) range = {limits ? std::min(limits->low, length) : -physics::reach, length};
    if (motor) {
        Row row = free;
        // It stops at the limits, and does not fight them.
        row.target = !range ? motor->speed
                            : std::clamp(motor->speed, std::min(0.0, (range->low - at) / dt),
                                         std::max(0.0, (range->high - at) / dt));
        row.high = motor->force.value_or(physics::strongest) * dt, row.low = -row.high;
        link.set(Drive, row);
    }
    if (range) {
        link.set(Low, stopAt(free, 1, at - range->low, dt));
        link.set(High, stopAt(free, -1, range->high - at, dt));
    }
    if (swing) {
        const Vector lean = axisB.cross(axisA);
        const double room = *swing - std::atan2(lean.length(), axisB.dot(axisA));
        link.set(Lean, stopAt(Link::about(unit(lean, b.getBasis().getColumn(1))), -1, room, dt));
    }
}

void JointState::finishStep(double dt) {
    if (type == JointType::Hinge) angle = position();
    Vector pull = zero, twist = zero;
    for (const Row& row : link.rows) {
        if (!row.isUsed) continue;
        pull += row.linear * row.total;
        if (row.linear == zero) twist += row.angularA * row.total;
    }
    force = pull.length() / dt, torque = twist.length() / dt;
    if (force <= breakForce && torque <= breakTorque) return;
    world->brokenJoints.emplace_back(shared_from_this());
    destroy();
}

void JointState::wake() const {
    link.a->wake();
    if (link.b) link.b->wake();
}

void JointState::destroy() {
    if (!world) return;
    const std::shared_ptr<JointState> alive = shared_from_this();
    BodyState *a = link.a, *b = link.b;
    wake();
    link.detach();
    // They may collide again.
    if (b && !collide) (a->isDynamic() ? a : b)->refilter();
    world->ids.retire(id, world->stepNumber > 0);
    std::exchange(world, nullptr)->joints.remove(*this);
}

}  // namespace corsac::physics3d
