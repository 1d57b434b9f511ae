#pragma once

#include <corsac/model.hpp>

#include "model/rig.hpp"

namespace corsac::model {

// A model's meshes and textures, which the layer that draws defines.
struct Drawable;
class RayIndex;

struct ModelState {
    ModelState(const ModelData& data, std::string path);
    // Takes the place of its file's new version. Each pose catches up when it is next used.
    void become(ModelState&& fresh);

    std::string path;
    std::shared_ptr<const Rig> rig;  // null once released
    std::shared_ptr<Drawable> drawable;
    std::shared_ptr<RayIndex> rays;
    std::vector<AnimationClip> clips;
    std::map<std::string, std::vector<ClipEvent>, std::less<>> events;  // by the name of a clip, in order of time
    int triangleCount = 0;
    std::vector<std::vector<AnimationClip>> earlierClips;  // by version
};

// These fail, in the name of `call`, for an empty handle or a released model.
ModelState& live(const Model& model, const char* call);
ModelState& live(ModelState& model, const char* call);

// These give an index, or fail with the choices.
int clipOf(const ModelState& model, std::string_view clip, const char* call);
int nodeOf(const ModelState& model, const NameOrIndex& node, const char* call);
// The places in Locals::weights of a morph target, in every node that has it or in one.
std::span<const std::size_t> weightsOf(const ModelState& model, const NameOrIndex& morph,
                                       const std::optional<NameOrIndex>& node, const char* call);

inline Bounds boundsOf(const Box& box) { return {vectorOf(precise(box.min)), vectorOf(precise(box.max))}; }

}  // namespace corsac::model
