#include "model/constraints.hpp"

namespace corsac::model {
namespace {

using glm::dquat;
using glm::dvec3;

// Of length 1, unless it is shorter than `least`.
std::optional<dvec3> direction(const dvec3& vector, double least = 1e-30) {
    const double length = glm::length(vector);
    return length > least && std::isfinite(length) ? std::optional(vector * (1 / length)) : std::nullopt;
}

// The direction of the part of `vector` that is square to `axis`, which has length 1.
std::optional<dvec3> across(const dvec3& vector, const dvec3& axis, double leastSine = 1e-4) {
    return direction(vector - axis * glm::dot(vector, axis), leastSine * glm::length(vector));
}

// That of `wish`, or if it lies along the axis any such direction.
dvec3 anyAcross(const dvec3& wish, const dvec3& axis) {
    if (const auto found = across(wish, axis)) return *found;
    return glm::normalize(glm::cross(axis, std::fabs(axis.x) < 0.7 ? dvec3(1, 0, 0) : dvec3(0, 1, 0)));
}

// The least turn between two directions of length 1. If they are opposite, it is about `axis`.
dquat between(const dvec3& from, const dvec3& to, const dvec3& axis) {
    const double cosine = glm::dot(from, to);
    if (cosine < 1e-12 - 1) return {0, anyAcross(axis, from)};
    return glm::normalize(dquat(1 + cosine, glm::cross(from, to)));
}

// `change` is in the axes of the node's parent.
void turnBy(const dquat& change, double weight, int node, Locals& locals) {
    Floats& turn = locals.at(node, Locals::Turn);
    turn = unit(times(weight < 1 ? Slerp(float(weight))(noTurn, lanesOf(change)) : lanesOf(change), turn));
}

// From the coordinates of `node` to those of `top`, which is it or is above it.
Matrix upTo(const Rig& rig, const Locals& locals, int node, int top) {
    if (node == top) return {};
    Matrix matrix = rig.localOf(node, locals);
    while ((node = rig.parentOf(node)) != top) matrix = rig.localOf(node, locals) * matrix;
    return matrix;
}

}  // namespace

void Aim::apply(const Surroundings& around, int node, Locals& locals) const {
    const Affine local = precise(around.rig.localOf(node, locals));
    const dvec3 own = axis ? *axis : glm::inverse(precise(around.rig.restPosture.nodes[node]).axes)[2];
    const glm::dmat3 inverse = glm::inverse(around.parent.axes);
    const std::optional<dvec3> from = direction(local.axes * own);
    std::optional<dvec3> to = direction(inverse * (target - around.parent.offset) - local.offset);
    if (!from || !to) return;

    if (hinge) {
        const std::optional<dvec3> pivot = direction(local.axes * *hinge);
        const auto start = pivot ? across(*from, *pivot) : std::nullopt;
        const auto end = pivot ? across(*to, *pivot) : std::nullopt;
        if (!pivot || !start || !end) return;
        const double angle = std::atan2(glm::dot(glm::cross(*start, *end), *pivot), glm::dot(*start, *end));
        return turnBy(glm::angleAxis(std::clamp(angle, -limit, limit), *pivot), weight.value, node, locals);
    }

    const dvec3 up = direction(inverse * around.model[1]).value_or(dvec3(0, 1, 0));
    if (limit < pi && glm::dot(*from, *to) < std::cos(limit)) {
        const dvec3 side = across(*to, *from).value_or(anyAcross(glm::cross(up, *from), *from));
        to = *from * std::cos(limit) + side * std::sin(limit);
    }
    // It turns about the vertical and then tilts, which keeps a head level. What points nearly straight up or down has
    // no heading to turn, so there it only tilts.
    dquat heading(1, 0, 0, 0);
    if (const auto start = across(*from, up), end = across(*to, up); start && end) {
        const double share = std::clamp(4 * glm::dot(*from, *start) - 1, 0.0, 1.0);
        heading = glm::slerp(heading, between(*start, *end, up), share);
    }
    turnBy(between(heading * *from, *to, up) * heading, weight.value, node, locals);
}

void Reach::apply(const Surroundings& around, int tip, Locals& locals) const {
    const Rig& rig = around.rig;
    const int top = rig.parentOf(root);
    const Matrix aboveMiddle = upTo(rig, locals, rig.parentOf(middle), top);
    const Matrix atMiddle = aboveMiddle * rig.localOf(middle, locals);
    const int aboveTip = rig.parentOf(tip);
    const Matrix tipParent = aboveTip == middle ? atMiddle : atMiddle * upTo(rig, locals, aboveTip, middle);
    const dvec3 start = precise(locals.at(root, Locals::Move)), upper = precise(atMiddle.w) - start;
    const dvec3 lower = precise(tipParent.apply(locals.at(tip, Locals::Move)) - atMiddle.w);
    const double first = glm::length(upper), second = glm::length(lower);
    const Affine joint = precise(aboveMiddle);
    if (!std::isnormal(first * second) || !joint.hasInverse()) return;

    const glm::dmat3 inverse = glm::inverse(around.parent.axes);
    const dvec3 goal = inverse * (target - around.parent.offset) - start;
    const dvec3 towards = pole ? inverse * (*pole - around.parent.offset) - start : inverse * around.model[2];

    // The middle joint bends in the plane that it is bent in, until the tip is as far from the root as the target is.
    const dvec3 along = upper / first, straightest = -anyAcross(towards, along);
    const dvec3 side = across(lower, along, 1e-3).value_or(straightest), hinge = glm::cross(along, side);
    const double cosine =
        std::clamp((glm::dot(goal, goal) - first * first - second * second) / (2 * first * second), -1.0, 1.0);
    const dvec3 bent = along * cosine + side * std::sqrt(1 - cosine * cosine);
    const glm::dmat3 toJoint = glm::inverse(joint.axes);
    const dquat bend = between(glm::normalize(toJoint * lower), glm::normalize(toJoint * bent), toJoint * hinge);

    // The root swings the tip onto the target, and then twists the limb about that line until it bends to the pole.
    const dvec3 span = direction(upper + bent * second, 1e-9 * first).value_or(side);
    const dvec3 line = direction(goal).value_or(span);
    dquat swing = between(span, line, hinge);
    if (const auto wanted = pole ? across(towards, line) : std::nullopt)
        swing = between(swing * glm::cross(span, hinge), *wanted, line) * swing;

    turnBy(bend, weight.value, middle, locals);
    turnBy(swing, weight.value, root, locals);
    if (!keepsRotation) return;
    const Affine after = precise(upTo(rig, locals, aboveTip, top));
    if (after.hasInverse()) turnBy(rotationOf(glm::inverse(after.axes) * precise(tipParent).axes), 1, tip, locals);
}

void Pin::apply(const Surroundings& around, int node, Locals& locals) const {
    const auto share = static_cast<float>(weight.value);
    if (position) {
        Floats& move = locals.at(node, Locals::Move);
        move = move * (1 - share) + lanesOf(glm::clamp(around.parent.undo(*position), -1e30, 1e30)) * share;
    }
    if (!rotation) return;
    Floats turn = lanesOf(glm::conjugate(rotationOf(around.parent.axes)) * *rotation);
    if (glm::determinant(around.parent.axes) < 0) turn *= Floats{1, -1, -1, 1};
    locals.at(node, Locals::Turn) = Slerp(share)(locals.at(node, Locals::Turn), turn);
}

}  // namespace corsac::model
