#include "formats/obj.hpp"

#include <corsac/obj.hpp>

#include "base/triangulate.hpp"
#include "formats/obj_twins.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <unordered_map>

namespace corsac::formats {
namespace {

using Corner = ObjFile::Corner;
using Corners = std::span<const Corner>;

glm::dvec3 vector(const ObjFile::Triple& triple) { return {triple[0], triple[1], triple[2]}; }

glm::dvec3 unitOrZ(glm::dvec3 direction) {
    const double length = glm::length(direction);
    return length > 0 ? direction / length : glm::dvec3(0, 0, 1);
}

std::vector<std::uint32_t> fan(Corners corners) {
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t i = 2; i < corners.size(); ++i) triangles.insert(triangles.end(), {0, i - 1, i});
    return triangles;
}

// Works in the view along the axis nearest the normal. Dropping a coordinate rounds nothing.
std::vector<std::uint32_t> trianglesOf(const ObjFile& file, Corners corners) {
    if (corners.size() == 3) return {0, 1, 2};
    const glm::dvec3 size = glm::abs(areaVector(file, corners));
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    std::vector<Vec2> outline;
    outline.reserve(corners.size());
    for (const Corner& corner : corners) {
        const ObjFile::Triple& position = file.positions[corner.position];
        outline.push_back({position[(axis + 1) % 3], position[(axis + 2) % 3]});
    }
    return triangulate(outline);
}

struct CornerHash {
    std::size_t operator()(const Corner& corner) const {
        constexpr std::size_t prime = 1000003;
        return (static_cast<std::size_t>(corner.position) * prime + corner.uv) * prime + corner.normal;
    }
};

template <class Number>
class MeshBuilder {
public:
    explicit MeshBuilder(const ObjFile& file) : file_(file) {}

    // Corners with a `normal` are shared with other faces. `normalOf` gives the normal of each new vertex.
    template <class NormalOf>
    void addFace(Corners corners, std::span<const std::uint32_t> triangles, const NormalOf& normalOf) {
        face_.clear();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Corner& corner = corners[i];
            const auto fresh = static_cast<std::uint32_t>(mesh.vertices.size() / 8);
            face_.push_back(corner.normal == ObjFile::none ? fresh : shared_.try_emplace(corner, fresh).first->second);
            if (face_.back() == fresh) addVertex(corner, normalOf(i));
        }
        for (const std::uint32_t corner : triangles) mesh.indices.push_back(face_[corner]);
    }

    BasicObjMesh<Number> mesh;

private:
    void addVertex(const Corner& corner, glm::dvec3 normal) {
        const auto [x, y, z] = file_.positions[corner.position];
        const auto [u, v] = corner.uv == ObjFile::none ? std::array{0.0, 0.0} : file_.uvs[corner.uv];
        for (const double value : {x, y, z, normal.x, normal.y, normal.z, u, v}) {
            mesh.vertices.push_back(static_cast<Number>(value));
        }
        if (file_.colors.empty()) return;
        const auto& color = file_.colors[corner.position];
        mesh.colors.insert(mesh.colors.end(), color.begin(), color.end());
    }

    const ObjFile& file_;
    std::unordered_map<Corner, std::uint32_t, CornerHash> shared_;
    std::vector<std::uint32_t> face_;
};

// lupa's rule: each triangle in turn writes its normal to its corners. With `skipSlivers`, a triangle too thin to have
// a trustworthy normal leaves them the face's.
void flatNormals(const ObjFile& file, Corners corners, std::span<const std::uint32_t> triangles, bool skipSlivers,
                 std::vector<glm::dvec3>& normals) {
    const auto at = [&](std::size_t i) { return vector(file.positions[corners[triangles[i]].position]); };
    normals.assign(corners.size(), unitOrZ(areaVector(file, corners)));
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const glm::dvec3 ab = at(i + 1) - at(i), ac = at(i + 2) - at(i), normal = glm::cross(ab, ac);
        if (skipSlivers && glm::length(normal) <= 1e-3 * (glm::dot(ab, ab) + glm::dot(ac, ac))) continue;
        for (std::size_t k = i; k < i + 3; ++k) normals[triangles[k]] = unitOrZ(normal);
    }
}

