#include "formats/gltf/primitive.hpp"

#include "formats/gltf/draco.hpp"
#include "formats/gltf/morphs.hpp"
#include "formats/tangents.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace corsac::formats::gltf {
namespace {

Vec3 vectorAt(const Elements& elements, std::size_t i) { return {elements[i][0], elements[i][1], elements[i][2]}; }

std::uint8_t toByte(float fraction) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(fraction, 0.0F, 1.0F) * 255));
}

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const tinygltf::Primitive& from, const std::string& name)
        : document_(document), from_(from), name_(name) {}

    std::optional<ModelData::Primitive> read(Materials& materials) && {
        if (from_.mode < TINYGLTF_MODE_POINTS || from_.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            document_.refuse("{} has the unknown mode {}", name_, from_.mode);
        }
        if (from_.mode < TINYGLTF_MODE_TRIANGLES) {
            document_.files.warnOfModel(
                "it has points or lines, which are not drawn; turn them into faces, or export it without them");
            return std::nullopt;
        }
        if (from_.extensions.contains(dracoExtension)) draco_ = decodeDraco(document_, from_, name_);
        positions_ = attribute("POSITION", 3);
        if (positions_ == nullptr) return std::nullopt;
        const std::vector<std::uint32_t> corners = triangleCorners();
        if (corners.empty()) return std::nullopt;

        const Materials::Entry& material = materials.get(from_.material, name_);
        out_.material = material.index;
        out_.oneSided = !materials[material].doubleSided;
        sources_ = material.uvs;
        const ModelData::Texture& normalMap = materials[material].normalTexture;
        const bool needsTangents = normalMap.image != ModelData::none;
        findAttributes(needsTangents);

        // Primitives may share one large list of vertices, so each takes only those that it uses.
        constexpr std::uint32_t unused = ~0U;
        std::vector<std::uint32_t> places(positions_->count, unused);
        VertexOrigins origins{.count = positions_->count};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::uint32_t vertex = corners[i];
            const bool flat = normals_ == nullptr || vectorAt(*normals_, vertex) == Vec3{};
            if (flat || places[vertex] == unused) {
                places[vertex] = static_cast<std::uint32_t>(out_.vertices.size() / 8);
                addVertex(vertex, flat ? faceNormal(&corners[i - i % 3]) : vectorAt(*normals_, vertex));
                origins.vertices.push_back(vertex);
                origins.faces.push_back(flat ? static_cast<std::uint32_t>(i / 3) : VertexOrigins::smooth);
            }
            out_.indices.push_back(places[vertex]);
        }
        if (needsTangents && !copyTangents(origins.vertices)) {
            document_.spend(4 * origins.vertices.size());
            for (const std::uint32_t original : addTangents(out_, normalMap)) {
                document_.spend(20);
                origins.vertices.push_back(origins.vertices[original]);
                origins.faces.push_back(origins.faces[original]);
            }
        }
        readTargets(document_, from_, name_, origins, out_);
        return std::move(out_);
    }

