// A rope is a distance joint with no least length. Stiffness is a frequency, and damping a ratio.

#include "love/physics/state.hpp"

#include <cmath>

namespace corsac::love::physics {

namespace {

// A spring has no limits, and a rod's are its length.
void fitLimitsToLength(b2DistanceJoint& joint) {
    constexpr float anyLength = 1e9F;
    const bool isSpring = joint.GetStiffness() > 0;
    joint.SetMinLength(0);
    joint.SetMaxLength(isSpring ? anyLength : joint.GetLength());
    joint.SetMinLength(isSpring ? 0 : joint.GetLength());
}

// Calls `use` with the joint as its own class.
template <class Use>
auto withJointClass(b2Joint& joint, Use use) {
    switch (joint.GetType()) {
    case e_distanceJoint: return use(static_cast<b2DistanceJoint&>(joint));
    case e_mouseJoint: return use(static_cast<b2MouseJoint&>(joint));
    case e_revoluteJoint: return use(static_cast<b2RevoluteJoint&>(joint));
    case e_prismaticJoint: return use(static_cast<b2PrismaticJoint&>(joint));
    case e_pulleyJoint: return use(static_cast<b2PulleyJoint&>(joint));
    case e_gearJoint: return use(static_cast<b2GearJoint&>(joint));
    case e_frictionJoint: return use(static_cast<b2FrictionJoint&>(joint));
    case e_weldJoint: return use(static_cast<b2WeldJoint&>(joint));
    case e_wheelJoint: return use(static_cast<b2WheelJoint&>(joint));
    default: return use(static_cast<b2MotorJoint&>(joint));
    }
}

template <class Joint, class... Classes>
constexpr bool isJointOf = (std::is_same_v<Joint, Classes> || ...);

template <class Joint>
Values valueOfJoint(Joint& joint, JointValue which, float rate) {
    using Value = JointValue;
    const auto point = [](b2Vec2 vector) { return toPixels(vector, b2Vec2_zero); };
    if (which == Value::Anchors) return toPixels(joint.GetAnchorA(), joint.GetAnchorB());
    if (which == Value::ReactionForce) return point(joint.GetReactionForce(rate));
    if (which == Value::ReactionTorque) return {toSquarePixels(joint.GetReactionTorque(rate))};
    if constexpr (isJointOf<Joint, b2DistanceJoint, b2MouseJoint, b2WeldJoint, b2WheelJoint>) {
        if (which == Value::Frequency) return {joint.GetStiffness()};
        if (which == Value::DampingRatio) return {joint.GetDamping()};
    }
    if constexpr (isJointOf<Joint, b2MouseJoint, b2FrictionJoint, b2MotorJoint>)
        if (which == Value::MaxForce) return {toPixels(joint.GetMaxForce())};
    if constexpr (isJointOf<Joint, b2FrictionJoint, b2MotorJoint>)
        if (which == Value::MaxTorque) return {toSquarePixels(joint.GetMaxTorque())};
    if constexpr (isJointOf<Joint, b2GearJoint, b2PulleyJoint>)
        if (which == Value::Ratio) return {joint.GetRatio()};
    if constexpr (isJointOf<Joint, b2RevoluteJoint, b2PrismaticJoint, b2WeldJoint>)
        if (which == Value::ReferenceAngle) return {joint.GetReferenceAngle()};
    if constexpr (isJointOf<Joint, b2RevoluteJoint, b2PrismaticJoint, b2WheelJoint>) {
        const auto along = [](float value) { return isJointOf<Joint, b2PrismaticJoint> ? toPixels(value) : value; };
        if (which == Value::MotorEnabled) return {truth(joint.IsMotorEnabled())};
        if (which == Value::MotorSpeed) return {along(joint.GetMotorSpeed())};
        if (which == Value::LimitsEnabled) return {truth(joint.IsLimitEnabled())};
        if (which == Value::Limits) return {along(joint.GetLowerLimit()), along(joint.GetUpperLimit())};
    }
    if constexpr (isJointOf<Joint, b2RevoluteJoint, b2WheelJoint>) {
        if (which == Value::MaxMotor) return {toSquarePixels(joint.GetMaxMotorTorque())};
        if (which == Value::Motor) return {toSquarePixels(joint.GetMotorTorque(rate))};
    }
    if constexpr (isJointOf<Joint, b2PrismaticJoint, b2WheelJoint>) {
        if (which == Value::Position) return {toPixels(joint.GetJointTranslation())};
        if (which == Value::Axis) {
            const b2Vec2 axis = joint.GetBodyA()->GetWorldVector(joint.GetLocalAxisA());
            return {axis.x, axis.y};
        }
    }
    if constexpr (isJointOf<Joint, b2DistanceJoint>) {
        return {toPixels(which == Value::Length ? joint.GetLength() : joint.GetMaxLength())};
    } else if constexpr (isJointOf<Joint, b2MouseJoint>) {
        return point(joint.GetTarget());
    } else if constexpr (isJointOf<Joint, b2RevoluteJoint>) {
        return {which == Value::Position ? joint.GetJointAngle() : joint.GetJointSpeed()};
    } else if constexpr (isJointOf<Joint, b2PrismaticJoint>) {
        if (which == Value::Speed) return {toPixels(joint.GetJointSpeed())};
        return {toPixels(which == Value::Motor ? joint.GetMotorForce(rate) : joint.GetMaxMotorForce())};
    } else if constexpr (isJointOf<Joint, b2WheelJoint>) {
        return {toPixels(joint.GetJointAngularSpeed())};
    } else if constexpr (isJointOf<Joint, b2PulleyJoint>) {
        if (which == Value::GroundAnchors) return toPixels(joint.GetGroundAnchorA(), joint.GetGroundAnchorB());
        return {toPixels(which == Value::LengthA ? joint.GetLengthA() : joint.GetLengthB())};
    } else if constexpr (isJointOf<Joint, b2MotorJoint>) {
        if (which == Value::LinearOffset) return point(joint.GetLinearOffset());
        return {which == Value::AngularOffset ? joint.GetAngularOffset() : joint.GetCorrectionFactor()};
    } else {
        return {};
    }
}

template <class Joint>
void setValueOfJoint(Joint& joint, JointValue which, float a, float b) {
    using Value = JointValue;
    if constexpr (isJointOf<Joint, b2DistanceJoint, b2MouseJoint, b2WeldJoint, b2WheelJoint>) {
        if (isJointOf<Joint, b2MouseJoint> && which == Value::Frequency && a <= 2 * b2_epsilon)
            fail("MouseJoint frequency must be a positive number.");
        if (which == Value::Frequency) joint.SetStiffness(a);
        if (which == Value::DampingRatio) joint.SetDamping(a);
    }
    if constexpr (isJointOf<Joint, b2FrictionJoint, b2MotorJoint>) {
        if (which == Value::MaxForce) expect(b2IsValid(a) && a >= 0, "b2IsValid(force) && force >= 0.0f");
        if (which == Value::MaxTorque) expect(b2IsValid(a) && a >= 0, "b2IsValid(torque) && torque >= 0.0f");
        if (which == Value::MaxTorque) joint.SetMaxTorque(toSquareMeters(a));
    }
    if constexpr (isJointOf<Joint, b2MouseJoint, b2FrictionJoint, b2MotorJoint>)
        if (which == Value::MaxForce) joint.SetMaxForce(toMeters(a));
    if constexpr (isJointOf<Joint, b2RevoluteJoint, b2PrismaticJoint, b2WheelJoint>) {
        const auto along = [](float value) { return isJointOf<Joint, b2PrismaticJoint> ? toMeters(value) : value; };
        if (which == Value::MotorEnabled) joint.EnableMotor(a != 0);
        if (which == Value::MotorSpeed) joint.SetMotorSpeed(along(a));
        if (which == Value::LimitsEnabled) joint.EnableLimit(a != 0);
        if (which == Value::Limits) {
            expect(a <= b, "lower <= upper");
            joint.SetLimits(along(a), along(b));
        }
        if (which == Value::MotorEnabled || which == Value::MotorSpeed || which == Value::MaxMotor) {
            joint.GetBodyA()->SetAwake(true);
            joint.GetBodyB()->SetAwake(true);
        }
    }
    if constexpr (isJointOf<Joint, b2RevoluteJoint, b2WheelJoint>) {
        if (which == Value::MaxMotor) joint.SetMaxMotorTorque(toSquareMeters(a));
    } else if constexpr (isJointOf<Joint, b2PrismaticJoint>) {
        if (which == Value::MaxMotor) joint.SetMaxMotorForce(toMeters(a));
    } else if constexpr (isJointOf<Joint, b2DistanceJoint>) {
        if (which == Value::Length) joint.SetLength(toMeters(a));
        if (which == Value::MaxLength) joint.SetMaxLength(toMeters(a));
        if (which == Value::Length || which == Value::Frequency) fitLimitsToLength(joint);
    } else if constexpr (isJointOf<Joint, b2MouseJoint>) {
        if (which != Value::Target) return;
        joint.SetTarget(toMeters(a, b));
        joint.GetBodyB()->SetAwake(true);
    } else if constexpr (isJointOf<Joint, b2GearJoint>) {
        expect(b2IsValid(a), "b2IsValid(ratio)");
        joint.SetRatio(a);
    } else if constexpr (isJointOf<Joint, b2MotorJoint>) {
        if (which == Value::LinearOffset) joint.SetLinearOffset(toMeters(a, b));
        if (which == Value::AngularOffset) joint.SetAngularOffset(a);
        if (which != Value::CorrectionFactor) return;
        expect(a >= 0 && a <= 1, "b2IsValid(factor) && 0.0f <= factor && factor <= 1.0f");
        joint.SetCorrectionFactor(a);
    }
}

}  // namespace

Address newJoint(Address world, int id, JointKind kind, Address first, Address second, bool collides,
                 const std::vector<double>& numbers) {
    World::State& state = *objectAt<World::State>(world);
    const auto at = [&](std::size_t index) { return static_cast<float>(numbers.at(index)); };
    const auto point = [&](std::size_t index) { return toMeters(at(index), at(index + 1)); };
    const auto make = [&](b2JointDef& definition) {
        expect(definition.bodyA != definition.bodyB, "def->bodyA != def->bodyB");
        definition.collideConnected = collides;
        definition.userData.pointer = id;
        return addressOf(state.world.CreateJoint(&definition));
    };
    auto *const a = objectAt<b2Body>(first), *const b = objectAt<b2Body>(second);
    // For those with an anchor on each body, perhaps an axis, and then perhaps a reference angle.
    const auto anchored = [&](auto definition, auto... axis) {
        definition.Initialize(a, b, point(0), axis...);
        definition.localAnchorB = b->GetLocalPoint(point(2));
        if constexpr (requires { definition.referenceAngle; })
            if (numbers.size() % 2 == 1) definition.referenceAngle = at(numbers.size() - 1);
        return make(definition);
    };
    switch (kind) {
    case JointKind::Revolute: return anchored(b2RevoluteJointDef());
    case JointKind::Friction: return anchored(b2FrictionJointDef());
    case JointKind::Weld: return anchored(b2WeldJointDef());
    case JointKind::Wheel: {
        b2WheelJointDef definition;
        definition.stiffness = 2, definition.damping = 0.7F;
        return anchored(definition, b2Vec2(at(4), at(5)));
    }
    case JointKind::Prismatic: {
        b2PrismaticJointDef definition;
        definition.enableLimit = true, definition.upperTranslation = 100;
        return anchored(definition, b2Vec2(at(4), at(5)));
    }
    case JointKind::Distance:
    case JointKind::Rope: {
        b2DistanceJointDef definition;
        definition.Initialize(a, b, point(0), point(2));
        if (kind == JointKind::Rope) definition.minLength = 0, definition.maxLength = toMeters(at(4));
        return make(definition);
    }
    case JointKind::Mouse: {
        if (a->GetType() == b2_kinematicBody) fail("Cannot attach a MouseJoint to a kinematic body");
        b2MouseJointDef definition;
        definition.bodyA = state.ground, definition.bodyB = a, definition.target = point(0);
        definition.maxForce = 1000 * a->GetMass(), definition.stiffness = 5, definition.damping = 0.7F;
        expect(definition.target.IsValid(), "def->target.IsValid()");
        return make(definition);
    }
    case JointKind::Pulley: {
        b2PulleyJointDef definition;
        expect(at(8) > b2_epsilon, "ratio > b2_epsilon");
        definition.Initialize(a, b, point(0), point(2), point(4), point(6), at(8));
        return make(definition);
    }
    case JointKind::Gear: {
        b2GearJointDef definition;
        definition.joint1 = objectAt<b2Joint>(first), definition.joint2 = objectAt<b2Joint>(second);
        for (const b2Joint* joint : {definition.joint1, definition.joint2})
            expect(joint->GetType() == e_revoluteJoint || joint->GetType() == e_prismaticJoint,
                   "m_typeA == e_revoluteJoint || m_typeA == e_prismaticJoint");
        definition.bodyA = definition.joint1->GetBodyB(), definition.bodyB = definition.joint2->GetBodyB();
        definition.ratio = at(0);
        return make(definition);
    }
    case JointKind::Motor: break;
    }
    b2MotorJointDef definition;
    definition.Initialize(a, b);
    definition.correctionFactor = at(0);
    return make(definition);
}

void destroyJoint(Address joint) {
    objectAt<b2Joint>(joint)->GetBodyA()->GetWorld()->DestroyJoint(objectAt<b2Joint>(joint));
}

Values jointValue(Address joint, JointValue which, float rate) {
    return withJointClass(*objectAt<b2Joint>(joint), [&](auto& it) { return valueOfJoint(it, which, rate); });
}

void setJointValue(Address joint, JointValue which, float a, float b) {
    withJointClass(*objectAt<b2Joint>(joint), [&](auto& it) { setValueOfJoint(it, which, a, b); });
}

}  // namespace corsac::love::physics
