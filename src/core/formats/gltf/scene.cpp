#include "formats/gltf/fixtures.hpp"
#include "formats/gltf/morphs.hpp"
#include "formats/gltf/primitive.hpp"
#include "formats/gltf/values.hpp"
#include "formats/names.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

namespace corsac::formats {
namespace gltf {
namespace {

constexpr std::size_t maxParts = 65536;
constexpr int none = ModelData::none;

void normalize(std::array<float, 4>& quaternion) {
    double squared = 0;
    for (const double part : quaternion) squared += part * part;
    if (squared == 0) quaternion[3] = 1;
    for (float& part : quaternion) part = squared == 0 ? part : static_cast<float>(part / std::sqrt(squared));
}

bool isMirror(const Mat4& matrix) { return glm::determinant(glm::dmat3(glm::make_mat4(matrix.m.data()))) < 0; }

// glTF allows no matrix on a node that is animated, but exporters write one and viewers take it apart.
void splitMatrix(ModelData::Node& node) {
    if (!node.matrix) return;
    const glm::dmat4 matrix(glm::make_mat4(std::exchange(node.matrix, std::nullopt)->m.data()));
    glm::dmat3 axes(matrix);
    const double sign = glm::determinant(axes) < 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
        const double scale = sign * std::min<double>(glm::length(axes[i]), std::numeric_limits<float>::max());
        node.translation[i] = static_cast<float>(matrix[3][i]);
        node.scale[i] = static_cast<float>(scale);
        if (scale != 0) axes[i] /= scale;
    }
    const glm::quat turn(glm::quat_cast(axes));
    node.rotation = {turn.x, turn.y, turn.z, turn.w};
    normalize(node.rotation);
}

class SceneReader {
public:
    explicit SceneReader(Document& document)
        : document_(document), file_(document.file), materials_(document, model_) {}

    ModelData read() && {
        orderNodes();
        const std::vector<bool> shown = shownNodes();
        for (const int index : order_) {
            if (!shown[index]) continue;
            for (const int place : addInstances(index)) addParts(index, place);
            addFixtures(document_, index, places_[index], model_);
        }
        nameNodes();
        if (model_.parts.empty()) {
            const std::vector<std::string> warnings = document_.files.takeWarnings();
            if (warnings.empty()) document_.refuse("its scene has no triangles");
            fail("{}. Its scene is left with no triangles", warnings.front());
        }
        for (std::size_t i = 0; i < file_.animations.size(); ++i) addClip(i);
        materials_.finish();
        model_.warnings = document_.files.takeWarnings();
        return std::move(model_);
    }

private:
    bool isNode(int index, std::string_view user) const {
        return document_.find(file_.nodes, index, user, "node", "that is left out") != nullptr;
    }

