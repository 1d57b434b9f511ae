// Drawing a model or a pose.

#include "api/model_drawable.hpp"
#include "base/fail.hpp"
#include "recorder/recorder.hpp"

namespace corsac {

namespace {

using formats::ModelData;

void recordModel(draw::Recorder& recorder, const model::ModelState& model, const model::Posture& posture,
                 const Vec3& at, double scale) {
    const model::Drawable& drawable = *model.drawable;
    if (drawable.owner != recorder.context.id()) {
        fail("draw:model: the model '{}' belongs to another Draw; load it with this Draw's assets", model.path);
    }
    for (const ModelData::Part& part : drawable.parts) {
        const draw::MeshState& mesh = drawable.meshes[part.primitive].data();
        const draw::SurfaceValues& material = drawable.materials[drawable.materialOf[part.primitive]];
        if (part.skin == ModelData::none) {
            recorder.scene.modelPart(mesh, material, posture.nodes[part.node], {}, at, scale);
        } else {
            recorder.scene.modelPart(mesh, material, Mat4{}, model.rig->jointsOf(part.skin, posture), at, scale);
        }
    }
}

}  // namespace

void Draw::model(const Model& model, double x, double y, double z, double scale) {
    const model::ModelState& state = model::live(model, "draw:model");
    recordModel(*recorder_, state, state.rig->restPosture, {x, y, z}, scale);
}

void Draw::model(const Pose& pose, double x, double y, double z, double scale) {
    model::PoseState& state = model::live(pose, "draw:model");
    recordModel(*recorder_, *state.model, model::postureOf(state, "draw:model"), {x, y, z}, scale);
}

}  // namespace corsac
