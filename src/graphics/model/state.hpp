#pragma once

#include <corsac/model.hpp>

#include "model/animator.hpp"

namespace corsac::model {

// A model's meshes and textures, which the layer that draws defines.
struct Drawable;

struct ModelState {
    ModelState(const ModelData& data, std::string path);
    // Takes the place of its file's new version. Each pose catches up when it is next used.
    void become(ModelState&& fresh);

    std::string path;
    std::shared_ptr<const Rig> rig;  // null once released
    std::shared_ptr<Drawable> drawable;
    std::vector<AnimationClip> clips;
    std::vector<std::string> nodes;
    int triangleCount = 0;
    std::vector<std::vector<AnimationClip>> earlierClips;  // by version
};

struct PoseState {
    std::shared_ptr<ModelState> model;
    Animator animator;  // refers to the model's rig
    std::size_t version = model->earlierClips.size();
};

// These fail, in the name of `call`, for an empty handle or a released model.
ModelState& live(const Model& model, const char* call);
PoseState& live(const Pose& pose, const char* call);

// Gives its index, or fails.
int nodeOf(const ModelState& model, const NameOrIndex& node, const char* call);

// Fails if it is not usable.
const Posture& postureOf(PoseState& pose, const char* call);

}  // namespace corsac::model
