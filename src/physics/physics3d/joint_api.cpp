#include "base/fail.hpp"
#include "physics3d/joints.hpp"

namespace corsac::physics3d {

namespace {

const char* nameOf(JointType type) {
    constexpr std::array names{"hinge", "slider", "ball", "fixed", "spring", "distance", "rope"};
    return names.at(static_cast<std::size_t>(type));
}

void requireFor(const JointState& joint, bool applies, const char* call, const char* what, const char* types) {
    if (!applies) fail("{}: a {} joint has no {}; use a {} joint", call, nameOf(joint.type), what, types);
}

void giveMotor(JointState& joint, const Motor& motor, const char* call) {
    requireFor(joint, joint.type != JointType::Fixed && joint.type != JointType::Distance, call, "motor",
               "hinge, slider, ball, spring or rope");
    physics::finite(motor.speed, call, "the motor's speed", maxSpeed);
    if (motor.force) physics::notNegative(*motor.force, call, "the motor's force", physics::strongest);
    joint.motor = motor;
}

void giveLimits(JointState& joint, const Limits& limits, const char* call) {
    requireFor(joint, joint.type != JointType::Fixed, call, "limits", "hinge or slider");
    joint.limits = physics::checked(limits, call);
}

void giveSpring(JointState& joint, double frequency, double damping, const char* call) {
    requireFor(joint, joint.type != JointType::Rope || frequency == 0, call, "frequency", "spring");
    physics::notNegative(frequency, call, "frequency", 1e4);
    joint.damping = physics::notNegative(damping, call, "damping", 1e4);
    joint.frequency = frequency < 1e-6 ? 0 : frequency;
}

void giveLength(JointState& joint, double length, const char* call) {
    requireFor(joint, joint.hasLength(), call, "length", "spring, distance or rope");
    joint.length = physics::notNegative(length, call, "length");
}

void giveBreak(JointState& joint, std::optional<double> force, std::optional<double> torque, const char* call) {
    physics::notNegative(force.value_or(0), call, "the force that breaks it", INFINITY);
    physics::notNegative(torque.value_or(0), call, "the torque that breaks it", INFINITY);
    joint.breakForce = force.value_or(INFINITY), joint.breakTorque = torque.value_or(INFINITY);
}

JointState& anyJoint(const std::shared_ptr<JointState>& state, const char* call) {
    if (!state) fail("{}: the handle is empty; make a joint with World::joint", call);
    return *state;
}

}  // namespace

Joint makeJoint(WorldState& world, const JointOptions& options) {
    constexpr const char* call = "world:joint";
    BodyState& a = memberOf(world, options.a, call, "a");
    BodyState* b = options.b ? &memberOf(world, *options.b, call, "b") : nullptr;
    if (&a == b) fail("{}: a and b are the same body; pass two, or leave b out to join a to the world", call);
    if (a.walker || (b && b->walker))
        fail("{}: a character moves only by walking; join a kinematic body that follows it instead", call);
    if (options.type > JointType::Rope) fail("{}: the type is not one of JointType's; pass one of those", call);

    const auto made = std::make_shared<JointState>();
    JointState& joint = *made;
    joint.type = options.type, joint.collide = options.collide;
    const Vector onA = options.anchor ? in(physics::finite(*options.anchor, call, "anchor")) : a.place.getOrigin();
    const Vector onB = options.anchorB          ? in(physics::finite(*options.anchorB, call, "anchorB"))
                       : b && joint.hasLength() ? b->place.getOrigin()
                                                : onA;
    const Vector axis = unit(in(physics::finite(options.axis, call, "axis")), zero);
    if (axis == zero) fail("{}: the axis has no length; pass a direction, such as 0, 1, 0", call);
    Vector second, third;
    btPlaneSpace1(axis, second, third);
    const btMatrix3x3 basis = btMatrix3x3(axis, second, axis.cross(second)).transpose();
    joint.frameA = a.place.inverseTimes(Transform(basis, onA));
    joint.frameB = b ? b->place.inverseTimes(Transform(basis, onB)) : Transform(basis, onB);

    if (options.motor) giveMotor(joint, *options.motor, call);
    if (options.limits) giveLimits(joint, *options.limits, call);
    giveSpring(joint, options.frequency.value_or(joint.type == JointType::Spring ? 2 : 0), options.damping, call);
    if (options.length || joint.hasLength()) giveLength(joint, options.length.value_or(onA.distance(onB)), call);
    giveBreak(joint, options.breakForce, options.breakTorque, call);
    if (options.swing) {
        requireFor(joint, joint.type == JointType::Ball, call, "swing", "ball");
        joint.swing = physics::notNegative(*options.swing, call, "swing", pi);
    }

    joint.world = &world, joint.id = world.ids.make(), joint.link.joint = &joint;
    world.joints.add(made);
    joint.link.attach(a, b);
    joint.wake();
    if (b && !joint.collide) (a.isDynamic() ? a : *b).refilter();
    return Joint(made);
}

JointState& Joint::live(const char* call) const {
    if (!anyJoint(state_, call).world)
        fail("{}: the joint has broken or was destroyed; check joint:isDestroyed() first", call);
    return *state_;
}

std::int64_t Joint::id() const { return anyJoint(state_, "joint:id").id; }
std::any& Joint::data() const { return anyJoint(state_, "joint:data").data; }
JointType Joint::type() const { return anyJoint(state_, "joint:type").type; }

JointBodies Joint::bodies() const {
    const Link& link = live("joint:bodies").link;
    return {link.a->handle(), link.b ? std::optional(link.b->handle()) : std::nullopt};
}

Anchors Joint::anchors() const {
    const JointState& joint = live("joint:anchors");
    return {out(joint.endA().getOrigin()), out(joint.endB().getOrigin())};
}

double Joint::position() const { return live("joint:position").position(); }

double Joint::speed() const {
    const JointState& joint = live("joint:speed");
    return joint.link.speedOf(joint.freeRow());
}

double Joint::force() const { return live("joint:force").force; }
double Joint::torque() const { return live("joint:torque").torque; }

void Joint::setMotor(double speed, std::optional<double> force) {
    JointState& joint = live("joint:setMotor");
    giveMotor(joint, {speed, force || !joint.motor ? force : joint.motor->force}, "joint:setMotor");
    joint.wake();
}

void Joint::clearMotor() {
    live("joint:clearMotor").motor.reset();
    state_->wake();
}

void Joint::setLimits(double low, double high) {
    giveLimits(live("joint:setLimits"), {low, high}, "joint:setLimits");
    state_->wake();
}

void Joint::clearLimits() {
    live("joint:clearLimits").limits.reset();
    state_->wake();
}

void Joint::setSpring(double frequency, std::optional<double> damping) {
    JointState& joint = live("joint:setSpring");
    giveSpring(joint, frequency, damping.value_or(joint.damping), "joint:setSpring");
    joint.wake();
}

void Joint::setLength(double length) {
    giveLength(live("joint:setLength"), length, "joint:setLength");
    state_->wake();
}

void Joint::setTarget(Vec3 point) {
    JointState& joint = live("joint:setTarget");
    const Vector to = in(physics::finite(point, "joint:setTarget", "the point"));
    joint.frameB.setOrigin(joint.link.b ? joint.link.b->place.invXform(to) : to);
    joint.wake();
}

void Joint::setBreak(std::optional<double> force, std::optional<double> torque) {
    giveBreak(live("joint:setBreak"), force, torque, "joint:setBreak");
    state_->wake();
}

void Joint::destroy() {
    if (state_) state_->destroy();
}

bool Joint::isDestroyed() const { return !state_ || !state_->world; }

}  // namespace corsac::physics3d
