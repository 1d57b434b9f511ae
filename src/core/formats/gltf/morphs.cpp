#include "formats/gltf/morphs.hpp"

#include "formats/gltf/values.hpp"
#include "formats/names.hpp"
#include "formats/weld.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace corsac::formats::gltf {
namespace {

class TargetReader {
public:
    TargetReader(Document& document, const VertexOrigins& origins, const ModelData::Primitive& primitive)
        : document_(document), origins_(origins), primitive_(primitive), uses_(origins.vertices, origins.count),
          places_(origins.vertices.size(), unchanged) {}

    ModelData::Target read(const std::map<std::string, int>& from, const std::string& name) {
        add(from, "POSITION", name, &ModelData::Offset::position);
        turnFlatFaces();
        add(from, "NORMAL", name, &ModelData::Offset::normal);
        for (const ModelData::Offset& offset : target_) places_[offset.vertex] = unchanged;
        std::ranges::sort(target_, {}, &ModelData::Offset::vertex);
        return std::exchange(target_, {});
    }

private:
    static constexpr std::uint32_t unchanged = ~0U;

    bool isFlat(std::uint32_t vertex) const { return origins_.faces[vertex] != VertexOrigins::smooth; }

    ModelData::Offset& offsetOf(std::uint32_t vertex) {
        if (places_[vertex] == unchanged) {
            document_.spend(7);
            places_[vertex] = static_cast<std::uint32_t>(target_.size());
            target_.push_back({.vertex = vertex});
        }
        return target_[places_[vertex]];
    }

    void add(const std::map<std::string, int>& from, const char* semantic, const std::string& name,
             std::array<float, 3> ModelData::Offset::*field) {
        const auto found = from.find(semantic);
        if (found == from.end()) return;
        const std::string user = fmt::format("the {} of {}", semantic, name);
        const Changes& changes = document_.changes(found->second, user, origins_.count);
        document_.spend(changes.size());
        for (const auto& [element, value] : changes) {
            for (const std::uint32_t vertex : uses_.of(element))
                if (field == &ModelData::Offset::position || !isFlat(vertex)) offsetOf(vertex).*field = value;
        }
    }

    glm::dvec3 movedPosition(std::uint32_t vertex) const {
        const glm::dvec3 rest = glm::make_vec3(&primitive_.vertices[std::size_t{8} * vertex]);
        if (places_[vertex] == unchanged) return rest;
        return rest + glm::dvec3(glm::make_vec3(target_[places_[vertex]].position.data()));
    }

    // A normal that was made from its face follows the face.
    void turnFlatFaces() {
        for (std::size_t i = 0, moved = target_.size(); i < moved; ++i) {
            if (!isFlat(target_[i].vertex)) continue;
            const auto corners =
                std::span(primitive_.indices).subspan(std::size_t{3} * origins_.faces[target_[i].vertex], 3);
            const glm::dvec3 first = movedPosition(corners[0]);
            const glm::dvec3 normal = glm::cross(movedPosition(corners[1]) - first, movedPosition(corners[2]) - first);
            const double length = glm::length(normal);
            for (const std::uint32_t vertex : corners) {
                if (length == 0 || !isFlat(vertex)) continue;
                const glm::vec3 turn =
                    glm::vec3(normal / length) - glm::make_vec3(&primitive_.vertices[std::size_t{8} * vertex + 3]);
                offsetOf(vertex).normal = {turn.x, turn.y, turn.z};
            }
        }
    }

    Document& document_;
    const VertexOrigins& origins_;
    const ModelData::Primitive& primitive_;
    Occurrences uses_;                   // of each of the file's vertices
    std::vector<std::uint32_t> places_;  // of each vertex in `target_`
    ModelData::Target target_;
};

}  // namespace

void readTargets(Document& document, const tinygltf::Primitive& from, const std::string& name,
                 const VertexOrigins& origins, ModelData::Primitive& primitive) {
    if (from.targets.empty()) return;
    document.spend(origins.count);
    TargetReader reader(document, origins, primitive);
    for (std::size_t i = 0; i < from.targets.size(); ++i)
        primitive.targets.push_back(reader.read(from.targets[i], fmt::format("morph target {} of {}", i, name)));
}

std::size_t countTargets(const Document& document, const tinygltf::Mesh& mesh, const std::string& name) {
    std::size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) count = std::max(count, primitive.targets.size());
    if (count > ModelData::maxTargets) {
        fail("{}: {} has {} morph targets, over the limit of {}; remove some, or split the mesh", document.source.path,
             name, count, ModelData::maxTargets);
    }
    return count;
}

void readWeights(Document& document, const tinygltf::Node& from, const std::string& name, std::size_t count,
                 ModelData::Node& node) {
    const tinygltf::Mesh& mesh = document.file.meshes[from.mesh];
    document.spend(16 * count);
    node.weights.resize(count);
    const bool own = !from.weights.empty();
    document.copyNumbers(own ? from.weights : mesh.weights, node.weights,
                         own ? name : fmt::format("mesh {}", from.mesh), "list of morph weights");

    // Not a part of the format, but where Blender and most others write them.
    const Value& names = member(mesh.extras, "targetNames");
    node.targetNames.resize(count);
    std::vector<Named> named;
    for (std::size_t i = 0; i < count; ++i) {
        if (i < names.ArrayLen()) node.targetNames[i] = names.Get(static_cast<int>(i)).Get<std::string>();
        document.spend(node.targetNames[i].size() / 4);
        named.push_back({&node.targetNames[i], i});
    }
    nameUniquely(named, "target");
}

}  // namespace corsac::formats::gltf
