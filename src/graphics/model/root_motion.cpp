#include "model/root_motion.hpp"

#include <corsac/vector.hpp>

namespace corsac::model {
namespace {

Vec3 headed(const Vec3& vector, double angle) { return angle == 0 ? vector : math::rotated(vector, angle, {0, 1, 0}); }

// `second` starts from where `first` ends, facing as that leaves it.
RootMotion joined(const RootMotion& first, const RootMotion& second) {
    return {first.offset + headed(second.offset, first.angle), first.angle + second.angle};
}

RootMotion undone(const RootMotion& motion) { return {-headed(motion.offset, -motion.angle), -motion.angle}; }

RootMotion repeated(RootMotion motion, double count) {
    if (count < 0) motion = undone(motion);
    RootMotion whole;
    for (auto left = static_cast<std::uint64_t>(std::min(std::fabs(count), 1e15)); left != 0; left /= 2) {
        if (left % 2 == 1) whole = joined(whole, motion);
        motion = joined(motion, motion);
    }
    return whole;
}

}  // namespace

RootNode::RootNode(const Rig& rig, int node, const RootMotionOptions& options)
    : node_(node), turns_(options.turn), taken_(1, options.vertical ? 1 : 0, 1),
      restMove_(rig.rest.at(node, Locals::Move)) {
    if (const int parent = rig.parentOf(node); parent != ModelData::none)
        parent_ = precise(rig.restPosture.nodes[parent]);
    if (!parent_.hasInverse()) parent_ = {};
    up_ = glm::normalize(glm::inverse(parent_.axes)[1]) * (glm::determinant(parent_.axes) < 0 ? -1.0 : 1.0);
}

glm::dvec3 RootNode::placeAt(const Clip& clip, double time) const {
    const std::optional<Floats> move = clip.valueAt(Locals::slotOf(node_, Locals::Move), float(time));
    return parent_.apply(precise(move.value_or(restMove_))) * taken_;
}

double RootNode::angleAt(const Clip& clip, double time) const {
    const std::size_t slot = Locals::slotOf(node_, Locals::Turn);
    const std::optional<Floats> start = turns_ ? clip.valueAt(slot, 0) : std::nullopt;
    if (!start) return 0;
    const Floats change = times(clip.valueAt(slot, float(time)).value_or(noTurn), reversed(*start));
    return 2 * std::atan2(glm::dot(precise(change), up_), change[3]);
}

RootMotion RootNode::travelAt(const Clip& clip, double time) const {
    const double angle = angleAt(clip, time);
    return {vectorOf(placeAt(clip, time)) - headed(vectorOf(placeAt(clip, 0)), angle), angle};
}

std::optional<RootMotion> RootNode::motionOf(const Clip& clip, const Step& step) const {
    if (!clip.moves(Locals::slotOf(node_, Locals::Move)) && !clip.moves(Locals::slotOf(node_, Locals::Turn)))
        return std::nullopt;
    if (!turns_ && step.laps == 0) return RootMotion{vectorOf(placeAt(clip, step.to) - placeAt(clip, step.from))};
    RootMotion motion = undone(travelAt(clip, step.from));
    if (step.laps != 0) motion = joined(motion, repeated(travelAt(clip, clip.duration()), step.laps));
    motion = joined(motion, travelAt(clip, step.to));
    motion.angle = math::wrapAngle(motion.angle);
    return motion;
}

void RootNode::hold(const Clip& clip, float time, float weight, Floats moveBefore, Floats turnBefore,
                    Locals& locals) const {
    if (const std::optional<Floats> move = clip.valueAt(Locals::slotOf(node_, Locals::Move), time)) {
        const glm::dvec3 travel = glm::inverse(parent_.axes) * (placeAt(clip, time) - placeAt(clip, 0));
        locals.at(node_, Locals::Move) = lerp(moveBefore, lanesOf(precise(*move) - travel), weight);
    }
    if (const auto turn = turns_ ? clip.valueAt(Locals::slotOf(node_, Locals::Turn), time) : std::nullopt) {
        const Floats held = times(lanesOf(glm::angleAxis(-angleAt(clip, time), up_)), *turn);
        locals.at(node_, Locals::Turn) = Slerp(weight)(turnBefore, held);
    }
}

RootMotion mix(const RootMotion& from, const RootMotion& to, double share) {
    return {math::lerp(from.offset, to.offset, share), math::lerp(from.angle, to.angle, share)};
}

}  // namespace corsac::model
