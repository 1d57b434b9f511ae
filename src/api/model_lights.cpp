// The lights and cameras of a model's file.

#include "api/draw_impl.hpp"
#include "api/model_drawable.hpp"
#include "api/model_placing.hpp"
#include "base/fail.hpp"
#include "frame/linear.hpp"

#include <corsac/vector.hpp>

#include <fmt/ranges.h>

namespace corsac {

namespace {

using formats::ModelData;

// glTF counts light in lumens. As in Blender, 683 of them are a watt, and pi watts on a unit of area show white as 1.
constexpr double lumensForWhite = 683 * pi;
// A lamp with no range ends where it has this little linear light left.
constexpr double faintestLight = 0.002;

// A model in one posture, and where it is drawn.
struct Stand {
    const model::ModelState& model;
    const model::Posture& posture;
    draw::Affine3 toWorld;
    const model::PoseState* pose = nullptr;

    // Lengths and brightness grow with a model, so that it looks the same at any size. Its nodes' scales do not count.
    double size() const {
        const Vec3 x = axisOf(toWorld, 0), y = axisOf(toWorld, 1), z = axisOf(toWorld, 2);
        return std::cbrt(std::abs(math::dot(math::cross(x, y), z)));
    }
    draw::Affine3 placeOf(int node) const { return toWorld.times(posture.nodes[node]); }
    std::string nameOf(int node) const { return model.rig->nodeNames[node]; }

