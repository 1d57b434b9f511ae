// Drawing a model or a pose.

#include "api/model_drawable.hpp"
#include "api/model_placing.hpp"
#include "base/fail.hpp"
#include "frame/deformation.hpp"
#include "model/crowd.hpp"
#include "recorder/recorder.hpp"

namespace corsac {

namespace {

using api::matrixOfCall, api::within;
using draw::Affine3;
using formats::ModelData;

constexpr const char* drawModel = "draw:model";

// Puts the joints and morph weights of one drawing of a model into the frame.
class Deformer {
public:
    // `inFrame` is where the frame already holds the posture's joints.
    Deformer(draw::Context& context, const model::Rig& rig, const model::Posture& posture,
             std::optional<draw::uint> inFrame)
        : context_(context), rig_(rig), posture_(posture), inFrame_(inFrame) {}

    // Nothing for a part that is rigid in this posture. One that will be sorted needs bounds of its own.
    std::optional<draw::Deformation> add(const ModelData::Part& part, const draw::Geometry& geometry, bool isSorted) {
        const model::Shape& shape = rig_.shapes[part.primitive];
        const bool isSkinned = part.skin != ModelData::none;
        const bool isMorphed = geometry.morphs && shape.isMorphedBy(rig_.weightsOf(part.node, posture_));
        if (!isSkinned && !isMorphed) return std::nullopt;

        context_.ensureOpen();
        draw::Frame& frame = context_.batcher().frame();
        draw::Deformation made{.bounds = boundsOf(part, geometry, isSorted), .skinned = isSkinned};
        // The parts of a skin mostly follow each other, and share its joints. Weights have to come straight after
        // theirs.
        if (inFrame_ && !isMorphed && !isMirrored(part)) {
            firstJoint_ = *inFrame_ + (rig_.jointsOf(part.skin, posture_).data() - posture_.joints.data());
            lastSkin_ = part.skin;
        } else if (part.skin != lastSkin_ || isMorphed) {
            firstJoint_ = frame.joints.size();
            if (isSkinned) draw::addJoints(frame, rig_.jointsOf(part.skin, posture_));
            for (std::size_t i = firstJoint_; isMirrored(part) && i < frame.joints.size(); ++i)
                for (float& number : frame.joints[i][0]) number = -number;
            lastSkin_ = part.skin;
        }
        if (isMorphed) {
            draw::addWeights(frame, rig_.weightsOf(part.node, posture_));
            made.weightCount = shape.targets.size();
        }
        if (isMirrored(part)) made.bounds.center[0] *= -1;
        made.firstJoint = firstJoint_;
        made.jointRows = isMorphed ? frame.joints.size() - firstJoint_ : geometry.jointCount;
        return made;
    }

    // What places the part, after its deformation.
    Affine3 matrixOf(const ModelData::Part& part, const Affine3& model) const {
        if (part.skin == ModelData::none) return model.times(posture_.nodes[part.node]);
        return isMirrored(part) ? model.scaled(-1, 1, 1) : model;
    }

private:
    // Culling sees only the instance's matrix, so a mirror in the joints is moved there. The file's reader has
    // rewound the faces that are mirrored at rest.
    bool isMirrored(const ModelData::Part& part) const {
        return part.skin != ModelData::none &&
               posture_.skins[part.skin].isMirrored != rig_.restPosture.skins[part.skin].isMirrored;
    }

    draw::Bounds boundsOf(const ModelData::Part& part, const draw::Geometry& geometry, bool isSorted) const {
        const auto lanes = model::Shape::lanesOf;
        model::Box box;
        if (part.skin == ModelData::none) {
            const model::Floats center = lanes(geometry.bounds.center), extent = lanes(geometry.bounds.extent);
            const model::Box reach = rig_.shapes[part.primitive].reachOf(rig_.weightsOf(part.node, posture_));
            box = {center - extent + reach.min, center + extent + reach.max};
        } else {
            const model::Posture::Skin& skin = posture_.skins[part.skin];
            box = isSorted ? rig_.boundsOf(part, posture_) : rig_.withMorphs(skin.box, part, posture_);
            if (geometry.fringes.indexCount) {
                const model::Floats reach = lanes(geometry.bounds.extent) - lanes(geometry.fringes.faceBounds.extent);
                box.min -= skin.stretch * model::largest(reach), box.max += skin.stretch * model::largest(reach);
            }
        }
        const model::Floats center = box.middle(), extent = box.half();
        const model::Floats size = model::magnitude(center) + extent;
        draw::requireUsable(drawModel, "the size of the pose", size[0] + size[1] + size[2]);
        return {{center[0], center[1], center[2]}, {extent[0], extent[1], extent[2]}};
    }

