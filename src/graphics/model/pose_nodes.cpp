// What a game sets on a pose's nodes, and where it puts the pose.

#include "frame/geometry.hpp"
#include "model/arguments.hpp"
#include "model/pose_state.hpp"

#include <algorithm>

namespace corsac {
namespace model {
namespace {

// One call on one node.
struct NodeCall {
    NodeCall(const Pose& handle, const NameOrIndex& given, const char* name)
        : pose(live(handle, name)), node(nodeOf(*pose.model, given, name)), call(name) {}

    NodeControl* find() const {
        const auto found = std::ranges::lower_bound(pose.controls, node, {}, &NodeControl::node);
        return found != pose.controls.end() && found->node == node ? &*found : nullptr;
    }
    // Call it once the arguments have been checked.
    NodeControl& change() const {
        pose.touch();
        if (NodeControl* found = find()) return *found;
        return *pose.controls.insert(std::ranges::lower_bound(pose.controls, node, {}, &NodeControl::node),
                                     {.node = node, .name = pose.rig().nodeNames[node]});
    }

    // Its weight goes on from that of the one that it replaces.
    template <class Constraint>
    NodeControl& constrain(std::optional<Constraint> NodeControl::*kind, Constraint constraint, double weight,
                           double fade) const {
        share(weight, call, "weight");
        seconds(fade, call, "fade");
        NodeControl& control = change();
        if (control.*kind) constraint.weight = (control.*kind)->weight;
        constraint.weight.to(weight, fade);
        control.*kind = constraint;
        return control;
    }
    template <class Constraint>
    void release(std::optional<Constraint> NodeControl::*kind, double fade) const {
        seconds(fade, call, "fade");
        NodeControl* control = find();
        if (!control || !(control->*kind)) return;
        Fade& weight = (control->*kind)->weight;
        if (weight.value > 0) pose.touch();
        weight.to(0, fade);
    }

    template <class Thing>
    void attach(const Thing& thing, const AttachOptions& options) const {
        draw::requireUsable(call, "scale", options.scale);
        const Affine place{glm::mat3_cast(turning(options.angle, options.axis, call)) * options.scale,
                           point(options.offset, call, "offset")};
        for (Attachment& known : pose.attachments) {
            const Thing* other = std::get_if<Thing>(&known.thing);
            if (known.node == node && other && identityOf(*other) == identityOf(thing))
                return void(known.place = place);
        }
        pose.attachments.push_back({node, pose.rig().nodeNames[node], thing, place});
    }
    static const void* identityOf(const Mesh& mesh) { return &mesh.data(); }
    static const void* identityOf(const auto& handle) { return handle.data().get(); }

