#include "formats/model_images.hpp"
#include "formats/names.hpp"
#include "formats/obj.hpp"
#include "formats/obj_file.hpp"
#include "formats/obj_mtl.hpp"
#include "formats/tangents.hpp"

#include "base/fail.hpp"
#include "os/path.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace corsac::formats {
namespace {

constexpr std::size_t maxLibraryBytes = 64 << 20;

// Cuts `text` at the blanks after each word for which `endsName` holds.
template <class EndsName>
std::vector<std::string> namesIn(std::string_view text, const EndsName& endsName) {
    std::vector<std::string> names;
    std::size_t start = text.find_first_not_of(" \t");
    for (std::size_t at = start; at != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(" \t", at), text.size());
        const std::string_view word = text.substr(at, end - at);
        at = text.find_first_not_of(" \t", end);
        if (at != std::string_view::npos && !endsName(word)) continue;
        names.emplace_back(text.substr(start, end - start));
        start = at;
    }
    return names;
}

// What is left of a material's name without the differences that exporters and editors bring in.
std::string looseName(std::string_view name) {
    std::string loose = lowerCase(name.substr(0, name.find(" # ")));
    std::erase(loose, '"');
    std::ranges::replace(loose, ' ', '_');
    return loose;
}

// OBJ files are often wound carelessly. In one that is, the winding cannot tell which side of a face is its back.
bool windsWithNormals(const ObjMesh& mesh) {
    const auto at = [&](std::size_t corner, std::size_t offset) {
        return glm::dvec3(glm::make_vec3(&mesh.vertices[std::size_t{8} * mesh.indices[corner] + offset]));
    };
    double total = 0, against = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::dvec3 area = glm::cross(at(i + 1, 0) - at(i, 0), at(i + 2, 0) - at(i, 0));
        total += glm::length(area);
        if (glm::dot(area, at(i, 3) + at(i + 1, 3) + at(i + 2, 3)) < 0) against += glm::length(area);
    }
    return against <= total / 1000;
}

class Loader {
public:
    explicit Loader(const ModelSource& source) : source_(source), files_(source), images_(files_) {}

    ModelData load(std::string_view text) && {
        const ObjFile file = readObjFile(text, source_.path, ObjDialect::Tolerant);
        for (const std::string& warning : file.warnings) files_.warn(warning);
        for (const std::string& line : file.libraries) addLibraries(line);
        std::vector<std::array<ObjMesh, 2>> meshes = objMeshesByMaterial(file);
        const auto isUsed = [&](std::size_t i) {
            return !meshes[i][0].indices.empty() || !meshes[i][1].indices.empty();
        };
        std::vector<std::string> used;
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (isUsed(i) && !file.materials[i].empty()) used.push_back(file.materials[i]);
        }
        findMaterials(std::move(used));
        model_.nodes.push_back({.name = "node1"});
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (!isUsed(i)) continue;
            const Mtl& mtl = library_[file.materials[i]];
            ModelData::Material& material = model_.materials.emplace_back(materialOf(mtl));
            material.name = file.materials[i].empty() ? "default" : file.materials[i];
            material.doubleSided = windsWithNormals(meshes[i][0]);
            for (ObjMesh& mesh : meshes[i])
                if (!mesh.indices.empty()) addPart(std::move(mesh), mtl);
        }
        std::vector<Named> named;
        for (ModelData::Material& material : model_.materials) named.push_back({&material.name, named.size()});
        nameUniquely(named, "material");
        std::move(images_).finish(model_);
        model_.warnings = files_.takeWarnings();
        return std::move(model_);
    }

