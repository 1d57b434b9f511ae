#pragma once

#include "model/rig.hpp"
#include "model/step.hpp"

#include <corsac/pose.hpp>

namespace corsac::model {

// The node whose travel is taken out of clips and given to the game. The nodes above it count as at rest.
//
// Since its start, a clip has carried the node by a shift and a turn about the model's Y axis. The pose is shown with
// that undone. So if the game moves the model by it, the node goes exactly where the clip would have taken it.
class RootNode {
public:
    RootNode(const Rig& rig, int node, const RootMotionOptions& options);

    int node() const { return node_; }
    // In the model's axes as they were before the step. Nothing if the clip does not move the node.
    std::optional<RootMotion> motionOf(const Clip& clip, const Step& step) const;
    // Takes the travel out of `locals`, to which the clip has just been applied with that weight.
    void hold(const Clip& clip, float time, float weight, Floats moveBefore, Floats turnBefore, Locals& locals) const;

private:
    glm::dvec3 placeAt(const Clip& clip, double time) const;
    double angleAt(const Clip& clip, double time) const;
    RootMotion travelAt(const Clip& clip, double time) const;

    int node_;
    bool turns_;
    Affine parent_;
    glm::dvec3 taken_;  // 1 for each of the model's axes along which travel is taken
    glm::dvec3 up_;     // in the parent's axes, and reversed if those are mirrored
    Floats restMove_;
};

RootMotion mix(const RootMotion& from, const RootMotion& to, double share);

}  // namespace corsac::model