    // Breadth first from the roots, so parents come first, depth needs no stack, and only a cycle is left over.
    void orderNodes() {
        const std::size_t count = file_.nodes.size();
        parents_.assign(count, none);
        places_.assign(count, none);
        for (std::size_t i = 0; i < count; ++i) {
            for (const int child : file_.nodes[i].children) {
                if (!isNode(child, fmt::format("node {}", i))) continue;
                if (parents_[child] != none) document_.refuse("node {} is a child more than once", child);
                parents_[child] = static_cast<int>(i);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (parents_[i] == none) order_.push_back(static_cast<int>(i));
        }
        for (std::size_t place = 0; place < order_.size(); ++place) {
            const int index = order_[place];
            places_[index] = static_cast<int>(place);
            addNode(index);
            for (const int child : file_.nodes[index].children)
                if (child >= 0 && child < std::ssize(file_.nodes)) order_.push_back(child);
        }
        if (order_.size() == count) return;
        document_.refuse("its nodes form a cycle, at or above node {}",
                         std::ranges::find(places_, none) - places_.begin());
    }

    void addNode(int index) {
        const tinygltf::Node& from = file_.nodes[index];
        const std::string name = fmt::format("node {}", index);
        ModelData::Node node{.name = from.name, .parent = parents_[index] == none ? none : places_[parents_[index]]};
        document_.copyNumbers(from.translation, node.translation, name, "translation");
        document_.copyNumbers(from.rotation, node.rotation, name, "rotation");
        document_.copyNumbers(from.scale, node.scale, name, "scale");
        normalize(node.rotation);
        Mat4 matrix;
        document_.copyNumbers(from.matrix, matrix.m, name, "matrix");
        if (makeAffine(matrix) != Mat4{}) node.matrix = matrix;
        const bool mirrors =
            node.matrix ? isMirror(*node.matrix) : double{node.scale[0]} * node.scale[1] * node.scale[2] < 0;
        mirrored_.push_back(mirrors != (node.parent != none && mirrored_[node.parent]));
        model_.nodes.push_back(std::move(node));
    }

    void nameNodes() {
        std::vector<Named> named;
        named.reserve(order_.size());
        for (const int index : order_) named.push_back({&model_.nodes[places_[index]].name, std::size_t(index)});
        for (std::size_t i = order_.size(); i < model_.nodes.size(); ++i) named.push_back({&model_.nodes[i].name, i});
        nameUniquely(named, "node");
    }

    static Mat4& makeAffine(Mat4& matrix) {
        matrix.m[3] = matrix.m[7] = matrix.m[11] = 0;
        matrix.m[15] = 1;
        return matrix;
    }

    // Those of the default scene, or else the first, or with no scene all.
    std::vector<bool> shownNodes() const {
        const tinygltf::Scene* scene = file_.scenes.empty() ? nullptr : file_.scenes.data();
        if (file_.defaultScene != -1)
            scene = document_.find(file_.scenes, file_.defaultScene, "the file", "scene", "all its nodes are drawn");
        std::vector<bool> shown(file_.nodes.size(), scene == nullptr);
        if (scene == nullptr) return shown;
        for (const int root : scene->nodes) {
            if (isNode(root, "the scene")) shown[root] = true;
        }
        for (const int index : order_) {
            if (parents_[index] != none && shown[parents_[index]]) shown[index] = true;
        }
        return shown;
    }

    const std::vector<int>& primitivesOf(int mesh) {
        const auto [entry, added] = meshes_.try_emplace(mesh);
        if (!added) return entry->second;
        const std::string name = fmt::format("mesh {}", mesh);
        const std::size_t targets = countTargets(document_, file_.meshes[mesh], name);
        for (const tinygltf::Primitive& from : file_.meshes[mesh].primitives) {
            auto primitive = readPrimitive(document_, materials_, from, name);
            if (!primitive) continue;
            document_.spend(6 * targets);
            primitive->targets.resize(targets);
            entry->second.push_back(static_cast<int>(model_.primitives.size()));
            jointsNeeded_.push_back(primitive->joints.empty() ? 0 : std::ranges::max(primitive->joints) + 1);
            document_.spend(jointsNeeded_.back());  // the rig goes through every joint up to the last
            model_.primitives.push_back(std::move(*primitive));
        }
        return entry->second;
    }

    int skinOf(int index, const std::string& user) {
        const auto [entry, added] = skins_.try_emplace(index, model_.skins.size());
        if (!added) return entry->second;
        const tinygltf::Skin& from = document_.at(file_.skins, index, user, "skin");
        const std::string name = fmt::format("skin {}", index);
        ModelData::Skin& skin = model_.skins.emplace_back();
        for (const int joint : from.joints) skin.joints.push_back(document_.at(places_, joint, name, "node"));
        document_.spend(16 * skin.joints.size());
        skin.inverseBinds.resize(skin.joints.size());
        if (from.inverseBindMatrices == -1) return entry->second;
        const Elements& matrices = document_.accessor(from.inverseBindMatrices, "the bind matrices of " + name, 16);
        if (matrices.count < skin.joints.size()) {
            document_.refuse("{} has {} joints, but {} bind matrices", name, skin.joints.size(), matrices.count);
        }
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            std::copy_n(matrices[i], 16, skin.inverseBinds[i].m.begin());
            makeAffine(skin.inverseBinds[i]);
        }
        return entry->second;
    }

