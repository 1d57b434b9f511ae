#include "formats/model.hpp"

#include "base/fail.hpp"
#include "formats/image.hpp"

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

int addModelImage(ModelData& model, std::string_view bytes, const std::string& name, const ModelSource& source) {
    model.images.push_back(decodeImage(bytes, fmt::format("{}: {}", source.path, name), source.maxImageSide));
    std::uint64_t pixels = 0;
    for (const Pixels& image : model.images) pixels += image.rgba.size() / 4;
    if (pixels > maxImagePixels) {
        fail("{}: its textures are over the limit of {} pixels in all; scale them down", source.path, maxImagePixels);
    }
    return static_cast<int>(model.images.size()) - 1;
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
