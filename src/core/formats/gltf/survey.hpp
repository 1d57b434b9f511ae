#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats::gltf {

// Where a buffer or an image is, as the file has it. tinygltf takes a plus sign in a URI for a space, and refuses the
// whole file for a fault in any image, or for the absent buffer that stands behind a compressed view.
struct Resource {
    std::string uri;
    std::uint64_t byteLength = 0;
    std::optional<int> bufferView;
};

struct Resources {
    std::vector<Resource> buffers, images;
};

// Refuses JSON that would take tinygltf too much stack or memory: it recurses once for each level, and makes up to two
// kilobytes of each "{}". It limits the size of the buffers too. Also refuses a transform
// or a colour that it would silently ignore. Faults of syntax are left to tinygltf, and give no resources. Errors
// start with `path`.
Resources survey(std::string_view json, const std::string& path);

}  // namespace corsac::formats::gltf
