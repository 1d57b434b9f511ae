// Reading, changing and breaking joints.

#include "base/fail.hpp"
#include "physics2d/joint_kinds.hpp"

#include <fmt/format.h>

namespace corsac::physics2d {

namespace {

template <class Kind>
Kind& as(const JointState& joint) {
    return *static_cast<Kind*>(joint.joint);
}

// Calls `visit` with a hinge, a slider or a wheel, whose classes share the names of their methods but no base.
auto withDriven(const JointState& joint, auto&& visit) {
    if (joint.type == JointType::Hinge) return visit(as<b2RevoluteJoint>(joint));
    return joint.type == JointType::Slider ? visit(as<b2PrismaticJoint>(joint)) : visit(as<b2WheelJoint>(joint));
}

JointState& having(const Joint& handle, JointPart part, const char* call, const char* what) {
    JointState& joint = live(handle, call);
    requirePart(joint.type, part, call, what);
    return joint;
}

void wake(const JointState& joint) {
    joint.joint->GetBodyA()->SetAwake(true);
    joint.joint->GetBodyB()->SetAwake(true);
}

double stepRate(const JointState& joint) { return joint.world->lastDt > 0 ? 1 / joint.world->lastDt : 0; }

// A distance joint is rigid when its range is one length, and slack inside the range when it has no spring.
void applyLengths(JointState& joint) {
    auto& solver = as<b2DistanceJoint>(joint);
    const double rest = solver.GetLength();
    const bool isRigid = joint.type == JointType::Distance && joint.frequency == 0;
    const Limits usual = joint.type == JointType::Rope ? Limits{0, rest}
                         : isRigid                     ? Limits{rest, rest}
                                                       : Limits{0, 1e15};
    const Limits range = joint.lengths.value_or(usual);
    solver.SetMinLength(0);
    solver.SetMaxLength(range.high);
    solver.SetMinLength(range.low);
}

// The two ends of what `position` measures the length of.
Anchors spanOf(const JointState& joint) {
    const b2Vec2 other =
        joint.type == JointType::Pulley ? as<b2PulleyJoint>(joint).GetGroundAnchorB() : joint.joint->GetAnchorA();
    return {fromB2(joint.joint->GetAnchorB()), fromB2(other)};
}

}  // namespace

void requirePart(JointType type, JointPart part, const char* call, const char* what) {
    if (kindOf(type).parts & part) return;
    std::vector<const char*> others;
    for (const JointKind& kind : jointKinds)
        if (kind.parts & part) others.push_back(kind.name);
    fail("{}: a {} joint has no {}; that is for these types: {}", call, kindOf(type).name, what,
         fmt::join(others, ", "));
}

double forceFor(b2Joint& joint, double acceleration) {
    double mass = 0;
    for (b2Body* body : {joint.GetBodyA(), joint.GetBodyB()}) mass += body->GetMass();
    return (mass > 0 ? mass : 1) * acceleration;
}

double checkedRatio(JointType type, double ratio, const char* call) {
    if (type == JointType::Pulley) return within(ratio, 1e-6, 1e6, call, "ratio");
    if (std::abs(finite(ratio, call, "ratio", 1e6)) < 1e-6)
        fail("{}: ratio is {}; pass one that is not 0", call, ratio);
    return ratio;
}

double gearScale(const JointState& first, const JointState& second) {
    const auto unit = [](const JointState& joint) { return joint.type == JointType::Slider ? joint.world->meter : 1; };
    return unit(second) / unit(first);
}

void setJointMotor(JointState& joint, const Motor& motor, const char* call) {
    const double meter = joint.world->meter;
    const bool slides = joint.type == JointType::Slider;
    const double speed = finite(motor.speed, call, "the motor's speed") / (slides ? meter : 1);
    if (motor.force)
        joint.motorForce =
            notNegative(*motor.force, call, "the motor's force", strongest) / (slides ? meter : meter * meter);
    const double force = joint.motorForce.value_or(forceFor(*joint.joint, 10'000));
    withDriven(joint, [&](auto& solver) {
        solver.EnableMotor(true);
        solver.SetMotorSpeed(speed);
        if constexpr (requires { solver.SetMaxMotorForce(force); })
            solver.SetMaxMotorForce(force);
        else
            solver.SetMaxMotorTorque(force);
    });
}

void setJointLimits(JointState& joint, std::optional<Limits> limits, const char* call) {
    if (limits) {
        const double unit = joint.type == JointType::Hinge ? 1 : joint.world->meter;
        const Limits range = physics::checked(*limits, call);
        limits = {range.low / unit, range.high / unit};
    }
    if (kindOf(joint.type).parts & hasLength) {
        joint.lengths = limits;
        applyLengths(joint);
        return wake(joint);
    }
    withDriven(joint, [&](auto& solver) {
        solver.EnableLimit(limits.has_value());
        if (limits) solver.SetLimits(limits->low, limits->high);
    });
}

void setJointSpring(JointState& joint, double frequency, double damping, const char* call) {
    notNegative(frequency, call, "frequency", 1e6);
    joint.damping = notNegative(damping, call, "damping", 1e6);
    joint.frequency = frequency;
    if (kindOf(joint.type).parts & hasLength) applyLengths(joint);
    tuneSpring(joint);
    wake(joint);
}

void tuneSpring(JointState& joint) {
    if (!(kindOf(joint.type).parts & hasSpring)) return;
    double stiffness = 0, damping = 0;
    (joint.type == JointType::Fixed ? b2AngularStiffness : b2LinearStiffness)(
        stiffness, damping, joint.frequency, joint.damping, joint.joint->GetBodyA(), joint.joint->GetBodyB());
    const auto tune = [&](auto& solver) { solver.SetStiffness(stiffness), solver.SetDamping(damping); };
    switch (joint.type) {
    case JointType::Fixed: return tune(as<b2WeldJoint>(joint));
    case JointType::Wheel: return tune(as<b2WheelJoint>(joint));
    case JointType::Mouse: return tune(as<b2MouseJoint>(joint));
    default: return tune(as<b2DistanceJoint>(joint));
    }
}

void setJointLength(JointState& joint, double length, const char* call) {
    as<b2DistanceJoint>(joint).SetLength(notNegative(length, call, "length") / joint.world->meter);
    applyLengths(joint);
    wake(joint);
}

void setJointMaxForce(JointState& joint, std::optional<double> force, std::optional<double> torque, const char* call) {
    const double meter = joint.world->meter;
    if (force) force = notNegative(*force, call, "maxForce", strongest) / meter;
    if (torque) torque = notNegative(*torque, call, "maxTorque", strongest) / meter / meter;
    const auto apply = [&](auto& solver) {
        if (force) solver.SetMaxForce(*force);
        if constexpr (requires { solver.SetMaxTorque(0); })
            if (torque) solver.SetMaxTorque(*torque);
    };
    if (joint.type == JointType::Mouse) apply(as<b2MouseJoint>(joint));
    if (joint.type == JointType::Motor) apply(as<b2MotorJoint>(joint));
    if (joint.type == JointType::Friction) apply(as<b2FrictionJoint>(joint));
    wake(joint);
}

void setJointBreak(JointState& joint, std::optional<double> force, std::optional<double> torque, const char* call) {
    constexpr double never = JointState::never;
    const double meter = joint.world->meter, mostForce = notNegative(force.value_or(never), call, "breakForce", never);
    joint.breakTorque = notNegative(torque.value_or(never), call, "breakTorque", never) / meter / meter;
    joint.breakForce = mostForce / meter;
}

void destroyJoint(JointState& joint, bool hasBroken) {
    const std::shared_ptr<JointState> kept = joint.shared_from_this();
    WorldState& world = *joint.world;
    while (!joint.gears.empty()) destroyJoint(*joint.gears.back(), hasBroken);
    if (joint.type == JointType::Gear)
        for (b2Joint* coupled : {as<b2GearJoint>(joint).GetJoint1(), as<b2GearJoint>(joint).GetJoint2()})
            std::erase(jointOf(coupled).gears, &joint);
    // Bodies that it kept from colliding may overlap, and Box2D would not notice until one had moved.
    BodyState *a = bodyOf(joint.joint->GetBodyB()), *b = bodyOf(joint.joint->GetBodyA());
    if (b && !joint.joint->GetCollideConnected())
        for (const auto& shape : (a->body->GetType() == b2_staticBody ? b : a)->shapes) refilter(*shape);
    world.solver->DestroyJoint(joint.joint);
    joint.world = nullptr;
    if (hasBroken) world.broken.emplace_back(kept);
    world.ids.retire(joint.id, hasBroken);
    world.joints.remove(joint);
}

void breakJoints(WorldState& world) {
    std::vector<std::shared_ptr<JointState>> strained;
    world.joints.each([&](JointState& joint) {
        const double rate = stepRate(joint);
        if ((joint.breakForce != JointState::never &&
             joint.joint->GetReactionForce(rate).Length() > joint.breakForce) ||
            (joint.breakTorque != JointState::never &&
             std::abs(joint.joint->GetReactionTorque(rate)) > joint.breakTorque))
            strained.push_back(joint.shared_from_this());
    });
    for (const auto& joint : strained)
        if (joint->world) destroyJoint(*joint, true);
}

std::vector<Joint> World::joints() const {
    std::vector<Joint> all;
    live(*this, "world:joints").joints.each([&](JointState& joint) { all.emplace_back(joint.shared_from_this()); });
    return all;
}

std::vector<Joint> Body::joints() const {
    std::vector<Joint> all;
    for (const b2JointEdge* edge = live(*this, "body:joints").body->GetJointList(); edge; edge = edge->next)
        all.emplace_back(jointOf(edge->joint).shared_from_this());
    std::ranges::reverse(all);
    return all;
}

std::int64_t Joint::id() const { return state_ ? state_->id : 0; }
bool Joint::isDestroyed() const { return !state_ || !state_->world; }

std::any& Joint::data() const {
    if (!state_) refuseGone("joint:data", "joint", false);
    return state_->data;
}

JointType Joint::type() const {
    if (!state_) refuseGone("joint:type", "joint", false);
    return state_->type;
}

void Joint::destroy() {
    if (isDestroyed()) return;
    requireUnlocked(*state_->world, "joint:destroy");
    destroyJoint(*state_, false);
}

Body Joint::a() const { return bodyOf(live(*this, "joint:bodies").joint->GetBodyB())->handle(); }

std::optional<Body> Joint::b() const {
    BodyState* body = bodyOf(live(*this, "joint:bodies").joint->GetBodyA());
    return body ? std::optional(body->handle()) : std::nullopt;
}

Anchors Joint::anchors() const {
    const JointState& joint = live(*this, "joint:anchors");
    return {fromB2(joint.joint->GetAnchorB()) * joint.world->meter,
            fromB2(joint.joint->GetAnchorA()) * joint.world->meter};
}

double Joint::position() const {
    const JointState& joint = live(*this, "joint:position");
    switch (joint.type) {
    case JointType::Hinge: return as<b2RevoluteJoint>(joint).GetJointAngle();
    case JointType::Slider: return as<b2PrismaticJoint>(joint).GetJointTranslation() * joint.world->meter;
    case JointType::Wheel: return as<b2WheelJoint>(joint).GetJointTranslation() * joint.world->meter;
    case JointType::Fixed:
        return joint.joint->GetBodyB()->GetAngle() - joint.joint->GetBodyA()->GetAngle() -
               as<b2WeldJoint>(joint).GetReferenceAngle();
    default: return length(spanOf(joint).a - spanOf(joint).b) * joint.world->meter;
    }
}

double Joint::speed() const {
    const JointState& joint = live(*this, "joint:speed");
    const b2Body &a = *joint.joint->GetBodyB(), &b = *joint.joint->GetBodyA();
    if (joint.type == JointType::Slider) return as<b2PrismaticJoint>(joint).GetJointSpeed() * joint.world->meter;
    if (joint.type == JointType::Hinge || joint.type == JointType::Fixed || joint.type == JointType::Wheel)
        return a.GetAngularVelocity() - b.GetAngularVelocity();
    const Anchors ends = spanOf(joint);
    Vec2 velocity = fromB2(a.GetLinearVelocityFromWorldPoint(toB2(ends.a)));
    if (joint.type != JointType::Pulley) velocity -= fromB2(b.GetLinearVelocityFromWorldPoint(toB2(ends.b)));
    return dot(velocity, normalized(ends.a - ends.b)) * joint.world->meter;
}

Vec2 Joint::reactionForce() const {
    const JointState& joint = live(*this, "joint:force");
    return fromB2(joint.joint->GetReactionForce(stepRate(joint))) * joint.world->meter;
}

double Joint::reactionTorque() const {
    const JointState& joint = live(*this, "joint:torque");
    return joint.joint->GetReactionTorque(stepRate(joint)) * joint.world->meter * joint.world->meter;
}

double Joint::force() const { return length(reactionForce()); }
double Joint::torque() const { return std::abs(reactionTorque()); }

double Joint::motorForce() const {
    const JointState& joint = having(*this, hasMotor, "joint:motorForce", "motor");
    const double meter = joint.world->meter, rate = stepRate(joint);
    return withDriven(joint, [&](auto& solver) {
        if constexpr (requires { solver.GetMotorForce(rate); })
            return solver.GetMotorForce(rate) * meter;
        else
            return solver.GetMotorTorque(rate) * meter * meter;
    });
}

void Joint::setMotor(double speed, std::optional<double> force) {
    setJointMotor(having(*this, hasMotor, "joint:setMotor", "motor"), {speed, force}, "joint:setMotor");
}

void Joint::clearMotor() {
    withDriven(having(*this, hasMotor, "joint:clearMotor", "motor"), [](auto& solver) { solver.EnableMotor(false); });
}

void Joint::setLimits(double low, double high) {
    setJointLimits(having(*this, hasLimits, "joint:setLimits", "limits"), Limits{low, high}, "joint:setLimits");
}

void Joint::clearLimits() {
    setJointLimits(having(*this, hasLimits, "joint:clearLimits", "limits"), std::nullopt, "joint:clearLimits");
}

void Joint::setSpring(double frequency, std::optional<double> damping) {
    JointState& joint = having(*this, hasSpring, "joint:setSpring", "spring");
    setJointSpring(joint, frequency, damping.value_or(joint.damping), "joint:setSpring");
}

void Joint::setLength(double length) {
    setJointLength(having(*this, hasLength, "joint:setLength", "length"), length, "joint:setLength");
}

void Joint::setRatio(double ratio) {
    JointState& joint = having(*this, hasJoints, "joint:setRatio", "ratio that can change");
    requireUnlocked(*joint.world, "joint:setRatio");
    // Box2D's own setter keeps the sum that the old ratio gave, and the bodies would jump to meet it.
    auto& gear = as<b2GearJoint>(joint);
    b2GearJointDef definition;
    definition.bodyA = gear.GetBodyA(), definition.bodyB = gear.GetBodyB();
    definition.joint1 = gear.GetJoint1(), definition.joint2 = gear.GetJoint2();
    definition.collideConnected = gear.GetCollideConnected();
    definition.userData = gear.GetUserData();
    definition.ratio = checkedRatio(joint.type, ratio, "joint:setRatio") *
                       gearScale(jointOf(definition.joint1), jointOf(definition.joint2));
    joint.world->solver->DestroyJoint(std::exchange(joint.joint, joint.world->solver->CreateJoint(&definition)));
}

void Joint::setTarget(Vec2 target, std::optional<double> angle) {
    constexpr const char* call = "joint:setTarget";
    const JointState& joint = having(*this, hasTarget, call, "target");
    const b2Vec2 point = toB2(finite(target, call, "the target") / joint.world->meter);
    if (angle) {
        requirePart(joint.type, hasCorrection, call, "target angle");
        as<b2MotorJoint>(joint).SetAngularOffset(finite(*angle, call, "angle"));
    }
    joint.type == JointType::Mouse ? as<b2MouseJoint>(joint).SetTarget(point)
                                   : as<b2MotorJoint>(joint).SetLinearOffset(point);
}

void Joint::setMaxForce(double force, std::optional<double> torque) {
    constexpr const char* call = "joint:setMaxForce";
    JointState& joint = having(*this, hasMaxForce, call, "maxForce");
    if (torque) requirePart(joint.type, hasMaxTorque, call, "maxTorque");
    setJointMaxForce(joint, force, torque, call);
}

void Joint::setBreak(std::optional<double> force, std::optional<double> torque) {
    setJointBreak(live(*this, "joint:setBreak"), force, torque, "joint:setBreak");
}

}  // namespace corsac::physics2d
