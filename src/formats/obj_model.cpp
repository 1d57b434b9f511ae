#include "formats/model_images.hpp"
#include "formats/obj.hpp"
#include "formats/obj_file.hpp"
#include "formats/statements.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace corsac::formats {
namespace {

constexpr std::size_t maxLibraryBytes = 64 << 20;

struct TextureMap {
    std::string file;
    std::string library;  // the path of the MTL file that names it
    int line = 0;
    std::array<float, 2> offset = {0, 0}, scale = {1, 1};
    bool clamp = false;
};

struct Mtl {
    std::optional<std::array<float, 3>> diffuse, emissive;
    std::optional<float> opacity, transparency;
    TextureMap diffuseMap, emissiveMap;
    bool hasAlphaMap = false;
};

using Library = std::map<std::string, Mtl, std::less<>>;

float fraction(const Statements& in, std::size_t word) {
    return static_cast<float>(std::clamp(in.number(word), 0.0, 1.0));
}

std::optional<std::array<float, 3>> readColor(const Statements& in) {
    if (!in.words().empty() && (in.words()[0] == "spectral" || in.words()[0] == "xyz")) return std::nullopt;
    const bool grey = in.words().size() == 1;
    return std::array{fraction(in, 0), fraction(in, grey ? 0 : 1), fraction(in, grey ? 0 : 2)};
}

// Options such as "-s 2 2 1" or "-clamp on", then a file name that may hold spaces.
TextureMap readMap(const Statements& in, const std::string& path) {
    TextureMap map{.library = path, .line = in.line()};
    const auto& words = in.words();
    std::size_t at = 0;
    while (at + 2 < words.size() && words[at].starts_with('-')) {
        const std::string_view option = words[at];
        const std::size_t first = at + 1, most = option == "-mm" ? 2 : option.size() == 2 ? 3 : 1;
        for (at += 2; at < first + most && at + 1 < words.size() && toNumber(words[at]);) ++at;
        if (option == "-clamp") map.clamp = words[first] == "on";
        if (option != "-o" && option != "-s") continue;
        auto& pair = option == "-o" ? map.offset : map.scale;
        for (std::size_t i = 0; i < 2 && first + i < at; ++i) pair[i] = static_cast<float>(in.number(first + i));
    }
    map.file = in.wordsFrom(at);
    std::erase(map.file, '"');
    return map;
}

void readMtl(std::string_view text, const std::string& path, Library& library) {
    Mtl beforeAnyName;
    Mtl* mtl = &beforeAnyName;
    for (Statements in(text, path); in.next();) {
        std::string keyword(in.keyword());
        for (char& c : keyword) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        if (keyword == "newmtl") mtl = &(library[std::string(in.wordsFrom(0))] = {});
        if (library.size() > ObjFile::maxMaterials) {
            in.refuse(fmt::format("it is over the limit of {} materials; remove some", ObjFile::maxMaterials));
        }
        if (keyword == "kd") mtl->diffuse = readColor(in);
        if (keyword == "ke") mtl->emissive = readColor(in);
        if (keyword == "d") mtl->opacity = fraction(in, in.wordsFrom(0).starts_with("-halo") ? 1 : 0);
        if (keyword == "tr") mtl->transparency = fraction(in, 0);
        if (keyword == "map_kd") mtl->diffuseMap = readMap(in, path);
        if (keyword == "map_ke") mtl->emissiveMap = readMap(in, path);
        if (keyword == "map_d") mtl->hasAlphaMap = true;
    }
}

class Loader {
public:
    explicit Loader(const ModelSource& source) : source_(source), images_(source) {}

    ModelData load(std::string_view text) && {
        const ObjFile file = readObjFile(text, source_.path, ObjDialect::Full);
        for (const std::string& names : file.libraries) addLibraries(names);
        std::vector<ObjMesh> meshes = objMeshesByMaterial(file);
        model_.nodes.emplace_back();
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (!meshes[i].indices.empty()) addPart(std::move(meshes[i]), file.materials[i]);
        }
        model_.images = std::move(images_).decode();
        return std::move(model_);
    }

private:
    // Exporters often write the path that a file had on the artist's machine, so its bare name is tried too.
    std::optional<std::string> find(const std::string& from, const std::string& name, std::string& path) const {
        const ModelSource referrer{.path = from};
        path = referrer.beside(name);
        if (auto bytes = source_.read(path)) return bytes;
        const std::string near = referrer.beside(name.substr(name.find_last_of("/\\") + 1));
        auto bytes = near == path ? std::nullopt : source_.read(near);
        if (bytes) path = near;
        return bytes;
    }

    std::string remedyFor(const std::string& from, const std::string& name, const std::string& usual) const {
        const ModelSource referrer{.path = from};
        const std::string near = source_.remedyFor(referrer.beside(name.substr(name.find_last_of("/\\") + 1)), usual);
        return source_.remedyFor(referrer.beside(name), near.substr(2));
    }

