#include "formats/model.hpp"

#include "base/fail.hpp"
#include "formats/model_files.hpp"
#include "os/path.hpp"

namespace corsac::formats {

ModelData parseModel(std::string_view bytes, const ModelSource& source) {
    const std::string extension = lowerCase(os::text(os::pathOf(source.path).extension()));
    if (bytes.empty()) fail("{}: the file is empty; copy or export it again", source.path);
    if (bytes.starts_with("glTF") || bytes.starts_with('{') || extension == ".gltf" || extension == ".glb")
        return parseGltf(bytes, source);
    if (extension == ".obj") return parseObjModel(bytes, source);
    fail("{}: it is not a .gltf, .glb or .obj file; export the model as one of those", source.path);
}

}  // namespace corsac::formats
