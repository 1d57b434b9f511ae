#include "formats/gltf/meshopt.hpp"

#include "formats/gltf/values.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace corsac::formats::gltf {
namespace {

// The library only asserts what its functions need of a stride and a count.
struct Codec {
    std::string_view mode;
    bool (*takes)(std::size_t count, std::size_t stride);
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
};

struct StreamFilter {
    std::string_view name;
    bool (*takes)(std::size_t stride);
    void (*apply)(void*, std::size_t, std::size_t);
};

constexpr bool isIndexSize(std::size_t stride) { return stride == 2 || stride == 4; }

const std::array<Codec, 3> codecs{{
    {"ATTRIBUTES", [](std::size_t, std::size_t stride) { return stride > 0 && stride % 4 == 0 && stride <= 256; },
     meshopt_decodeVertexBuffer},
    {"TRIANGLES", [](std::size_t count, std::size_t stride) { return isIndexSize(stride) && count % 3 == 0; },
     meshopt_decodeIndexBuffer},
    {"INDICES", [](std::size_t, std::size_t stride) { return isIndexSize(stride); }, meshopt_decodeIndexSequence},
}};

const std::array<StreamFilter, 3> streamFilters{{
    {"OCTAHEDRAL", [](std::size_t stride) { return stride == 4 || stride == 8; }, meshopt_decodeFilterOct},
    {"QUATERNION", [](std::size_t stride) { return stride == 8; }, meshopt_decodeFilterQuat},
    {"EXPONENTIAL", [](std::size_t stride) { return stride % 4 == 0; }, meshopt_decodeFilterExp},
}};

// At their best the codecs spend 2 bits on 16 bytes.
constexpr std::size_t bestRatio = 64;

}  // namespace

std::string decodeMeshopt(Document& document, int view) {
    const Value& from = extension(document.file.bufferViews[view].extensions, meshoptExtension);
    const std::string name = fmt::format("the meshopt data of buffer view {}", view);
    const auto size = [&](const char* key, int absent = -1) {
        const int number = from.Has(key) ? integer(from.Get(key), -1) : absent;
        if (number < 0) document.refuse("{} has no usable {}", name, key);
        return static_cast<std::size_t>(number);
    };
    const std::size_t count = size("count"), stride = size("byteStride");
    const std::string_view bytes =
        document.bufferPart(integer(member(from, "buffer"), -1), size("byteOffset", 0), size("byteLength"), name);

    const auto& mode = member(from, "mode").Get<std::string>();
    const auto* codec = std::ranges::find(codecs, mode, &Codec::mode);
    if (codec == codecs.end()) document.refuse("{} has the unknown mode '{:.40}'", name, mode);
    if (!codec->takes(count, stride))
        document.refuse("{} has {} elements of {} bytes, which the mode {} cannot hold", name, count, stride, mode);
    const auto& filterName = member(from, "filter").Get<std::string>();
    const auto* filter = std::ranges::find(streamFilters, filterName, &StreamFilter::name);
    const bool filters = !filterName.empty() && filterName != "NONE";
    if (filters && (filter == streamFilters.end() || !filter->takes(stride)))
        document.refuse("{} has the filter '{:.40}', which is not one for elements of {} bytes", name, filterName,
                        stride);
    if (count * stride > bestRatio * bytes.size())
        document.refuse("{} claims {} bytes, which its own {} cannot hold", name, count * stride, bytes.size());

    document.spend(count * stride / 4);
    std::string decoded(count * stride, '\0');
    if (codec->decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
                      bytes.size()) != 0)
        document.refuse("{} is damaged or cut short", name);
    if (filters) filter->apply(decoded.data(), count, stride);
    return decoded;
}

}  // namespace corsac::formats::gltf