    bool addLibrary(std::string name) {
        std::erase(name, '"');
        const auto [entry, added] = libraryFound_.try_emplace(name, false);
        if (!added) return entry->second;
        std::string path;
        const std::optional<std::string> text = find(source_.path, name, path);
        // A line that names several is tried as one name first.
        if (libraryFound_.size() > 2 * ObjFile::maxLibraries ||
            (text && (libraryBytes_ += text->size()) > maxLibraryBytes)) {
            fail("{}: it is over the limit of {} MTL files, or of {} MiB in them; name each once, and remove what is "
                 "unused",
                 source_.path, ObjFile::maxLibraries, maxLibraryBytes >> 20);
        }
        if (text) readMtl(*text, path, library_);
        return entry->second = text.has_value();
    }

    // The line is one name with spaces, as Blender writes it, or several names, as the format has it.
    void addLibraries(const std::string& names) {
        if (names.empty() || libraryFound_.contains(names) || addLibrary(names)) return;
        bool all = true;
        for (std::size_t at = 0; (at = names.find_first_not_of(" \t", at)) != std::string::npos;) {
            const std::size_t end = names.find_first_of(" \t", at);
            all &= addLibrary(names.substr(at, end - at));
            at = end;
        }
        if (all) return;
        libraryMissing_ = true;
        model_.warnings.push_back(fmt::format("{}: cannot open '{}', so its materials are white{}", source_.path, names,
                                              remedyFor(source_.path, names, "put it beside the model")));
    }

    ModelData::Texture textureOf(const TextureMap& map) {
        if (map.file.empty()) return {};
        const auto [entry, added] = maps_.try_emplace(ModelSource{.path = map.library}.beside(map.file));
        if (added) {
            std::string path;
            std::optional<std::string> bytes = find(map.library, map.file, path);
            if (!bytes) {
                fail("{}: {}:{}: cannot open the texture '{}'{}", source_.path, map.library, map.line, path,
                     remedyFor(map.library, map.file, "put it there, or correct the line"));
            }
            entry->second = images_.add(std::move(*bytes), path);
        }
        return {.image = entry->second, .wrap = map.clamp ? Wrap::Clamp : Wrap::Repeat};
    }

    ModelData::Material materialOf(const Mtl& mtl) {
        ModelData::Material material{.baseTexture = textureOf(mtl.diffuseMap),
                                     .emissiveTexture = textureOf(mtl.emissiveMap)};
        // Exporters write black beside a map that replaces the colour.
        const auto factor = [](const std::optional<std::array<float, 3>>& color, const TextureMap& map, float absent) {
            if (!map.file.empty() && (!color || std::ranges::max(*color) == 0)) return std::array<float, 3>{1, 1, 1};
            return color.value_or(std::array{absent, absent, absent});
        };
        const auto [r, g, b] = factor(mtl.diffuse, mtl.diffuseMap, 1);
        material.color = {r, g, b, mtl.opacity.value_or(1 - mtl.transparency.value_or(0))};
        material.emissive = factor(mtl.emissive, mtl.emissiveMap, 0);
        if (mtl.hasAlphaMap) material.alpha = ModelData::Alpha::Mask;
        if (material.color[3] < 1) material.alpha = ModelData::Alpha::Blend;
        return material;
    }

    void addPart(ObjMesh mesh, const std::string& materialName) {
        if (!library_.contains(materialName) && !materialName.empty() && !libraryMissing_) {
            model_.warnings.push_back(fmt::format(
                "{}: no MTL file has the material '{}', so it is white; add it to one", source_.path, materialName));
        }
        const Mtl& mtl = library_[materialName];
        const TextureMap& map = mtl.diffuseMap.file.empty() ? mtl.emissiveMap : mtl.diffuseMap;
        const auto moved = [&](double value, int axis) {
            constexpr double limit = 1e30;
            return static_cast<float>(std::clamp(value * map.scale[axis] + map.offset[axis], -limit, limit));
        };
        for (std::size_t u = 6; u < mesh.vertices.size(); u += 8) {
            mesh.vertices[u] = moved(mesh.vertices[u], 0);
            mesh.vertices[u + 1] = 1 - moved(mesh.vertices[u + 1], 1);
        }
        const int index = static_cast<int>(model_.parts.size());
        model_.materials.push_back(materialOf(mtl));
        model_.primitives.push_back({.vertices = std::move(mesh.vertices),
                                     .indices = std::move(mesh.indices),
                                     .colors = std::move(mesh.colors),
                                     .material = index});
        model_.parts.push_back({.primitive = index});
    }

    const ModelSource& source_;
    ModelData model_;
    Library library_;
    std::map<std::string, bool> libraryFound_;
    std::size_t libraryBytes_ = 0;
    ModelImages images_;
    std::map<std::string, int> maps_;  // to images, by the path as written
    bool libraryMissing_ = false;
};

}  // namespace

ModelData parseObjModel(std::string_view text, const ModelSource& source) { return Loader(source).load(text); }

}  // namespace corsac::formats
