// Makes a joint from its options.

#include "base/fail.hpp"
#include "physics2d/joint_kinds.hpp"

namespace corsac::physics2d {

namespace {

constexpr const char* jointCall = "world:joint";

void refuseUnusedOptions(const JointOptions& options) {
    const auto allow = [&](bool isGiven, JointPart part, const char* name) {
        if (isGiven) requirePart(options.type, part, jointCall, name);
    };
    allow(options.a || options.b, hasBodies, "options a and b");
    allow(options.anchor.has_value(), hasAnchor, "anchor");
    allow(options.anchorB.has_value(), hasAnchorB, "anchorB");
    allow(options.axis.has_value(), hasAxis, "axis");
    allow(options.angle.has_value(), hasAngle, "angle");
    allow(options.limits.has_value(), hasLimits, "limits");
    allow(options.motor.has_value(), hasMotor, "motor");
    allow(options.frequency || options.damping, hasSpring, "frequency or damping");
    allow(options.length.has_value(), hasLength, "length");
    allow(options.ratio.has_value(), hasRatio, "ratio");
    allow(!options.pulleys.empty(), hasPulleys, "pulleys");
    allow(!options.joints.empty(), hasJoints, "joints");
    allow(options.maxForce.has_value(), hasMaxForce, "maxForce");
    allow(options.maxTorque.has_value(), hasMaxTorque, "maxTorque");
    allow(options.correction.has_value(), hasCorrection, "correction");
}

class JointMaker {
public:
    JointMaker(WorldState& world, const JointOptions& options) : world_(world), options_(options) {}

    b2Joint* make() {
        if (options_.type == JointType::Gear) return gear();
        findBodies();
        switch (options_.type) {
        case JointType::Hinge: return create(angled(pinned<b2RevoluteJointDef>()));
        case JointType::Slider: return create(angled(along(pinned<b2PrismaticJointDef>(), {1, 0})));
        case JointType::Fixed: return create(angled(pinned<b2WeldJointDef>()));
        case JointType::Wheel: return create(along(pinned<b2WheelJointDef>(), {0, 1}));
        case JointType::Friction: return create(pinned<b2FrictionJointDef>());
        case JointType::Pulley: return pulley();
        case JointType::Mouse: return mouse();
        case JointType::Motor: return motor();
        default: return create(pinned<b2DistanceJointDef>());
        }
    }

    // In the world's units.
    double anchorDistance() const { return length(anchor_ - anchorB_) * world_.meter; }

private:
    b2Body* own(const Body& handle, const char* name) const {
        if (handle.isDestroyed()) fail("{}: the body {} was destroyed; pass one that is in the world", jointCall, name);
        if (handle.state()->world != &world_)
            fail("{}: the body {} is in another world; join bodies with the world that made them", jointCall, name);
        return handle.state()->body;
    }

    Vec2 pointOr(const std::optional<Vec2>& given, const char* name, Vec2 otherwise) const {
        return given ? finite(*given, jointCall, name) / world_.meter : otherwise;
    }

    void findBodies() {
        if (!options_.a) fail("{}: it has no body; pass one as a, and another as b or none for the world", jointCall);
        a_ = own(*options_.a, "a");
        b_ = options_.b ? own(*options_.b, "b") : world_.anchor;
        if (a_ == b_) fail("{}: a and b are the same body; pass two, or leave b out to join a to the world", jointCall);
        const bool spans = kindOf(options_.type).parts & (hasLength | hasPulleys);
        if (spans && !options_.b && !options_.anchorB)
            fail("{}: a {} joint needs another end; pass a body as b, or a point of the world as anchorB", jointCall,
                 kindOf(options_.type).name);
        anchor_ = pointOr(options_.anchor, "anchor", fromB2(a_->GetPosition()));
        anchorB_ = pointOr(options_.anchorB, "anchorB", spans ? fromB2(b_->GetPosition()) : anchor_);
    }

    template <class Definition>
    Definition pinned() const {
        Definition definition;
        definition.localAnchorA = b_->GetLocalPoint(toB2(anchorB_));
        definition.localAnchorB = a_->GetLocalPoint(toB2(anchor_));
        return definition;
    }

    double restAngle() const {
        return options_.angle ? finite(*options_.angle, jointCall, "angle") : a_->GetAngle() - b_->GetAngle();
    }

    auto angled(auto definition) const -> decltype(definition) {
        definition.referenceAngle = restAngle();
        return definition;
    }

    auto along(auto definition, Vec2 usual) const -> decltype(definition) {
        const Vec2 axis = finite(options_.axis.value_or(usual), jointCall, "axis");
        if (length(axis) < 1e-12) fail("{}: axis has no length; pass a direction, such as {{1, 0}}", jointCall);
        definition.localAxisA = b_->GetLocalVector(toB2(normalized(axis)));
        return definition;
    }