    PoseState& pose;
    int node;
    const char* call;
};

// Fails if `thing` holds `holder`, or holds poses too deeply. `seen` has the greatest depth at which each was met.
void checkNesting(const PoseState& holder, const PoseState& thing, int depth, std::map<const PoseState*, int>& seen) {
    if (&thing == &holder) fail("pose:attach: the pose would be attached to itself; detach the other way round first");
    if (depth > Attachment::maxDepth)
        fail("pose:attach: poses would be attached more than {} deep; attach fewer to each other",
             Attachment::maxDepth);
    for (const Attachment& attachment : thing.attachments) {
        const Pose* inner = std::get_if<Pose>(&attachment.thing);
        if (!inner || seen[inner->data().get()] > depth) continue;
        checkNesting(holder, *inner->data(), seen[inner->data().get()] = depth + 1, seen);
    }
}

std::optional<glm::dvec3> ifGiven(const std::optional<Vec3>& value, auto check, const char* call, const char* name) {
    return value ? std::optional(check(*value, call, name)) : std::nullopt;
}

}  // namespace
}  // namespace model

using namespace model;

void Pose::setOffset(NameOrIndex node, double x, double y, double z) {
    const NodeCall on(*this, node, "pose:setOffset");
    draw::requireUsable(on.call, "x y z", x, y, z);
    on.change().move = lanesOf(glm::dvec3(x, y, z));
}

void Pose::setRotation(NameOrIndex node, double angle, double x, double y, double z) {
    const NodeCall on(*this, node, "pose:setRotation");
    const Floats turn = lanesOf(turning(angle, {x, y, z}, on.call));
    on.change().turn = turn;
}

void Pose::setScale(NameOrIndex node, const Vec3& scale) {
    const NodeCall on(*this, node, "pose:setScale");
    const Floats factors = lanesOf(point(scale, on.call, "scale"));
    on.change().scale = factors;
}

void Pose::clearNode(NameOrIndex node) {
    const NodeCall on(*this, node, "pose:clearNode");
    if (!on.find()) return;
    NodeControl& control = on.change();
    control.move = Floats{}, control.turn = noTurn, control.scale = ones;
}

void Pose::hide(NameOrIndex node, bool hidden) {
    const NodeCall on(*this, node, "pose:hide");
    if (const NodeControl* control = on.find(); hidden != (control && control->hidden)) on.change().hidden = hidden;
}

void Pose::show(NameOrIndex node) {
    const NodeCall on(*this, node, "pose:show");
    if (const NodeControl* control = on.find(); control && control->hidden) on.change().hidden = false;
}

bool Pose::isHidden(NameOrIndex node) const {
    for (NodeCall on(*this, node, "pose:isHidden"); on.node != ModelData::none;
         on.node = on.pose.rig().parentOf(on.node))
        if (const NodeControl* control = on.find(); control && control->hidden) return true;
    return false;
}

void Pose::aim(NameOrIndex node, const Vec3& target, const AimOptions& options) {
    const NodeCall on(*this, node, "pose:aim");
    if (!(options.limit >= 0)) fail("pose:aim: limit is {}; pass an angle of 0 or more, in radians", options.limit);
    const Aim aim{point(target, on.call, "target"),
                  ifGiven(options.axis, heading, on.call, "axis"),
                  ifGiven(options.hinge, heading, on.call, "hinge"),
                  options.limit,
                  {}};
    on.constrain(&NodeControl::aim, aim, options.weight, options.fade);
}

void Pose::reach(NameOrIndex node, const Vec3& target, const ReachOptions& options) {
    const NodeCall on(*this, node, "pose:reach");
    const ModelState& state = *on.pose.model;
    const auto limb = limbOf(*state.rig, on.node, options.root, options.middle);
    if (!limb) {
        for (const std::string& name : {options.middle, options.root})
            if (!name.empty()) nodeOf(state, name, on.call);
        fail(R"(pose:reach: in '{}', "{}" does not hang from {}; pass the end of a limb, such as a hand or a foot)",
             state.path, state.rig->nodeNames[on.node],
             options.root.empty() && options.middle.empty() ? "two joints" : "`middle`, and that from `root`");
    }
    const Reach reach{point(target, on.call, "target"),
                      ifGiven(options.pole, point, on.call, "pole"),
                      limb->first,
                      limb->second,
                      options.keepRotation,
                      {}};
    NodeControl& control = on.constrain(&NodeControl::reach, reach, options.weight, options.fade);
    if (control.rootName != options.root) control.rootName = options.root;
    if (control.middleName != options.middle) control.middleName = options.middle;
}

void Pose::pin(NameOrIndex node, const PinOptions& options) {
    const NodeCall on(*this, node, "pose:pin");
    if (!options.position && !options.angle)
        fail("pose:pin: there is nothing to hold; pass a position, an angle or both");
    Pin pin{ifGiven(options.position, point, on.call, "position"), {}, {}};
    if (options.angle) pin.rotation = turning(*options.angle, options.axis, on.call);
    on.constrain(&NodeControl::pin, pin, options.weight, options.fade);
}

void Pose::clearAim(NameOrIndex node, double fade) {
    NodeCall(*this, node, "pose:clearAim").release(&NodeControl::aim, fade);
}

void Pose::clearReach(NameOrIndex node, double fade) {
    NodeCall(*this, node, "pose:clearReach").release(&NodeControl::reach, fade);
}

void Pose::clearPin(NameOrIndex node, double fade) {
    NodeCall(*this, node, "pose:clearPin").release(&NodeControl::pin, fade);
}

void Pose::setMorph(NameOrIndex morph, double weight, const std::optional<NameOrIndex>& node) {
    constexpr const char* call = "pose:setMorph";
    constexpr double most = 1e6;
    PoseState& pose = live(*this, call);
    const std::span<const std::size_t> places = weightsOf(*pose.model, morph, node, call);
    if (!(std::fabs(weight) <= most))
        fail("{}: weight is {}; pass a number within ±{:g}, usually 0 to 1", call, weight, most);
    pose.setWeights.resize(pose.rig().rest.weights.size());
    for (const std::size_t place : places)
        if (std::exchange(pose.setWeights[place], float(weight)) != float(weight)) pose.touch();
}

void Pose::clearMorph(const std::optional<NameOrIndex>& morph, const std::optional<NameOrIndex>& node) {
    constexpr const char* call = "pose:clearMorph";
    PoseState& pose = live(*this, call);
    const auto clear = [&](std::size_t place) {
        if (!pose.setWeights.empty() && std::exchange(pose.setWeights[place], std::nullopt)) pose.touch();
    };
    if (morph) return void(std::ranges::for_each(weightsOf(*pose.model, *morph, node, call), clear));
    const std::vector<std::size_t>& firsts = pose.rig().firstWeights;
    const int index = node ? nodeOf(*pose.model, *node, call) : 0;
    for (std::size_t place = firsts[index]; place < (node ? firsts[index + 1] : firsts.back()); ++place) clear(place);
}

double Pose::morph(NameOrIndex morph, const std::optional<NameOrIndex>& node) const {
    PoseState& pose = live(*this, "pose:morph");
    const std::size_t place = weightsOf(*pose.model, morph, node, "pose:morph")[0];
    if (const auto set = pose.setWeights.empty() ? std::nullopt : pose.setWeights[place]) return *set;
    return postureOf(pose, "pose:morph").weights[place];
}

void Pose::attach(NameOrIndex node, const Model& thing, const AttachOptions& options) {
    const NodeCall on(*this, node, "pose:attach");
    live(thing, on.call);
    on.attach(thing, options);
}

void Pose::attach(NameOrIndex node, const Pose& thing, const AttachOptions& options) {
    const NodeCall on(*this, node, "pose:attach");
    std::map<const PoseState*, int> seen;
    checkNesting(on.pose, live(thing, on.call), 1, seen);
    on.attach(thing, options);
}

void Pose::attach(NameOrIndex node, const Mesh& thing, const AttachOptions& options) {
    const NodeCall on(*this, node, "pose:attach");
    thing.data().live(on.call);
    on.attach(thing, options);
}

void Pose::detach(NameOrIndex node) {
    const NodeCall on(*this, node, "pose:detach");
    std::erase_if(on.pose.attachments, [&](const Attachment& attachment) { return attachment.node == on.node; });
}

void Pose::place(double x, double y, double z, double angle, double scale, const Vec3& axis) {
    constexpr const char* call = "pose:place";
    PoseState& pose = live(*this, call);
    draw::requireUsable(call, "x y z", x, y, z);
    draw::requireNotNegative(call, "scale", scale);
    const Affine placement{glm::mat3_cast(turning(angle, axis, call)) * scale, {x, y, z}};
    if (pose.placement && pose.placement->offset == placement.offset && pose.placement->axes == placement.axes) return;
    pose.placement = placement;
    if (std::ranges::any_of(pose.controls, [](const NodeControl& it) { return it.reach || it.aim || it.pin; }))
        pose.touch();
}

}  // namespace corsac