    static Vec3 axisOf(const draw::Affine3& matrix, std::size_t index) {
        return {matrix.axes[index][0], matrix.axes[index][1], matrix.axes[index][2]};
    }
};

Stand standOf(const Model& model, const char* call, const draw::Affine3& outer = {}) {
    const model::ModelState& state = model::live(model, call);
    return {state, state.rig->restPosture, outer};
}

Stand standOf(const Pose& pose, const char* call, const draw::Affine3& outer = {}) {
    model::PoseState& state = model::live(pose, call);
    return {*state.model, model::postureOf(state, call), api::within(outer, state.placement.value_or(model::Affine{})),
            &state};
}

// The colour that stands for so much light of that hue. Both are sRGB up to white, and a plain factor above it.
Color colorOfLight(const std::array<float, 3>& hue, double brightness) {
    return draw::displayLight(draw::scaled(draw::toLinear({hue[0], hue[1], hue[2]}), brightness));
}

// A node that is scaled to nothing has no axes, and is taken as not turned.
Vec3 unitOr(const Vec3& vector, const Vec3& otherwise) {
    return math::length(vector) > 1e-30 ? math::normalized(vector) : otherwise;
}

ModelLight lightOf(const Stand& stand, const ModelData::Lamp& lamp, const ModelLightOptions& options) {
    using Kind = ModelData::Lamp::Kind;
    const draw::Affine3 place = stand.placeOf(lamp.node);
    const double brightness = lamp.intensity * options.intensity / lumensForWhite, size = stand.size();
    ModelLight light;
    light.name = stand.nameOf(lamp.node);
    light.shadows = options.shadows;
    if (lamp.kind != Kind::Point) light.dir = unitOr(-Stand::axisOf(place, 2), {0, 0, -1});
    light.color = colorOfLight(lamp.color, lamp.kind == Kind::Sun ? brightness : brightness * size * size);
    if (lamp.kind == Kind::Sun) return light;
    const double seen = std::sqrt(draw::toLinear({std::ranges::max(lamp.color), 0, 0}).r * brightness / faintestLight);
    light.pos = place.offset;
    light.radius = size * (lamp.range ? *lamp.range : options.radius.value_or(seen));
    light.inverseSquare = true;
    if (lamp.kind == Kind::Point) return light;
    light.angle = lamp.outerAngle;
    light.softness = lamp.outerAngle > 0 ? 1 - double(lamp.innerAngle) / lamp.outerAngle : 0;
    return light;
}

// `depth` counts the poses that it is attached through.
void gatherLights(const Stand& stand, const char* call, const ModelLightOptions& options, int depth,
                  std::vector<ModelLight>& lights) {
    if (!stand.toWorld.usable()) draw::SceneRecorder::failOnMatrix(call);
    for (const ModelData::Lamp& lamp : stand.model.drawable->lamps)
        if (!stand.posture.isHidden(lamp.node)) lights.push_back(lightOf(stand, lamp, options));
    // Drawing refuses what is attached deeper.
    if (!stand.pose || depth > model::Attachment::maxDepth) return;
    for (const auto& [node, name, thing, place] : stand.pose->attachments) {
        if (node == ModelData::none || stand.posture.isHidden(node)) continue;
        const draw::Affine3 there =
            api::within(stand.toWorld, model::socketOf(*stand.model.rig, stand.posture, node) * place);
        if (const Model* model = std::get_if<Model>(&thing))
            gatherLights(standOf(*model, call, there), call, options, depth + 1, lights);
        if (const Pose* pose = std::get_if<Pose>(&thing))
            gatherLights(standOf(*pose, call, there), call, options, depth + 1, lights);
    }
}

std::vector<ModelLight> lightsOf(const Stand& stand, const char* call, const ModelLightOptions& options) {
    draw::requireNotNegative(call, "intensity", options.intensity);
    if (options.radius) draw::requirePositive(call, "radius", *options.radius);
    if (options.shadows) draw::checkedShadows(call, *options.shadows);
    std::vector<ModelLight> lights;
    gatherLights(stand, call, options, 0, lights);
    int suns = 0;
    for (ModelLight& light : lights)
        if (!light.pos && ++suns > 2) light.shadows.reset();
    return lights;
}

ModelCamera cameraOf(const Stand& stand, const ModelData::Camera& from) {
    const draw::Affine3 place = stand.placeOf(from.node);
    const double size = stand.size();
    ModelCamera camera;
    camera.name = stand.nameOf(from.node);
    camera.position = place.offset;
    camera.target = place.offset + unitOr(-Stand::axisOf(place, 2), {0, 0, -1});
    camera.up = unitOr(Stand::axisOf(place, 1), {0, 1, 0});
    camera.near = size * from.nearPlane;
    camera.far = size * (from.farPlane ? *from.farPlane : 1e6 * std::max(from.nearPlane, 0.1F));
    if (from.orthoHeight > 0)
        camera.orthoHeight = size * from.orthoHeight;
    else
        camera.fov = from.fov;
    return camera;
}

std::vector<ModelCamera> camerasOf(const Stand& stand) {
    std::vector<ModelCamera> cameras;
    for (const ModelData::Camera& camera : stand.model.drawable->cameras) cameras.push_back(cameraOf(stand, camera));
    return cameras;
}

template <class Subject>
void addModelLamps(Draw::Impl& draw, const Subject& subject, const Vec3& at, double scale,
                   const ModelLightOptions& options) {
    constexpr const char* call = "draw:modelLights";
    draw::Recorder& recorder = draw.frameRecorder(call);
    const Stand stand = standOf(subject, call, api::matrixOfCall(recorder, call, at, scale));
    for (const ModelLight& light : lightsOf(stand, call, options)) {
        if (!light.pos) continue;
        draw::requireUsable(call, "a lamp's position", *light.pos);
        draw::requireUsable(call, "a lamp's colour", light.color);
        draw::requireUsable(call, "a lamp's radius", light.radius);
        const auto cone = light.angle ? std::optional(draw::Cone{*light.dir, *light.angle}) : std::nullopt;
        recorder.scene.addLamp(call, *light.pos, cone, light.radius, light.color,
                               {light.shadows, light.softness, true});
    }
}

template <class Subject>
Camera lookThrough(Draw::Impl& draw, const Subject& subject, std::string_view name, const Vec3& at, double scale) {
    constexpr const char* call = "draw:setModelCamera";
    draw::Recorder& recorder = draw.frameRecorder(call);
    const Stand stand = standOf(subject, call, api::matrixOfCall(recorder, call, at, scale));
    if (stand.size() == 0) fail("{}: the model is scaled to nothing; pass a scale other than 0", call);
    std::vector<std::string> others;
    for (const ModelData::Camera& camera : stand.model.drawable->cameras) {
        if (name.empty() || name == stand.nameOf(camera.node)) {
            const ModelCamera found = cameraOf(stand, camera);
            recorder.scene.setCamera(found);
            return static_cast<const Camera&>(found);
        }
        if (others.size() < 20) others.push_back(stand.nameOf(camera.node));
    }
    if (others.empty()) fail("{}: '{}' has no camera; export it as glTF, with its cameras", call, stand.model.path);
    fail(R"({}: '{}' has no camera called "{}"; use "{}")", call, stand.model.path, name, fmt::join(others, R"(", ")"));
}

}  // namespace

std::vector<ModelLight> Model::lights(const ModelLightOptions& options) const {
    return lightsOf(standOf(*this, "model:lights"), "model:lights", options);
}

std::vector<ModelLight> Pose::lights(const ModelLightOptions& options) const {
    return lightsOf(standOf(*this, "pose:lights"), "pose:lights", options);
}

std::vector<ModelCamera> Model::cameras() const { return camerasOf(standOf(*this, "model:cameras")); }
std::vector<ModelCamera> Pose::cameras() const { return camerasOf(standOf(*this, "pose:cameras")); }

void Draw::modelLights(const Model& model, double x, double y, double z, double scale,
                       const ModelLightOptions& options) {
    addModelLamps(*impl_, model, {x, y, z}, scale, options);
}

void Draw::modelLights(const Pose& pose, double x, double y, double z, double scale, const ModelLightOptions& options) {
    addModelLamps(*impl_, pose, {x, y, z}, scale, options);
}

Camera Draw::setModelCamera(const Model& model, std::string_view name, double x, double y, double z, double scale) {
    return lookThrough(*impl_, model, name, {x, y, z}, scale);
}

Camera Draw::setModelCamera(const Pose& pose, std::string_view name, double x, double y, double z, double scale) {
    return lookThrough(*impl_, pose, name, {x, y, z}, scale);
}

}  // namespace corsac
