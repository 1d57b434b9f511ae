#include "api/assets_impl.hpp"
#include "api/draw_impl.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/spelling.hpp"
#include "model/state.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {

namespace model {

struct Drawable {
    std::vector<Mesh> meshes;  // by primitive
    std::vector<int> materialOf;
    std::vector<draw::Material> materials;
    std::vector<Texture> textures;       // which the materials point into
    std::vector<ModelData::Part> parts;  // blended ones last
    draw::Stamp owner = 0;
};

}  // namespace model

namespace {

using formats::ModelData;

Mesh meshOfPrimitive(const ModelData::Primitive& primitive, const char* call) {
    Mesh mesh;
    mesh.data().set(call, primitive.vertices, primitive.indices, 8);
    mesh.data().setColors(call, primitive.colors);
    if (primitive.joints.empty()) return mesh;
    std::vector<draw::SkinVertex> skin(primitive.joints.size() / 4);
    for (std::size_t i = 0; i < skin.size(); ++i) {
        auto& [joints, weights] = skin[i];
        std::copy_n(&primitive.joints[4 * i], 4, joints.begin());
        // The strongest takes what rounding leaves, so that the shares are exactly whole.
        weights[0] = UINT16_MAX;
        for (std::size_t k = 1; k < 4; ++k) {
            weights[k] = static_cast<std::uint16_t>(std::lround(primitive.weights[4 * i + k] * UINT16_MAX));
            weights[0] -= weights[k];
        }
    }
    mesh.data().setSkin(call, skin);
    return mesh;
}

class Uploader {
public:
    Uploader(Draw::Impl& draw, const ModelData& data, const char* path) : draw_(draw), data_(data), path_(path) {}

    model::Drawable upload() && {
        out_.owner = draw_.recorder.id();
        for (const ModelData::Primitive& primitive : data_.primitives) {
            out_.meshes.push_back(meshOfPrimitive(primitive, path_));
            out_.materialOf.push_back(primitive.material);
        }
        for (const ModelData::Material& material : data_.materials) out_.materials.push_back(materialOf(material));
        out_.parts = data_.parts;
        std::stable_partition(out_.parts.begin(), out_.parts.end(), [&](const ModelData::Part& part) {
            return data_.materials[out_.materialOf[part.primitive]].alpha != ModelData::Alpha::Blend;
        });
        return std::move(out_);
    }

private:
    // Textures are kept multiplied by alpha, so one whose alpha is to be ignored must lose it first.
    const draw::Image* imageOf(const ModelData::Texture& texture, bool keepAlpha) {
        if (texture.image == ModelData::none) return nullptr;
        const Pixels& pixels = data_.images[texture.image];
        bool hasAlpha = false;
        for (std::size_t i = 3; i < pixels.rgba.size() && !hasAlpha; i += 4) hasAlpha = pixels.rgba[i] != 255;
        const std::pair key{texture, hasAlpha && !keepAlpha};
        const std::size_t index = std::ranges::find(keys_, key) - keys_.begin();
        if (index == keys_.size()) {
            std::vector<std::uint8_t> solid;
            if (key.second) solid = pixels.rgba;
            for (std::size_t i = 3; i < solid.size(); i += 4) solid[i] = 255;
            out_.textures.push_back(
                draw_.makeTexture(path_, pixels.width, pixels.height, key.second ? solid : pixels.rgba,
                                  {.filter = texture.filter, .wrap = texture.wrap, .mipmaps = texture.mipmaps}));
            keys_.push_back(key);
        }
        return out_.textures[index].data().get();
    }

    draw::Material materialOf(const ModelData::Material& from) {
        using Alpha = draw::Material::Alpha;
        const bool opaque = from.alpha == ModelData::Alpha::Opaque;
        return {.base = imageOf(from.baseTexture, !opaque),
                .emissiveMap = imageOf(from.emissiveTexture, false),
                .color = {from.color[0], from.color[1], from.color[2], from.color[3]},
                .emissive = {from.emissive[0], from.emissive[1], from.emissive[2]},
                .alpha = opaque                                 ? Alpha::Opaque
                         : from.alpha == ModelData::Alpha::Mask ? Alpha::Mask
                                                                : Alpha::Blend,
                .cutoff = from.cutoff,
                .unlit = from.unlit};
    }

    Draw::Impl& draw_;
    const ModelData& data_;
    const char* path_;
    model::Drawable out_;
    std::vector<std::pair<ModelData::Texture, bool>> keys_;  // of out_.textures: the texture, and whether it lost alpha
};

void recordModel(draw::Recorder& recorder, const model::ModelState& model, const model::Posture& posture,
                 const Vec3& at, double scale) {
    const model::Drawable& drawable = *model.drawable;
    if (drawable.owner != recorder.id()) {
        fail("draw:model: the model '{}' belongs to another Draw; load it with this Draw's assets", model.path);
    }
    for (const ModelData::Part& part : drawable.parts) {
        const draw::MeshState& mesh = drawable.meshes[part.primitive].data();
        const draw::Material& material = drawable.materials[drawable.materialOf[part.primitive]];
        if (part.skin == ModelData::none) {
            recorder.modelPart(mesh, material, posture.nodes[part.node], {}, at, scale);
        } else {
            recorder.modelPart(mesh, material, Mat4{}, model.rig->jointsOf(part.skin, posture), at, scale);
        }
    }
}

}  // namespace

Model Assets::model(const std::string& path) {
    if (const auto found = impl_->models.find(path); found != impl_->models.end() && found->second)
        return found->second;
    Draw::Impl& draw = impl_->draw("assets:model");
    const ModelData data = formats::parseModel(
        readAsset("model", path), {path, files::read, draw.renderer.maxTextureSize(), files::spellingHint});
    const auto state = std::make_shared<model::ModelState>(data, path);
    state->drawable = std::make_shared<model::Drawable>(Uploader(draw, data, path.c_str()).upload());
    for (const std::string& warning : data.warnings) warn(warning);
    return impl_->models.insert_or_assign(path, Model(state)).first->second;
}

void Model::setFringes(const FringeOptions& options) {
    constexpr const char* call = "model:setFringes";
    const model::ModelState& state = model::live(*this, call);
    draw::checkFringes(call, options);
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
    for (Mesh& mesh : model::live(*this, "model:clearFringes").drawable->meshes) mesh.clearFringes();
}

void Draw::model(const Model& model, double x, double y, double z, double scale) {
    const model::ModelState& state = model::live(model, "draw:model");
    recordModel(impl_->recorder, state, state.rig->restPosture, {x, y, z}, scale);
}

void Draw::model(const Pose& pose, double x, double y, double z, double scale) {
    model::PoseState& state = model::live(pose, "draw:model");
    recordModel(impl_->recorder, *state.model, model::postureOf(state, "draw:model"), {x, y, z}, scale);
}

}  // namespace corsac
