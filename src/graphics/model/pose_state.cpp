#include "model/pose_state.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::model {
namespace {

bool isAbove(const Rig& rig, int above, int node) {
    while (node > above) {
        node = rig.parentOf(node);
        if (node == above) return above != ModelData::none;
    }
    return false;
}

template <class Constraint>
bool acts(const std::optional<Constraint>& constraint) {
    return constraint && constraint->weight.value > 0;
}

}  // namespace

void PoseState::playLayers(std::size_t count, Locals& locals) const {
    locals = rig().rest;
    for (const Layer& layer : std::span(layers).first(count)) layer.apply(rig(), rootNode(), locals);
}

void PoseState::solve() {
    isAtRest = controls.empty() && setWeights.empty() && std::ranges::all_of(layers, &Layer::isIdle);
    if (!isAtRest) {
        if (own.nodes.empty()) own = Posture(rig().restPosture);
        static thread_local Locals locals;
        playLayers(layers.size(), locals);
        for (std::size_t i = 0; i < setWeights.size(); ++i)
            locals.weights[i] = setWeights[i].value_or(locals.weights[i]);

        own.hidden.clear();
        for (const NodeControl& control : controls) {
            if (control.node == ModelData::none) continue;
            Floats& turn = locals.at(control.node, Locals::Turn);
            locals.at(control.node, Locals::Move) += matrixOf(Floats{}, turn, ones).turn(control.move);
            locals.at(control.node, Locals::Scale) *= control.scale;
            turn = times(turn, control.turn);
            if (control.hidden) own.hidden.resize(own.nodes.size()), own.hidden[control.node] = 1;
        }
        for (int node = 0; node < std::ssize(own.hidden); ++node)
            if (const int parent = rig().parentOf(node); parent != ModelData::none)
                own.hidden[node] |= own.hidden[parent];

        solveNodes(locals);
        rig().finish(locals, own);
    }
    solvedAt = changes;
}

// Parents come first, so one pass does it all: each constraint acts just before the first node that it turns.
void PoseState::solveNodes(Locals& locals) {
    enum class Kind : std::uint8_t { Pin, Aim, Reach };
    static thread_local std::vector<std::tuple<int, Kind, const NodeControl*>> order;
    order.clear();
    for (const NodeControl& control : controls) {
        if (control.node == ModelData::none) continue;
        if (acts(control.pin)) order.emplace_back(control.node, Kind::Pin, &control);
        if (acts(control.aim)) order.emplace_back(control.node, Kind::Aim, &control);
        if (acts(control.reach) && control.reach->root != ModelData::none)
            order.emplace_back(control.reach->root, Kind::Reach, &control);
    }
    std::ranges::sort(order);

    int solved = 0;
    for (const auto& [first, kind, control] : order) {
        rig().solveNodes(locals, std::exchange(solved, first), first, own);
        const int parent = rig().parentOf(first);
        Surroundings around{rig(), parent == ModelData::none ? Affine{} : precise(own.nodes[parent]), glm::dmat3(1)};
        if (placement) around.parent = *placement * around.parent, around.model = placement->axes;
        if (!around.parent.hasInverse()) continue;
        if (kind == Kind::Pin) control->pin->apply(around, control->node, locals);
        if (kind == Kind::Aim) control->aim->apply(around, control->node, locals);
        if (kind == Kind::Reach) control->reach->apply(around, control->node, locals);
    }
    rig().solveNodes(locals, solved, rig().nodeCount(), own);
}

void PoseState::catchUp() {
    const Rig& fresh = rig();
    for (Layer& layer : layers) {
        const int clip = layer.clip();
        layer.moveOver(fresh, clip < 0 ? clip : fresh.clipNames.find(model->earlierClips[version][clip].name));
    }
    for (NodeControl& control : controls) {
        control.node = fresh.nodeNames.find(control.name);
        if (!control.reach) continue;
        std::tie(control.reach->root, control.reach->middle) =
            limbOf(fresh, control.node, control.rootName, control.middleName)
                .value_or(std::pair(ModelData::none, ModelData::none));
    }
    std::ranges::stable_sort(controls, {}, &NodeControl::node);
    for (Attachment& attachment : attachments) attachment.node = fresh.nodeNames.find(attachment.name);

    root.reset();
    if (const int node = rootRequest ? fresh.nodeNames.find(rootRequest->first) : ModelData::none; node >= 0)
        root.emplace(fresh, node, rootRequest->second);

    std::vector<std::optional<float>> weights(setWeights.empty() ? 0 : fresh.rest.weights.size());
    for (std::size_t i = 0; i < setWeights.size(); ++i) {
        const int name = fresh.morphs->names.find(morphs->names[morphs->weights[i].name]);
        if (name < 0 || !setWeights[i]) continue;
        // If its node has been renamed, it goes to every node that has the target.
        const int node = fresh.nodeNames.find(morphs->nodes[morphs->weights[i].node]);
        for (const std::size_t place : fresh.morphs->weightsOf[name])
            if (node < 0 || (place >= fresh.firstWeights[node] && place < fresh.firstWeights[node + 1]))
                weights[place] = setWeights[i];
    }
    setWeights = std::move(weights);
    morphs = fresh.morphs;

    own = {};
    version = model->earlierClips.size();
    touch();
}

PoseState& live(const std::shared_ptr<PoseState>& pose, const char* call) {
    if (!pose) fail("{}: the pose is empty; get one from Model::pose", call);
    if (!pose->isCurrent()) [[unlikely]] {
        live(*pose->model, call);
        pose->catchUp();
    }
    return *pose;
}

const Posture& postureOf(PoseState& pose, const char* call) {
    const Posture& posture = pose.posture();
    if (posture.usable) return posture;
    if (pose.controls.empty())
        fail("{}: a clip of '{}' makes its nodes too large or too far away; export it again", call, pose.model->path);
    fail("{}: this pose of '{}' makes its nodes too large or too far away; set smaller scales and offsets, or pins "
         "that are nearer",
         call, pose.model->path);
}

Affine socketOf(const Rig& rig, const Posture& posture, int node) {
    return precise(matrixOf(posture.nodes[node]) * matrixOf(Floats{}, noTurn, rig.unitScaleOf(node)));
}

std::optional<std::pair<int, int>> limbOf(const Rig& rig, int tip, std::string_view root, std::string_view middle) {
    const auto above = [&](int node, std::string_view name) {
        if (node == ModelData::none) return node;
        if (name.empty()) return rig.parentOf(node);
        const int named = rig.nodeNames.find(name);
        return isAbove(rig, named, node) ? named : ModelData::none;
    };
    const int second = above(tip, middle), first = above(second, root);
    return first == ModelData::none ? std::nullopt : std::optional(std::pair(first, second));
}

}  // namespace corsac::model