private:
    bool addLibrary(const std::string& name) {
        const auto [entry, added] = libraryFound_.try_emplace(name, false);
        if (!added) return entry->second;
        const ModelFiles::File file = files_.find(source_.path, name);
        // A name with spaces is tried whole, and then word by word.
        if (libraryFound_.size() > 2 * ObjFile::maxLibraries ||
            (file.bytes && (libraryBytes_ += file.bytes->size()) > maxLibraryBytes)) {
            fail("{}: it is over the limit of {} MTL files, or of {} MiB in them; name each once, and remove what is "
                 "unused",
                 source_.path, ObjFile::maxLibraries, maxLibraryBytes >> 20);
        }
        if (file.bytes && !readMtl(*file.bytes, file.path, library_, files_)) libraryUnreadable_ = true;
        return entry->second = file.bytes.has_value();
    }

    // The format has several names on a line, and Blender writes one name with spaces.
    void addLibraries(const std::string& line) {
        const auto endsFile = [](std::string_view word) {
            return word.ends_with('"') || lowerCase(word).ends_with(".mtl") || lowerCase(word).ends_with(".mtl'");
        };
        for (const std::string& name : namesIn(line, endsFile)) {
            if (libraryFound_.contains(name) || addLibrary(name)) continue;
            std::vector<std::string> words = namesIn(name, [](std::string_view) { return true; });
            const bool several = std::erase_if(words, [&](const std::string& word) { return addLibrary(word); }) > 0;
            if (!several) words = {name};
            for (const std::string& word : words) missing_.insert(word);
        }
    }

    // Leaves in `names` those that the library lacks under any spelling.
    void matchMaterials(std::vector<std::string>& names, const MtlLibrary& from) {
        std::map<std::string, const MtlLibrary::value_type*> loose;
        for (const auto& material : from) loose.emplace(looseName(material.first), &material);
        std::erase_if(names, [&](const std::string& name) {
            const auto exact = from.find(name);
            const auto near = loose.find(looseName(name));
            if (exact == from.end() && near == loose.end()) return false;
            const auto& [found, mtl] = exact != from.end() ? *exact : *near->second;
            if (found != name) {
                files_.warnOfModel(
                    fmt::format("no MTL file has the material '{}', so '{}' is used; correct the name", name, found));
            }
            library_.emplace(name, mtl);
            return true;
        });
    }

    // A model and its MTL file that were renamed together still have the old name inside. Gives the file's path if it
    // has any of `names`.
    std::optional<std::string> matchInNamesake(std::vector<std::string>& names) {
        const std::string path = os::text(os::pathOf(source_.path).replace_extension(".mtl"));
        const std::optional<std::string> text = source_.read(path);
        const std::size_t before = names.size();
        MtlLibrary namesake;
        if (text && text->size() <= maxLibraryBytes && readMtl(*text, path, namesake, files_))
            matchMaterials(names, namesake);
        return names.size() < before ? std::optional(path) : std::nullopt;
    }

    // Settles which of the library's materials the faces get, and says only what is true of those that get none.
    void findMaterials(std::vector<std::string> names) {
        matchMaterials(names, library_);
        const bool mayBeRenamed = !names.empty() && (libraryFound_.empty() || !missing_.empty());
        const std::optional<std::string> namesake = mayBeRenamed ? matchInNamesake(names) : std::nullopt;
        if (!missing_.empty()) {
            constexpr std::size_t mostListed = 8;
            const std::span listed = std::span(names).first(std::min(names.size(), mostListed));
            std::string outcome = namesake ? fmt::format(", so '{}' is used", *namesake) : "";
            if (!names.empty()) {
                outcome += fmt::format(", {} the faces of '{}'{} have no material", namesake ? "but" : "so",
                                       fmt::join(listed, "', '"), names.size() > mostListed ? " and others" : "");
            }
            files_.warnOfModel(fmt::format("cannot open '{}'{}; put it beside the model, or correct the mtllib line",
                                           fmt::join(missing_, "' or '"), outcome));
            return;
        }
        if (namesake) {
            files_.warnOfModel(fmt::format("it names no MTL file, so '{}' is used; add an mtllib line", *namesake));
        }
        if (libraryUnreadable_) return;
        for (const std::string& name : names) {
            // Blender's name for no material.
            if (name == "(null)" || name == "None") continue;
            files_.warnOfModel(
                fmt::format("no MTL file has the material '{}', so its faces have none; add it to one", name));
        }
    }

    ModelData::Texture textureOf(const Mtl::Map& map) {
        if (map.file.empty()) return {};
        const Wrap wrap = map.clamp ? Wrap::Clamp : Wrap::Repeat;
        return {.image = images_.addFile(map.library, map.file,
                                         fmt::format("{}: {}:{}", source_.path, map.library, map.line)),
                .wrap = wrap,
                .wrapV = wrap};
    }

    ModelData::Material materialOf(const Mtl& mtl) {
        ModelData::Material material{.baseTexture = textureOf(mtl.diffuseMap),
                                     .emissiveTexture = textureOf(mtl.emissiveMap),
                                     .normalTexture = textureOf(mtl.normalMap)};
        if (int& image = material.normalTexture.image; image != ModelData::none) image = images_.addIfNormalMap(image);
        material.normalScale = mtl.normalMap.bumpScale;
        material.metalness = mtl.metalness.value_or(0);
        // Blender writes Ns by the inverse of this.
        material.roughness = mtl.roughness.value_or(1 - std::sqrt(mtl.shininess.value_or(0) / 1000));
        // Exporters write black beside a map that replaces the colour.
        const auto factor = [](const std::optional<std::array<float, 3>>& color, const Mtl::Map& map, float absent) {
            if (!map.file.empty() && (!color || std::ranges::max(*color) == 0)) return std::array<float, 3>{1, 1, 1};
            return color.value_or(std::array{absent, absent, absent});
        };
        const auto [r, g, b] = factor(mtl.diffuse, mtl.diffuseMap, 1);
        // MeshLab and others write "Tr 1" for opaque, and nobody exports a material that cannot be seen.
        const float transparency = mtl.transparency.value_or(0);
        material.color = {r, g, b, mtl.opacity.value_or(transparency == 1 ? 1 : 1 - transparency)};
        material.emissive = factor(mtl.emissive, mtl.emissiveMap, 0);
        if (!mtl.alphaMap.file.empty()) {
            material.alpha = ModelData::Alpha::Mask;
            material.baseTexture.image = images_.addMasked(material.baseTexture.image, textureOf(mtl.alphaMap).image);
        }
        if (material.color[3] < 1) material.alpha = ModelData::Alpha::Blend;
        return material;
    }

    void addPart(ObjMesh mesh, const Mtl& mtl) {
        const Mtl::Map& map = !mtl.diffuseMap.file.empty()    ? mtl.diffuseMap
                              : !mtl.alphaMap.file.empty()    ? mtl.alphaMap
                              : !mtl.emissiveMap.file.empty() ? mtl.emissiveMap
                                                              : mtl.normalMap;
        const auto moved = [&](double value, int axis) {
            constexpr double limit = 1e30;
            return static_cast<float>(std::clamp(value * map.scale[axis] + map.offset[axis], -limit, limit));
        };
        for (std::size_t u = 6; u < mesh.vertices.size(); u += 8) {
            mesh.vertices[u] = moved(mesh.vertices[u], 0);
            mesh.vertices[u + 1] = 1 - moved(mesh.vertices[u + 1], 1);
        }
        model_.parts.push_back({.primitive = static_cast<int>(model_.primitives.size())});
        model_.primitives.push_back({.vertices = std::move(mesh.vertices),
                                     .indices = std::move(mesh.indices),
                                     .colors = std::move(mesh.colors),
                                     .material = static_cast<int>(model_.materials.size()) - 1,
                                     .oneSided = mesh.oneSided});
        const ModelData::Texture& normalMap = model_.materials.back().normalTexture;
        if (normalMap.image != ModelData::none) addTangents(model_.primitives.back(), normalMap);
    }

    const ModelSource& source_;
    ModelFiles files_;
    ModelImages images_;
    ModelData model_;
    MtlLibrary library_;
    std::map<std::string, bool> libraryFound_;
    std::set<std::string> missing_;
    std::size_t libraryBytes_ = 0;
    bool libraryUnreadable_ = false;
};

}  // namespace

ModelData parseObjModel(std::string_view text, const ModelSource& source) { return Loader(source).load(text); }

}  // namespace corsac::formats