    template <class Definition>
    b2Joint* create(Definition definition) const {
        const JointType type = options_.type;
        definition.bodyA = b_, definition.bodyB = a_;
        definition.collideConnected =
            options_.collide.value_or(type == JointType::Pulley || type == JointType::Friction);
        return world_.solver->CreateJoint(&definition);
    }

    // Box2D's sides are the other way round, and so is its ratio.
    b2Joint* pulley() const {
        if (options_.pulleys.size() != 2)
            fail("{}: pulleys has {} points; pass the two that the rope runs over", jointCall, options_.pulleys.size());
        b2PulleyJointDef definition;
        definition.Initialize(b_, a_, toB2(pointOr(options_.pulleys[1], "a pulley", {})),
                              toB2(pointOr(options_.pulleys[0], "a pulley", {})), toB2(anchorB_), toB2(anchor_),
                              1 / checkedRatio(JointType::Pulley, options_.ratio.value_or(1), jointCall));
        return create(definition);
    }

    b2Joint* mouse() const {
        b2MouseJointDef definition;
        definition.target = toB2(anchor_);
        return create(definition);
    }

    b2Joint* motor() const {
        b2MotorJointDef definition;
        definition.Initialize(b_, a_);
        definition.angularOffset = restAngle();
        definition.correctionFactor = within(options_.correction.value_or(0.3), 0, 1, jointCall, "correction");
        return create(definition);
    }

    b2Joint* gear() {
        if (options_.joints.size() != 2)
            fail("{}: joints has {} items; pass the two hinges or sliders to couple", jointCall,
                 options_.joints.size());
        for (const Joint& handle : options_.joints) {
            const JointState& joint = live(handle, jointCall);
            if (joint.world != &world_)
                fail("{}: one of the joints is in another world; couple them with the world that made them", jointCall);
            if (joint.type != JointType::Hinge && joint.type != JointType::Slider)
                fail("{}: a gear cannot couple a {} joint; pass hinges or sliders", jointCall, kindOf(joint.type).name);
            if (joint.joint->GetBodyB()->GetType() != b2_dynamicBody || !joint.joint->GetBodyA()->IsEnabled())
                fail("{}: a gear cannot turn one of the joints; its body a must be dynamic, and its b enabled",
                     jointCall);
        }
        const JointState &first = *options_.joints[0].state(), &second = *options_.joints[1].state();
        b_ = first.joint->GetBodyB(), a_ = second.joint->GetBodyB();
        if (a_ == b_) fail("{}: both joints have the same body a; a gear needs two bodies to couple", jointCall);
        b2GearJointDef definition;
        definition.joint1 = first.joint, definition.joint2 = second.joint;
        definition.ratio =
            checkedRatio(JointType::Gear, options_.ratio.value_or(1), jointCall) * gearScale(first, second);
        return create(definition);
    }

    WorldState& world_;
    const JointOptions& options_;
    b2Body *a_ = nullptr, *b_ = nullptr;
    Vec2 anchor_, anchorB_;
};

void configure(JointState& joint, const JointOptions& options, double anchorDistance) {
    const JointKind& kind = kindOf(joint.type);
    if (kind.parts & hasLength) setJointLength(joint, options.length.value_or(anchorDistance), jointCall);
    if (kind.parts & hasSpring)
        setJointSpring(joint, options.frequency.value_or(kind.frequency), options.damping.value_or(kind.damping),
                       jointCall);
    if (options.limits) setJointLimits(joint, options.limits, jointCall);
    if (options.motor) setJointMotor(joint, *options.motor, jointCall);
    if (kind.parts & hasMaxForce) {
        const double meter = joint.world->meter;
        const double force =
            std::min(forceFor(*joint.joint, joint.type == JointType::Friction ? 5 : 1000) * meter, strongest);
        const double torque = joint.type == JointType::Friction ? force / 4 * meter : force * meter;
        setJointMaxForce(joint, options.maxForce.value_or(force),
                         options.maxTorque.value_or(std::min(torque, strongest)), jointCall);
    }
    setJointBreak(joint, options.breakForce, options.breakTorque, jointCall);
}

}  // namespace

Joint World::joint(const JointOptions& options) {
    WorldState& world = live(*this, jointCall);
    requireUnlocked(world, jointCall);
    refuseUnusedOptions(options);
    const auto joint = std::make_shared<JointState>();
    JointMaker maker(world, options);
    joint->world = &world;
    joint->type = options.type;
    joint->joint = maker.make();
    joint->joint->GetUserData().pointer = reinterpret_cast<std::uintptr_t>(joint.get());
    try {
        configure(*joint, options, maker.anchorDistance());
        world.joints.add(joint);
    } catch (...) {
        world.solver->DestroyJoint(joint->joint);
        throw;
    }
    joint->id = world.ids.make();
    for (const Joint& coupled : options.joints) coupled.state()->gears.push_back(joint.get());
    return Joint(joint);
}

}  // namespace corsac::physics2d