    // Gives the model's nodes that draw the mesh of the file's node: itself, or a new child for each of its instances.
    std::vector<int> addInstances(int index) {
        const tinygltf::Node& from = file_.nodes[index];
        const Value& attributes = member(extension(from.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        const std::string name = fmt::format("the instances of node {}", index);
        std::vector<int> places;
        const auto read = [&](const char* semantic, auto field, std::size_t width) {
            if (from.mesh == -1 || !attributes.Has(semantic)) return;
            const Elements& values = document_.accessor(integer(attributes.Get(semantic), -1), name, width);
            if (!places.empty() && values.count != places.size()) document_.refuse("{} differ in their counts", name);
            if (places.empty() && model_.nodes.size() - order_.size() + values.count > maxParts)
                document_.refuse("it draws more than {} instances", maxParts);
            while (places.size() < values.count) {
                places.push_back(static_cast<int>(model_.nodes.size()));
                model_.nodes.push_back({.parent = places_[index]});
            }
            for (std::size_t i = 0; i < values.count; ++i)
                std::copy_n(values[i], width, (model_.nodes[places[i]].*field).begin());
        };
        read("TRANSLATION", &ModelData::Node::translation, 3);
        read("ROTATION", &ModelData::Node::rotation, 4);
        read("SCALE", &ModelData::Node::scale, 3);
        for (const int place : places) normalize(model_.nodes[place].rotation);
        return places.empty() ? std::vector{places_[index]} : places;
    }

    void addParts(int index, int place) {
        const tinygltf::Node& node = file_.nodes[index];
        if (node.mesh == -1) return;
        const std::string name = fmt::format("node {}", index);
        if (document_.find(file_.meshes, node.mesh, name, "mesh", "it draws nothing") == nullptr) return;
        for (const int primitive : primitivesOf(node.mesh)) {
            const std::size_t needed = jointsNeeded_[primitive];
            const int skin = node.skin == -1 || needed == 0 ? none : skinOf(node.skin, name);
            if (skin != none && needed > model_.skins[skin].joints.size()) {
                document_.refuse("mesh {} uses joint {}, but skin {} has {}", node.mesh, needed - 1, node.skin,
                                 model_.skins[skin].joints.size());
            }
            if (model_.parts.size() == maxParts) document_.refuse("it draws more than {} primitives", maxParts);
            model_.parts.push_back({skin == none ? primitive : woundFor(primitive, skin), place, skin});
            ModelData::Node& placed = model_.nodes[place];
            const std::size_t targets = model_.primitives[primitive].targets.size();
            if (placed.weights.size() < targets) readWeights(document_, node, name, targets, placed);
        }
    }

    // Which side of a face is its front is judged by the matrix of a whole part, which knows nothing of its joints. So
    // the faces that a joint mirrors at rest are wound the other way, in a copy of the primitive.
    int woundFor(int primitive, int skin) {
        const auto [entry, added] = wound_.try_emplace({primitive, skin}, primitive);
        if (!added) return entry->second;
        const ModelData::Skin& joints = model_.skins[skin];
        std::vector<bool> mirrors(jointsNeeded_[primitive]);
        document_.spend(mirrors.size());
        for (std::size_t i = 0; i < mirrors.size(); ++i)
            mirrors[i] = mirrored_[joints.joints[i]] != isMirror(joints.inverseBinds[i]);
        if (std::find(mirrors.begin(), mirrors.end(), true) == mirrors.end()) return primitive;

        ModelData::Primitive copy = model_.primitives[primitive];
        document_.spend(3 * copy.vertices.size() + copy.indices.size());
        for (const ModelData::Target& target : copy.targets) document_.spend(6 + 7 * target.size());
        for (std::size_t i = 0; i < copy.indices.size(); i += 3)
            if (mirrors[copy.joints[std::size_t{4} * copy.indices[i]]])
                std::swap(copy.indices[i + 1], copy.indices[i + 2]);
        jointsNeeded_.push_back(mirrors.size());
        model_.primitives.push_back(std::move(copy));
        return entry->second = static_cast<int>(model_.primitives.size()) - 1;
    }

    void addClip(std::size_t index) {
        const tinygltf::Animation& from = file_.animations[index];
        const std::string name = fmt::format("animation {}", index);
        ModelData::Clip clip{.name = from.name.empty() ? fmt::format("clip{}", index + 1) : from.name};
        while (!clipNames_.insert(clip.name).second) clip.name += fmt::format(".{}", index + 1);

        std::map<int, int> timelines;
        for (const tinygltf::AnimationChannel& channel : from.channels) {
            const tinygltf::AnimationSampler& sampler = document_.at(from.samplers, channel.sampler, name, "sampler");
            const auto [timeline, added] = timelines.try_emplace(sampler.input, clip.timelines.size());
            if (added) clip.timelines.push_back(readTimes(sampler.input, name));
            const std::vector<float>& times = clip.timelines[timeline->second];
            clip.duration = std::max(clip.duration, times.back());

            const std::string& path = channel.target_path;
            if (path != "translation" && path != "rotation" && path != "scale" && path != "weights") continue;
            if (!isNode(channel.target_node, name)) continue;
            if (path == "weights") {
                addWeights(sampler, name, {.node = places_[channel.target_node], .timeline = timeline->second}, clip);
                continue;
            }
            ModelData::Channel converted{.node = places_[channel.target_node],
                                         .path = path == "translation" ? ModelData::Path::Translation
                                                 : path == "rotation"  ? ModelData::Path::Rotation
                                                                       : ModelData::Path::Scale,
                                         .timeline = timeline->second};
            splitMatrix(model_.nodes[converted.node]);
            readValues(sampler, times.size(), name, converted);
            clip.channels.push_back(std::move(converted));
        }
        std::ranges::stable_sort(clip.channels, {}, &ModelData::Channel::timeline);
        model_.clips.push_back(std::move(clip));
    }

    std::vector<float> readTimes(int accessor, const std::string& name) {
        const std::vector<float>& times = document_.accessor(accessor, "the times of " + name, 1).numbers;
        if (times.empty()) document_.refuse("{} has a channel with no keys", name);
        if (!std::ranges::is_sorted(times)) document_.refuse("the times of {} go backwards", name);
        document_.spend(times.size());
        return times;
    }

    ModelData::Interpolation interpolationOf(const tinygltf::AnimationSampler& sampler, const std::string& name) const {
        if (sampler.interpolation == "CUBICSPLINE") return ModelData::Interpolation::CubicSpline;
        if (sampler.interpolation == "STEP") return ModelData::Interpolation::Step;
        if (sampler.interpolation == "LINEAR") return ModelData::Interpolation::Linear;
        document_.refuse("{} has the unknown interpolation '{:.40}'", name, sampler.interpolation);
    }

    void addWeights(const tinygltf::AnimationSampler& sampler, const std::string& name,
                    ModelData::WeightChannel channel, ModelData::Clip& clip) {
        const std::size_t targets = model_.nodes[channel.node].weights.size();
        if (targets == 0) return;
        channel.interpolation = interpolationOf(sampler, name);
        const std::size_t keys = clip.timelines[channel.timeline].size();
        const Elements& values = document_.accessor(sampler.output, "the morph weights of " + name, 1);
        if (values.count != keys * targets * (channel.interpolation == ModelData::Interpolation::CubicSpline ? 3 : 1)) {
            document_.refuse("{} has a {} channel with {} times for {} morph targets, but {} weights", name,
                             sampler.interpolation, keys, targets, values.count);
        }
        document_.spend(values.count);
        channel.values = values.numbers;
        clip.weightChannels.push_back(std::move(channel));
    }

    void readValues(const tinygltf::AnimationSampler& sampler, std::size_t keys, const std::string& name,
                    ModelData::Channel& channel) {
        channel.interpolation = interpolationOf(sampler, name);
        const bool rotation = channel.path == ModelData::Path::Rotation,
                   spline = channel.interpolation == ModelData::Interpolation::CubicSpline;
        const Elements& values = document_.accessor(sampler.output, "the values of " + name, rotation ? 4 : 3);
        if (values.count != keys * (spline ? 3 : 1)) {
            document_.refuse("{} has a {} channel with {} times, but {} values", name, sampler.interpolation, keys,
                             values.count);
        }
        document_.spend(4 * values.count);
        channel.values.resize(values.count);
        for (std::size_t i = 0; i < values.count; ++i) {
            std::copy_n(values[i], values.width, channel.values[i].begin());
            if (rotation && (!spline || i % 3 == 1)) normalize(channel.values[i]);
        }
    }

    Document& document_;
    const tinygltf::Model& file_;
    ModelData model_;
    Materials materials_;
    std::vector<int> parents_, places_;  // by the file's index of a node: its parent there, and its index in the model
    std::vector<int> order_;             // the file's indices, in the model's order
    std::vector<std::size_t> jointsNeeded_;  // by primitive
    std::map<int, std::vector<int>> meshes_;
    std::vector<bool> mirrored_;  // by the model's index of a node, at rest
    std::map<int, int> skins_;
    std::map<std::pair<int, int>, int> wound_;  // by a primitive and a skin
    std::set<std::string> clipNames_;
};

}  // namespace
}  // namespace gltf

ModelData parseGltf(std::string_view bytes, const ModelSource& source) {
    ModelFiles files(source);
    gltf::Document document(bytes, files);
    return gltf::SceneReader(document).read();
}

}  // namespace corsac::formats