private:
    struct Influences {
        const Elements *joints, *weights;
    };

    const Elements* attribute(const std::string& semantic, std::size_t width, std::size_t orWidth = 0) {
        const auto found = from_.attributes.find(semantic);
        if (found == from_.attributes.end()) return nullptr;
        const std::string user = fmt::format("the {} of {}", semantic, name_);
        const Elements& elements = draco_ && draco_->attributes.contains(semantic)
                                       ? draco_->attributes.at(semantic)
                                       : document_.accessor(found->second, user, width, orWidth);
        if (elements.width != width && elements.width != orWidth)
            document_.refuse("{} needs elements of {} numbers, but has {}", user, width, elements.width);
        if (draco_ && elements.count != draco_->vertexCount)
            document_.refuse("{} has {} elements, but its Draco data has {}", user, elements.count,
                             draco_->vertexCount);
        if (positions_ != nullptr && elements.count != positions_->count) {
            document_.refuse("{} has {} elements, but its POSITION has {}", user, elements.count, positions_->count);
        }
        return &elements;
    }

    void findAttributes(bool needsTangents) {
        document_.tolerate("its faces are flat", [&] { normals_ = attribute("NORMAL", 3); });
        document_.tolerate("it is drawn without that",
                           [&] { uvs_ = attribute(fmt::format("TEXCOORD_{}", sources_.first), 2); });
        if (sources_.second) {
            document_.tolerate("it is drawn without that",
                               [&] { secondUvs_ = attribute(fmt::format("TEXCOORD_{}", *sources_.second), 2); });
        }
        // The format says that tangents count only beside normals.
        if (needsTangents && normals_ != nullptr)
            document_.tolerate("new ones are made", [&] { tangents_ = attribute("TANGENT", 4); });
        document_.tolerate("it is drawn without that", [&] { colors_ = attribute("COLOR_0", 3, 4); });
        for (int set = 0; set < 4; ++set) {
            const Influences next{attribute(fmt::format("JOINTS_{}", set), 4),
                                  attribute(fmt::format("WEIGHTS_{}", set), 4)};
            if (next.joints == nullptr && next.weights == nullptr) break;
            if (next.joints == nullptr || next.weights == nullptr) {
                document_.refuse("{0} has only one of JOINTS_{1} and WEIGHTS_{1}", name_, set);
            }
            influences_.push_back(next);
        }
    }

    std::vector<std::uint32_t> listedVertices() {
        std::vector<std::uint32_t> listed;
        if (from_.indices == -1) {
            listed.resize(positions_->count);
            std::iota(listed.begin(), listed.end(), 0);
            return listed;
        }
        const Elements& indices = document_.accessor(from_.indices, "the indices of " + name_, 1);
        if (!indices.whole) document_.refuse("the indices of {} are not unsigned integers", name_);
        listed.reserve(indices.count);
        for (const float index : indices.numbers) {
            if (index >= static_cast<float>(positions_->count)) {
                document_.refuse("{} has the index {:.0f}, but {} vertices", name_, index, positions_->count);
            }
            listed.push_back(static_cast<std::uint32_t>(index));
        }
        return listed;
    }

    std::vector<std::uint32_t> triangleCorners() {
        if (draco_) return std::move(draco_->indices);
        std::vector<std::uint32_t> listed = listedVertices();
        const bool separate = from_.mode == TINYGLTF_MODE_TRIANGLES;
        document_.spend(listed.size() * (separate ? 1 : 3) + positions_->count / 64);
        if (separate) {
            const auto check = [&] {
                if (listed.size() % 3 != 0)
                    document_.refuse("{} has {} corners, which do not make whole triangles", name_, listed.size());
            };
            if (listed.size() < 3) check();
            document_.tolerate("the odd ones are not drawn", check);
            listed.resize(listed.size() / 3 * 3);
            return listed;
        }
        std::vector<std::uint32_t> corners;
        for (std::size_t i = 0; i + 2 < listed.size(); ++i) {
            if (from_.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
                corners.insert(corners.end(), {listed[i + 1], listed[i + 2], listed[0]});
            } else {
                corners.insert(corners.end(), {listed[i], listed[i + 1 + i % 2], listed[i + 2 - i % 2]});
            }
        }
        return corners;
    }

    Vec3 faceNormal(const std::uint32_t* corners) const {
        const Vec3 a = vectorAt(*positions_, corners[0]);
        const Vec3 u = vectorAt(*positions_, corners[1]) - a, v = vectorAt(*positions_, corners[2]) - a;
        const Vec3 normal{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        return normal == Vec3{} ? Vec3{0, 0, 1} : normal;
    }

    // Gives false, and copies none, unless the file has a usable one for every vertex.
    bool copyTangents(std::span<const std::uint32_t> vertices) {
        const auto isZero = [&](std::uint32_t vertex) { return vectorAt(*tangents_, vertex) == Vec3{}; };
        if (tangents_ == nullptr || std::ranges::any_of(vertices, isZero)) return false;
        document_.spend(4 * vertices.size());
        for (const std::uint32_t vertex : vertices) {
            Vec3 along = vectorAt(*tangents_, vertex);
            along /= std::hypot(along.x, along.y, along.z);
            out_.tangents.insert(out_.tangents.end(),
                                 {static_cast<float>(along.x), static_cast<float>(along.y), static_cast<float>(along.z),
                                  (*tangents_)[vertex][3] < 0 ? -1.0F : 1.0F});
        }
        return true;
    }

    std::array<float, 2> uvOf(const Elements* uvs, std::uint32_t vertex, const ModelData::UvTransform& m) const {
        const float u = uvs == nullptr ? 0 : (*uvs)[vertex][0], v = uvs == nullptr ? 0 : (*uvs)[vertex][1];
        const std::array uv{m[0] * u + m[2] * v + m[4], m[1] * u + m[3] * v + m[5]};
        if (!std::isfinite(uv[0] + uv[1])) document_.refuse("the texture coordinates of {} are too large", name_);
        return uv;
    }

    void addVertex(std::uint32_t vertex, Vec3 normal) {
        document_.spend(influences_.empty() ? 8 : 14);
        normal /= std::hypot(normal.x, normal.y, normal.z);
        const float* position = (*positions_)[vertex];
        const auto [u, v] = uvOf(uvs_, vertex, sources_.transform);
        out_.vertices.insert(out_.vertices.end(), {position[0], position[1], position[2], static_cast<float>(normal.x),
                                                   static_cast<float>(normal.y), static_cast<float>(normal.z), u, v});
        if (sources_.second) {
            document_.spend(2);
            for (const float number : uvOf(secondUvs_, vertex, ModelData::sameUv)) out_.secondUvs.push_back(number);
        }
        if (colors_ != nullptr) {
            const float* color = (*colors_)[vertex];
            for (int i = 0; i < 3; ++i) out_.colors.push_back(toByte(toDisplay(color[i])));
            out_.colors.push_back(colors_->width == 4 ? toByte(color[3]) : 255);
        }
        if (!influences_.empty()) addInfluences(vertex);
    }

    // Keeps the four strongest, strongest first. A joint with no weight may be any number, so it is not read.
    void addInfluences(std::uint32_t vertex) {
        std::array<std::pair<double, float>, 16> all{};
        std::size_t count = 0;
        for (const Influences& set : influences_) {
            for (int i = 0; i < 4; ++i) {
                if ((*set.weights)[vertex][i] > 0) all[count++] = {(*set.weights)[vertex][i], (*set.joints)[vertex][i]};
            }
        }
        if (count == 0) all[0].first = 1;
        std::partial_sort(all.begin(), all.begin() + 4, all.end(), std::greater());
        const double total = all[0].first + all[1].first + all[2].first + all[3].first;
        for (const auto& [weight, joint] : std::span(all).first(4)) {
            if (joint < 0 || joint > 0xffff) document_.refuse("{} uses joint {}", name_, joint);
            out_.joints.push_back(static_cast<std::uint16_t>(weight > 0 ? joint : all[0].second));
            out_.weights.push_back(static_cast<float>(weight / total));
        }
    }

    Document& document_;
    const tinygltf::Primitive& from_;
    const std::string& name_;
    const Elements *positions_ = nullptr, *normals_ = nullptr, *uvs_ = nullptr, *colors_ = nullptr;
    const Elements *secondUvs_ = nullptr, *tangents_ = nullptr;
    std::vector<Influences> influences_;
    std::optional<DracoMesh> draco_;
    UvSources sources_;
    ModelData::Primitive out_;
};

}  // namespace

std::optional<ModelData::Primitive> readPrimitive(Document& document, Materials& materials,
                                                  const tinygltf::Primitive& from, const std::string& name) {
    return PrimitiveReader(document, from, name).read(materials);
}

}  // namespace corsac::formats::gltf
