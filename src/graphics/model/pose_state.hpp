#pragma once

#include "model/constraints.hpp"
#include "model/layer.hpp"
#include "model/rays.hpp"
#include "model/state.hpp"

#include <variant>

namespace corsac::model {

// Whatever names a node keeps the name too. If a new version of the file lacks it, the index is `none` until one has
// it.

// What a game has set for one node.
struct NodeControl {
    int node = 0;
    bool hidden = false;
    Floats move{}, turn = noTurn, scale = ones;
    std::optional<Reach> reach;
    std::optional<Aim> aim;
    std::optional<Pin> pin;
    std::string name, rootName, middleName;  // the last two as in ReachOptions
};

struct Attachment {
    static constexpr int maxDepth = 8;  // of poses attached to poses

    int node;
    std::string name;
    std::variant<Model, Pose, Mesh> thing;
    Affine place;
};

struct PoseState {
    explicit PoseState(std::shared_ptr<ModelState> of)
        : model(std::move(of)), version(model->earlierClips.size()), morphs(model->rig->morphs) {}

    const Rig& rig() const { return *model->rig; }
    const RootNode* rootNode() const { return root ? &*root : nullptr; }
    // Whether the model is neither released nor newer than the pose knows.
    bool isCurrent() const { return model->rig && version == model->earlierClips.size(); }
    // Goes on in the model's new version. Clips, nodes and morph targets are found again by their names.
    void catchUp();

    // Call after anything that changes the posture.
    void touch() { ++changes; }
    bool isSolved() const { return solvedAt == changes; }
    // Worked out when asked for, so a pose that is not drawn costs next to nothing. Poses can do it side by side.
    const Posture& posture() {
        if (!isSolved()) solve();
        return isAtRest ? rig().restPosture : own;
    }
    // What the first `count` layers show.
    void playLayers(std::size_t count, Locals& locals) const;

    std::shared_ptr<ModelState> model;
    std::size_t version;
    std::uint64_t changes = 0, solvedAt = 0;
    bool isAtRest = true;  // when it was last solved
    // For solving poses together: `changes` when the frame's first pose was drawn, and whether this one had by then
    // been through all of its changes, the last time that it was drawn.
    std::uint64_t changesAtFirstDraw = 0, drawnIn = 0;
    bool settlesEarly = false;
    // The stamp of a frame that holds the joints as they were at `changesInFrame`, and their place in it.
    std::uint64_t jointsIn = 0, changesInFrame = 0;
    std::uint32_t firstJoint = 0;

    std::optional<Affine> placement;
    std::vector<Layer> layers{1};       // the first has the pose's own clip
    std::vector<NodeControl> controls;  // in order of node
    std::vector<Attachment> attachments;
    Posture own;

    std::shared_ptr<const MorphNames> morphs;
    std::vector<std::optional<float>> setWeights;  // as in Locals, or empty

    std::vector<AnimationEvent> events;
    std::optional<RootNode> root;
    RootMotion motion;  // in the model's axes
    std::optional<std::pair<std::string, RootMotionOptions>> rootRequest;

    // For rays, each with the value of `changes` that it is good for.
    Box box;
    RayIndex::Fit fit;
    std::optional<std::uint64_t> boxedAt, fittedAt;

private:
    void solve();
    void solveNodes(Locals& locals);
};

// Fails, in the name of `call`, for an empty handle or a released model.
PoseState& live(const std::shared_ptr<PoseState>& pose, const char* call);
inline PoseState& live(const Pose& pose, const char* call) { return live(pose.data(), call); }

// Fails if it is not usable.
const Posture& postureOf(PoseState& pose, const char* call);

// From the coordinates of what is attached to a node to the model's.
Affine socketOf(const Rig& rig, const Posture& posture, int node);

// The root and the middle of the limb that ends at `tip`, by their names as in ReachOptions. Nothing if there is none.
std::optional<std::pair<int, int>> limbOf(const Rig& rig, int tip, std::string_view root, std::string_view middle);

}  // namespace corsac::model
