#include "fuzz/targets.hpp"

#include "formats/image.hpp"
#include "formats/obj.hpp"
#include "model/state.hpp"

#include <corsac/error.hpp>

namespace corsac::fuzz {

namespace {

using formats::ModelData;

template <class Items>
bool isIn(const Items& items, int index) {
    return index >= 0 && index < std::ssize(items);
}

template <class Geometry>
void checkGeometry(const Geometry& mesh) {
    const std::size_t count = mesh.vertices.size() / 8;
    require(mesh.vertices.size() % 8 == 0 && allFinite(mesh.vertices), "vertices are whole and finite");
    require(mesh.indices.size() % 3 == 0, "triangles are whole");
    for (const std::uint32_t index : mesh.indices) require(index < count, "indices name vertices");
    require(mesh.colors.empty() || mesh.colors.size() == 4 * count, "each vertex has a colour, or none has");
}

void checkModel(const ModelData& model) {
    for (ModelData::Material material : model.materials) {
        require(allFinite(material.color) && allFinite(material.emissive), "colours are finite");
        require(allFinite(std::array{material.emissiveStrength, material.normalScale}), "factors are finite");
        for (const ModelData::Texture* map : material.textures()) {
            require(map->image == ModelData::none || isIn(model.images, map->image), "textures name images");
            require(allFinite(map->transform) && (map->uvSet == 0 || map->uvSet == 1), "textures have a place");
        }
    }
    for (const ModelData::Primitive& primitive : model.primitives) {
        checkGeometry(primitive);
        require(!primitive.indices.empty() && isIn(model.materials, primitive.material), "primitives can be drawn");
        require(primitive.weights.size() == primitive.joints.size() && allFinite(primitive.weights),
                "joints have weights");
        const std::size_t count = primitive.vertices.size() / 8;
        const auto fits = [&](const std::vector<float>& numbers, std::size_t each) {
            return allFinite(numbers) && (numbers.empty() || numbers.size() == each * count);
        };
        require(fits(primitive.tangents, 4) && fits(primitive.secondUvs, 2), "tangents and second uvs fit");
        for (const ModelData::Target& target : primitive.targets)
            for (const ModelData::Offset& offset : target)
                require(offset.vertex < count && allFinite(offset.position) && allFinite(offset.normal),
                        "morph targets move vertices");
    }
    for (const ModelData::Part& part : model.parts)
        require(model.primitives[part.primitive].targets.size() == model.nodes[part.node].weights.size(),
                "each morph target has a weight");
    for (const ModelData::Lamp& lamp : model.lamps)
        require(isIn(model.nodes, lamp.node) && allFinite(lamp.color), "lamps have a node and a colour");
    for (const ModelData::Clip& clip : model.clips)
        for (const ModelData::Channel& channel : clip.channels)
            for (const auto& value : channel.values) require(allFinite(value), "keys are finite");
}

bool isFinite(const Bounds& bounds) {
    const auto [low, high] = bounds;
    return std::isfinite(low.x + low.y + low.z + high.x + high.y + high.z);
}

void animate(const Model& model) {
    require(isFinite(model.bounds()), "a model's bounds are finite");
    Pose pose = model.pose();
    for (const AnimationClip& clip : model.clips().first(std::min<std::size_t>(model.clips().size(), 6))) {
        pose.play(clip.name, {.loop = clip.name.size() % 2 == 0, .fade = clip.duration});
        for (int step = 0; step < 3; ++step) {
            pose.update(0.23 * clip.duration);
            require(isFinite(pose.bounds()), "a pose's bounds are finite");
            require(std::isfinite(pose.rotation(model.nodes().back()).angle), "a node's rotation is finite");
            const std::optional<ModelHit> hit = pose.raycast({0.2, 0.2, 9}, {0, 0, -1});
            require(!hit || std::isfinite(hit->distance), "a ray's distance is finite");
        }
    }
}

// Any PNG file that it names is there, and so is `second` under any name with that extension.
void loadModel(std::string_view first, const char* path, std::string_view second, const char* extension) {
    static const std::string png = formats::encodePng(1, 1, std::array<std::uint8_t, 4>{1, 2, 3, 4});
    const auto read = [&](const std::string& name) -> std::optional<std::string> {
        if (name.ends_with(extension)) return std::string(second);
        return name.ends_with(".png") ? std::optional(png) : std::nullopt;
    };
    const ModelData data = formats::parseModel(first, {path, read, 64});
    checkModel(data);
    // Making the meshes would refuse such a vertex.
    for (const ModelData::Primitive& primitive : data.primitives)
        for (const float number : primitive.vertices)
            if (std::abs(number) > 1e18F) return;
    animate(Model(std::make_shared<model::ModelState>(data, path)));
}

std::pair<std::string_view, std::string_view> splitAtZero(std::string_view bytes) {
    const std::size_t zero = bytes.find('\0');
    return {bytes.substr(0, zero), zero == std::string_view::npos ? "" : bytes.substr(zero + 1)};
}

}  // namespace

void gltf(std::string_view bytes) {
    const auto [json, buffer] = splitAtZero(bytes);
    loadModel(bytes.starts_with("glTF") ? bytes : json, "art/input.gltf", buffer, ".bin");
}

void obj(std::string_view bytes) {
    const auto [text, library] = splitAtZero(bytes);
    try {
        checkGeometry(formats::parseLupaObj(text));
    } catch (const Error&) {
        // lupa's dialect skips some lines, so it may refuse what the other reads.
    }
    checkGeometry(formats::parseObjMesh(text, "input"));
    loadModel(text, "art/input.obj", library, ".mtl");
}

}  // namespace corsac::fuzz
