#include "formats/gltf/fixtures.hpp"

#include "formats/gltf/materials.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::formats::gltf {
namespace {

// tinygltf gives 0 for a number that is absent.
std::optional<float> above(float value, float least) { return value > least ? std::optional(value) : std::nullopt; }

ModelData::Lamp lampOf(const Document& document, const tinygltf::Light& from, const std::string& name) {
    using Kind = ModelData::Lamp::Kind;
    if (from.type != "directional" && from.type != "point" && from.type != "spot")
        document.refuse("{} has the unknown type '{:.40}'", name, from.type);
    ModelData::Lamp lamp{.kind = from.type == "spot" ? Kind::Spot : from.type == "point" ? Kind::Point : Kind::Sun};
    document.copyNumbers(from.color, lamp.color, name, "colour");
    const float brightest = std::max(std::ranges::max(lamp.color), 1.0F);
    for (float& channel : lamp.color) channel = toDisplay(channel / brightest);
    lamp.intensity = std::max(document.number(from.intensity * brightest, name, "intensity"), 0.0F);
    if (lamp.kind != Kind::Sun) lamp.range = above(document.number(from.range, name, "range"), 0);
    if (lamp.kind != Kind::Spot) return lamp;
    lamp.outerAngle = static_cast<float>(std::clamp(from.spot.outerConeAngle, 0.0, pi / 2));
    lamp.innerAngle = static_cast<float>(std::clamp<double>(from.spot.innerConeAngle, 0, lamp.outerAngle));
    return lamp;
}

ModelData::Camera cameraOf(const Document& document, const tinygltf::Camera& from, const std::string& name) {
    ModelData::Camera camera;
    const auto readPlanes = [&](const auto& lens) {
        camera.nearPlane = std::max(document.number(lens.znear, name, "near plane"), 0.0F);
        camera.farPlane = above(document.number(lens.zfar, name, "far plane"), camera.nearPlane);
    };
    if (from.type == "orthographic") {
        camera.orthoHeight = document.number(2 * std::abs(from.orthographic.ymag), name, "height");
        if (camera.orthoHeight == 0) document.refuse("{} has a height of 0", name);
        const double aspect = std::abs(from.orthographic.xmag / from.orthographic.ymag);
        camera.aspect = above(document.number(aspect, name, "aspect ratio"), 0);
        readPlanes(from.orthographic);
        return camera;
    }
    camera.fov = document.number(from.perspective.yfov, name, "field of view");
    if (camera.fov <= 0 || camera.fov >= pi) document.refuse("{} has a field of view of {} radians", name, camera.fov);
    camera.aspect = above(document.number(from.perspective.aspectRatio, name, "aspect ratio"), 0);
    readPlanes(from.perspective);
    if (camera.nearPlane == 0) document.refuse("{} has its near plane at {}", name, from.perspective.znear);
    return camera;
}

}  // namespace

void addFixtures(const Document& document, int index, int place, ModelData& model) {
    const tinygltf::Node& node = document.file.nodes[index];
    const auto add = [&](auto& list, const auto& inFile, int item, const char* kind, const auto& convert) {
        if (item == -1) return;
        document.tolerate("that is left out", [&] {
            const auto& from = document.at(inFile, item, fmt::format("node {}", index), kind);
            list.push_back(convert(document, from, fmt::format("{} {}", kind, item)));
            list.back().node = place;
        });
    };
    add(model.lamps, document.file.lights, node.light, "light", lampOf);
    add(model.cameras, document.file.cameras, node.camera, "camera", cameraOf);
}

}  // namespace corsac::formats::gltf
