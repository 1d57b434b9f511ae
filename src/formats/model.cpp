#include "formats/model.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

namespace corsac::formats {

std::string ModelSource::beside(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    return (std::filesystem::path(path).parent_path() / name).lexically_normal().generic_string();
}

std::string ModelSource::remedyFor(const std::string& missing, const std::string& usual) const {
    const std::string found = hint ? hint(missing) : "";
    return found.empty() ? "; " + usual : found;
}

ModelData parseModel(std::string_view bytes, const ModelSource& source) {
    std::string extension = std::filesystem::path(source.path).extension().string();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (bytes.empty()) fail("{}: the file is empty; copy or export it again", source.path);
    if (bytes.starts_with("glTF") || extension == ".gltf" || extension == ".glb") return parseGltf(bytes, source);
    if (extension == ".obj") return parseObjModel(bytes, source);
    fail("{}: it is not a .gltf, .glb or .obj file; export the model as one of those", source.path);
}

}  // namespace corsac::formats
