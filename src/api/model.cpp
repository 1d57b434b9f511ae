#include "api/asset_steps.hpp"
#include "api/model_materials.hpp"
#include "api/outlines.hpp"
#include "api/primitive_mesh.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"
#include "files/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {

namespace {

using formats::ModelData;

void followModel(const std::shared_ptr<model::ModelState>& state) {
    files::reloadWhenSaved(state->path, state, [](model::ModelState& old) {
        const std::shared_ptr<Draw::Impl> draw = old.rig ? old.drawable->reloader.lock() : nullptr;
        if (!draw) return;
        Model fresh(api::loadModel(*draw, old.path));
        fresh.data()->drawable->reloader = draw;
        if (old.drawable->fringes) fresh.setFringes(*old.drawable->fringes);
        api::keepMaterials(*old.drawable, *fresh.data()->drawable);
        old.become(std::move(*fresh.data()));
    });
}

}  // namespace

std::optional<Model> api::findModel(const Assets::Impl& assets, const std::string& path) {
    const auto found = assets.models.find(path);
    return found != assets.models.end() && found->second ? std::optional(found->second) : std::nullopt;
}

api::DecodedModel api::decodeModel(const std::string& path, int maxImageSide) {
    const files::Parts parts(path);
    ModelData data =
        formats::parseModel(readAsset("model", path), {path, files::read, maxImageSide, files::realSpelling});
    DecodedModel decoded{.state = std::make_shared<model::ModelState>(data, path), .warnings = data.warnings};
    decoded.state->drawable = std::make_shared<model::Drawable>();
    model::Drawable& drawable = *decoded.state->drawable;
    for (const ModelData::Primitive& primitive : data.primitives) {
        drawable.meshes.push_back(meshOfPrimitive(primitive, path.c_str()));
        drawable.materialOf.push_back(primitive.material);
    }
    const std::vector<bool> outlines = findOutlines(data.primitives);
    for (std::size_t i = 0; i < outlines.size(); ++i)
        if (outlines[i]) drawable.meshes[i].data().setOutline();
    decoded.meshes = drawable.meshes;
    drawable.lamps = data.lamps;
    drawable.cameras = data.cameras;
    drawable.parts = data.parts;
    std::stable_partition(drawable.parts.begin(), drawable.parts.end(), [&](const ModelData::Part& part) {
        return data.materials[drawable.materialOf[part.primitive]].alpha != ModelData::Alpha::Blend;
    });
    decodeMaterials(data, decoded);
    return decoded;
}

void api::finishModel(const Draw::Impl& draw, const DecodedModel& decoded, std::vector<Texture> textures) {
    model::Drawable& drawable = *decoded.state->drawable;
    drawable.owner = draw.recorder.context.id();
    drawable.materials = makeMaterials(decoded, textures);
    drawable.warnings = decoded.warnings;
    for (const std::string& warning : decoded.warnings) warn(warning);
}

std::shared_ptr<model::ModelState> api::loadModel(Draw::Impl& draw, const std::string& path) {
    const DecodedModel decoded = decodeModel(path, draw.renderer.maxTextureSize());
    std::vector<Texture> textures;
    textures.reserve(decoded.pictures.size());
    for (const Picture& picture : decoded.pictures) textures.push_back(textureOf(draw, path.c_str(), picture));
    finishModel(draw, decoded, std::move(textures));
    return decoded.state;
}

Model api::keepModel(Assets::Impl& assets, const std::shared_ptr<model::ModelState>& state) {
    state->drawable->reloader = assets.owner;
    followModel(state);
    return assets.models.insert_or_assign(state->path, Model(state)).first->second;
}

Model Assets::model(const std::string& path) {
    if (const std::optional<Model> found = api::findModel(*impl_, path)) return *found;
    return api::keepModel(*impl_, api::loadModel(impl_->draw("assets:model"), path));
}

std::span<const std::string> Model::warnings() const { return model::live(*this, "model:warnings").drawable->warnings; }

Model Model::copy() const {
    const auto made = std::make_shared<model::ModelState>(model::live(*this, "model:copy"));
    made->drawable = std::make_shared<model::Drawable>(*made->drawable);
    for (Mesh& mesh : made->drawable->meshes) mesh = mesh.copy();
    for (Material& material : made->drawable->materials)
        if (material) material = material.copy();
    followModel(made);
    return Model(made);
}

void Model::setFringes(const FringeOptions& options) {
    constexpr const char* call = "model:setFringes";
    const model::ModelState& state = model::live(*this, call);
    draw::checkFringes(call, options);
    state.drawable->fringes = options;
    const model::Posture& rest = state.rig->restPosture;
    std::vector<bool> done(state.drawable->meshes.size());
    for (const ModelData::Part& part : state.drawable->parts) {
        if (done[part.primitive]) continue;
        done[part.primitive] = true;
        const auto& m =
            (part.skin == ModelData::none ? rest.nodes[part.node] : state.rig->jointsOf(part.skin, rest)[0]).m;
        const double scale =
            std::max({std::hypot(m[0], m[1], m[2]), std::hypot(m[4], m[5], m[6]), std::hypot(m[8], m[9], m[10])});
        FringeOptions own = options;
        own.width = std::clamp(options.width / scale, 1e-4, 1e4);
        state.drawable->meshes[part.primitive].data().setFringes(call, own);
    }
}

void Model::clearFringes() {
    model::Drawable& drawable = *model::live(*this, "model:clearFringes").drawable;
    drawable.fringes.reset();
    for (Mesh& mesh : drawable.meshes) mesh.clearFringes();
}

}  // namespace corsac