template <class Number>
BasicObjMesh<Number> wholeMesh(std::string_view text, const std::string& name, ObjDialect dialect) {
    const ObjFile file = readObjFile(text, name, dialect);
    const bool lupa = dialect == ObjDialect::Lupa;
    MeshBuilder<Number> builder(file);
    const std::vector<bool> twins = lupa ? std::vector<bool>() : findTwins(file);
    builder.mesh.oneSided = std::find(twins.begin(), twins.end(), true) != twins.end();
    std::vector<std::uint32_t> backs;
    std::vector<glm::dvec3> flat;
    for (const ObjFile::Face& face : file.faces) {
        const Corners corners = file.cornersOf(face);
        const std::vector<std::uint32_t> triangles = lupa ? fan(corners) : trianglesOf(file, corners);
        flat.clear();
        builder.addFace(corners, triangles, [&](std::size_t i) {
            if (corners[i].normal != ObjFile::none) return vector(file.normals[corners[i].normal]);
            if (lupa && face.afterNormals) return glm::dvec3(0);
            if (flat.empty()) flatNormals(file, corners, triangles, !lupa, flat);
            return flat[i];
        });
        if (builder.mesh.oneSided && !twins[&face - file.faces.data()])
            std::copy_n(builder.mesh.indices.rbegin(), triangles.size(), std::back_inserter(backs));
    }
    builder.mesh.indices.insert(builder.mesh.indices.end(), backs.begin(), backs.end());
    return std::move(builder.mesh);
}

// The file's corners, where each that lacks a normal is given one added to `normals`: its face's, or in a smoothing
// group the area-weighted mean of the group's faces at that position. Twins would cancel, so each side has its own
// mean.
std::vector<Corner> cornersWithNormals(const ObjFile& file, const std::vector<bool>& twins,
                                       std::vector<glm::dvec3>& normals) {
    constexpr std::uint64_t otherSide = std::uint64_t{1} << 31;
    std::vector<Corner> corners = file.corners;
    std::unordered_map<std::uint64_t, int> smooth;
    for (const ObjFile::Face& face : file.faces) {
        const glm::dvec3 area = areaVector(file, file.cornersOf(face));
        int flat = ObjFile::none;
        for (Corner& corner : std::span(corners).subspan(face.first, face.count)) {
            if (corner.normal != ObjFile::none && normals[corner.normal] != glm::dvec3(0)) continue;
            std::uint64_t key = static_cast<std::uint64_t>(face.smoothingGroup) << 32 | corner.position;
            if (twins[&face - file.faces.data()] && smooth.contains(key) && glm::dot(normals[smooth[key]], area) < 0)
                key |= otherSide;
            int& slot = face.smoothingGroup == 0 ? flat : smooth.try_emplace(key, ObjFile::none).first->second;
            if (slot == ObjFile::none) {
                slot = static_cast<int>(normals.size());
                normals.emplace_back(0);
            }
            normals[slot] += area;
            corner.normal = slot;
        }
    }
    return corners;
}

}  // namespace

ObjMesh parseObjMesh(std::string_view text, const std::string& name) {
    return wholeMesh<float>(text, name, ObjDialect::Full);
}

BasicObjMesh<double> parseLupaObj(std::string_view text) {
    return wholeMesh<double>(text, "obj.parse", ObjDialect::Lupa);
}

std::vector<std::array<ObjMesh, 2>> objMeshesByMaterial(const ObjFile& file) {
    std::vector<glm::dvec3> normals;
    normals.reserve(file.normals.size());
    for (const ObjFile::Triple& normal : file.normals) normals.push_back(vector(normal));
    const std::vector<bool> twins = findTwins(file);
    const std::vector<Corner> all = cornersWithNormals(file, twins, normals);

    std::vector<MeshBuilder<float>> builders(2 * file.materials.size(), MeshBuilder<float>(file));
    for (const ObjFile::Face& face : file.faces) {
        const Corners corners(&all[face.first], face.count);
        builders[2 * face.material + (twins[&face - file.faces.data()] ? 1 : 0)].addFace(
            corners, trianglesOf(file, corners), [&](std::size_t i) { return unitOrZ(normals[corners[i].normal]); });
    }
    std::vector<std::array<ObjMesh, 2>> meshes;
    for (std::size_t i = 0; i < builders.size(); i += 2) {
        builders[i + 1].mesh.oneSided = true;
        meshes.push_back({std::move(builders[i].mesh), std::move(builders[i + 1].mesh)});
    }
    return meshes;
}

}  // namespace corsac::formats

namespace corsac::obj {

Geometry parse(std::string_view text) {
    formats::BasicObjMesh<double> mesh = formats::parseLupaObj(text);
    return {{mesh.vertices.begin(), mesh.vertices.end()}, std::move(mesh.indices)};
}

}  // namespace corsac::obj