    draw::Context& context_;
    const model::Rig& rig_;
    const model::Posture& posture_;
    std::optional<draw::uint> inFrame_;
    int lastSkin_ = ModelData::none;
    draw::uint firstJoint_ = 0;
};

void recordModel(draw::Recorder& recorder, const model::ModelState& model, const model::Posture& posture,
                 const Affine3& matrix, std::optional<draw::uint> jointsInFrame = {}) {
    const model::Drawable& drawable = *model.drawable;
    if (drawable.owner != recorder.context.id()) {
        fail("draw:model: the model '{}' belongs to another Draw; load it with this Draw's assets", model.path);
    }
    Deformer deformer(recorder.context, *model.rig, posture, jointsInFrame);
    for (const ModelData::Part& part : drawable.parts) {
        if (posture.isHidden(part.node)) continue;
        const draw::MeshState& mesh = drawable.meshes[part.primitive].data();
        const draw::SurfaceValues& material = drawable.valuesOf(part);
        const bool isSorted = material.alpha == draw::SurfaceValues::Alpha::Blend ||
                              !draw::isOpaque(recorder.context.color()) || recorder.context.state().surface;
        const std::optional<draw::Deformation> deformation = deformer.add(part, mesh.live(drawModel), isSorted);
        recorder.scene.modelPart(mesh, material, deformer.matrixOf(part, matrix),
                                 deformation ? &*deformation : nullptr);
    }
}

// `depth` counts the poses that the thing is attached through.

void recordThing(draw::Recorder& recorder, const Model& model, const Affine3& matrix, int /*depth*/) {
    const model::ModelState& state = model::live(model, drawModel);
    recordModel(recorder, state, state.rig->restPosture, matrix);
}

void recordThing(draw::Recorder& recorder, const Mesh& mesh, const Affine3& matrix, int /*depth*/) {
    mesh.data().live(drawModel);
    recorder.scene.push();
    const std::unique_ptr<draw::SceneRecorder, void (*)(draw::SceneRecorder*)> popping(
        &recorder.scene, [](draw::SceneRecorder* scene) { scene->pop(); });
    recorder.scene.setMatrix(drawModel, matrix);
    recorder.scene.mesh(mesh.data(), {}, {1, 1, 1});
}

void recordThing(draw::Recorder& recorder, const Pose& pose, const Affine3& outer, int depth) {
    model::PoseState& state = model::live(pose, drawModel);
    if (depth > model::Attachment::maxDepth)
        fail("{}: poses are attached more than {} deep; attach fewer to each other", drawModel, depth - 1);
    recorder.context.ensureOpen();
    const std::optional<draw::uint> jointsInFrame = model::solveCrowd(pose.data(), recorder.context.batcher().frame());
    const model::Posture& posture = model::postureOf(state, drawModel);
    const Affine3 matrix = state.placement ? within(outer, *state.placement) : outer;
    recordModel(recorder, *state.model, posture, matrix, jointsInFrame);
    for (const model::Attachment& attachment : state.attachments) {
        if (attachment.node == ModelData::none || posture.isHidden(attachment.node)) continue;
        const Affine3 there = within(matrix, model::socketOf(state.rig(), posture, attachment.node) * attachment.place);
        std::visit([&](const auto& thing) { recordThing(recorder, thing, there, depth + 1); }, attachment.thing);
    }
}

}  // namespace

void Draw::model(const Model& model, double x, double y, double z, double scale) {
    recordThing(*recorder_, model, matrixOfCall(*recorder_, drawModel, {x, y, z}, scale), 0);
}

void Draw::model(const Pose& pose, double x, double y, double z, double scale) {
    recordThing(*recorder_, pose, matrixOfCall(*recorder_, drawModel, {x, y, z}, scale), 0);
}

void Draw::pushNode(const Pose& pose, const NameOrIndex& node, double x, double y, double z, double scale) {
    constexpr const char* call = "draw:pushNode";
    model::PoseState& state = model::live(pose, call);
    const int index = model::nodeOf(*state.model, node, call);
    const Affine3 matrix = within(matrixOfCall(*recorder_, call, {x, y, z}, scale),
                                  state.placement.value_or(model::Affine{}) *
                                      model::socketOf(state.rig(), model::postureOf(state, call), index));
    if (!matrix.usable()) draw::SceneRecorder::failOnMatrix(call);
    recorder_->scene.push();
    recorder_->scene.setMatrix(call, matrix);
}

}  // namespace corsac
