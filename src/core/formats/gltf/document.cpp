#include "formats/gltf/document.hpp"

#include "formats/gltf/draco.hpp"
#include "formats/gltf/meshopt.hpp"
#include "formats/gltf/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace corsac::formats::gltf {
namespace {

constexpr std::size_t maxFileBytes = std::size_t{1} << 30;
constexpr std::size_t baseBudget = std::size_t{1} << 24, budgetPerByte = 64, maxBudget = std::size_t{1} << 29;
constexpr std::size_t budgetPerCompressedByte = 512;

constexpr std::string_view supportedExtensions[] = {meshoptExtension,
                                                    dracoExtension,
                                                    "EXT_mesh_gpu_instancing",
                                                    "EXT_texture_webp",
                                                    "KHR_lights_punctual",
                                                    "KHR_materials_emissive_strength",
                                                    "KHR_materials_pbrSpecularGlossiness",
                                                    "KHR_materials_unlit",
                                                    "KHR_mesh_quantization",
                                                    "KHR_texture_transform"};

template <class Number>
Number load(const char* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

template <class Number>
void convert(const char* bytes, std::size_t stride, std::size_t width, bool normalized, std::span<float> numbers) {
    const auto full = static_cast<float>(std::numeric_limits<Number>::max());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto number = static_cast<float>(load<Number>(bytes + i / width * stride + i % width * sizeof(Number)));
        numbers[i] = normalized && std::is_integral_v<Number> ? std::max(number / full, -1.0F) : number;
    }
}

std::size_t widthOf(const tinygltf::Accessor& accessor) {
    return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
}

// Without these a model keeps its shape. A texture in one of their formats gets a warning of its own.
constexpr std::string_view imageExtensions[] = {"EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds"};

// Of two members with one name, tinygltf sees the last.
std::string withoutResources(std::string_view json) {
    return std::string(json.substr(0, json.substr(0, json.find('\0')).rfind('}'))) + R"(,"buffers":[],"images":[]})";
}

// tinygltf's messages may hold several lines, and a whole data URI.
std::string tidy(std::string message) {
    message.resize(std::min<std::size_t>(message.find('\n'), std::min<std::size_t>(message.size(), 300)));
    message.erase(message.find_last_not_of(". ") + 1);
    if (message.starts_with("[json.exception")) message.replace(0, message.find(']') + 1, "JSON");
    return message;
}

}  // namespace

// tinygltf knows only a few media types.
std::string decodeDataUri(std::string_view uri) {
    const std::size_t start = uri.find(";base64,");
    std::vector<unsigned char> bytes;
    std::string type;
    if (start != std::string_view::npos)
        tinygltf::DecodeDataURI(&bytes, type, std::string("data:application/octet-stream").append(uri.substr(start)), 0,
                                false);
    return {bytes.begin(), bytes.end()};
}

Document::Document(std::string_view bytes, ModelFiles& files) : files(files), source(files.source) {
    if (bytes.size() > maxFileBytes) fail("{}: it is over the limit of 1 GiB; split the model", source.path);
    const bool binary = bytes.starts_with("glTF");
    const auto [json, data] = binary ? chunksOfGlb(bytes) : std::pair(bytes, std::string_view());
    parse(json);
    readBuffers(binary ? std::optional(data) : std::nullopt);
    const auto uses = [&](const char* name) { return std::ranges::count(file.extensionsUsed, name) > 0; };
    const std::size_t perByte =
        uses(dracoExtension) || uses(meshoptExtension) ? budgetPerCompressedByte : budgetPerByte;
    budget_ = baseBudget;
    for (const std::string_view buffer : buffers_) budget_ += perByte * buffer.size();
    budget_ = std::min(budget_, maxBudget);
    for (int i = 0; i < std::ssize(file.bufferViews); ++i)
        if (extension(file.bufferViews[i].extensions, meshoptExtension).IsObject())
            decompressed_.emplace(i, decodeMeshopt(*this, i));
}

void Document::parse(std::string_view json) {
    resources = survey(json, source.path);
    const bool hasResources = !resources.buffers.empty() || !resources.images.empty();
    const std::string input = hasResources ? withoutResources(json) : std::string(json);
    std::string error, warning;
    const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&file, &error, &warning, input.data(),
                                                                 static_cast<unsigned>(input.size()), "");
    // These come first, as they explain why the rest would not parse.
    if (!file.asset.version.empty() && !file.asset.version.starts_with('2')) {
        fail("{}: it is glTF {:.10}; export the model as glTF 2.0", source.path, file.asset.version);
    }
    checkExtensions();
    if (!parsed) refuse("it is damaged or cut short ({})", tidy(error.empty() ? warning : error));
    // tinygltf drops a primitive or a channel that it cannot read, and still reports success.
    for (const char* property : {"'attributes'", "'sampler'", "'path'"}) {
        if (const std::size_t at = error.find(property); at != std::string::npos) refuse("{}", tidy(error.substr(at)));
    }
}

// A compressed view also names a buffer for readers that cannot decode it, which need not exist.
void Document::readBuffers(std::optional<std::string_view> glbData) {
    std::set<int> needed, fallbacks;
    for (const tinygltf::BufferView& view : file.bufferViews) {
        const Value& compressed = extension(view.extensions, meshoptExtension);
        needed.insert(integer(member(compressed, "buffer"), view.buffer));
        if (compressed.IsObject()) fallbacks.insert(view.buffer);
    }
    for (int i = 0; i < std::ssize(resources.buffers); ++i)
        buffers_.push_back(fallbacks.contains(i) && !needed.contains(i) ? "" : readBuffer(i, glbData));
}

std::string_view Document::readBuffer(std::size_t index, std::optional<std::string_view> glbData) {
    const Resource& buffer = resources.buffers[index];
    if (buffer.uri.empty() && !glbData) refuse("buffer {} names no file", index);
    std::string_view bytes = glbData.value_or("");
    if (!buffer.uri.empty()) {
        ModelFiles::File found = buffer.uri.starts_with("data:") ? ModelFiles::File{.bytes = decodeDataUri(buffer.uri)}
                                                                 : files.find(source.path, buffer.uri);
        if (!found.bytes) fail("{}: cannot open '{}'; keep the model's files together", source.path, found.path);
        // What is past the declared length is read in vain, so it has a limit too.
        if ((bytesRead_ += found.bytes->size()) > maxFileBytes)
            fail("{}: its buffers' files are over the limit of 1 GiB in all; split the model", source.path);
        bytes = bufferFiles_.emplace_back(*found.bytes, 0, buffer.byteLength);
    }
    if (bytes.size() < buffer.byteLength) {
        refuse("it is damaged or cut short (buffer {} has {} of its {} bytes)", index, bytes.size(), buffer.byteLength);
    }
    return bytes.substr(0, buffer.byteLength);
}

// The JSON and the binary data.
std::pair<std::string_view, std::string_view> Document::chunksOfGlb(std::string_view bytes) const {
    const auto word = [&](std::size_t at) -> std::size_t {
        if (at + 4 > bytes.size()) refuse("it is cut short at {} bytes", bytes.size());
        return load<std::uint32_t>(&bytes[at]);
    };
    if (word(4) != 2) fail("{}: it is GLB version {}; export the model as glTF 2.0", source.path, word(4));
    const std::size_t length = word(8), jsonEnd = 20 + word(12);
    if (length > bytes.size()) refuse("it is cut short: it has {} of its {} bytes", bytes.size(), length);
    if (jsonEnd > length || (jsonEnd < length && jsonEnd + 8 + word(jsonEnd) > length)) {
        refuse("a chunk reaches past the end of the file");
    }
    const bool hasData = jsonEnd < length && bytes.substr(jsonEnd + 4).starts_with("BIN");
    return {bytes.substr(20, jsonEnd - 20), hasData ? bytes.substr(jsonEnd + 8, word(jsonEnd)) : ""};
}

void Document::checkExtensions() const {
    std::string missing;
    for (const std::string& name : file.extensionsRequired) {
        if (std::ranges::count(supportedExtensions, name) + std::ranges::count(imageExtensions, name) > 0) continue;
        if (name.starts_with("KHR_materials_")) {
            files.warnOfModel(fmt::format(
                "Corsac does not support {}, so the materials are drawn without it; export the model without that",
                name));
        } else {
            missing += (missing.empty() ? "" : " and ") + name;
        }
    }
    if (missing.empty()) return;
    fail("{}: it requires {}, which Corsac does not support; export the model without that", source.path, missing);
}

void Document::copyNumbers(std::span<const double> from, std::span<float> into, std::string_view user,
                           std::string_view property) const {
    if (from.empty()) return;
    if (from.size() != into.size()) {
        refuse("the {} of {} has {} numbers, not {}", property, user, from.size(), into.size());
    }
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (!(std::abs(from[i]) <= std::numeric_limits<float>::max())) {
            refuse("the {} of {} holds {}, which is too large", property, user, from[i]);
        }
        into[i] = static_cast<float>(from[i]);
    }
}

float Document::number(double from, std::string_view user, std::string_view property) const {
    float narrow = 0;
    copyNumbers({&from, 1}, {&narrow, 1}, user, property);
    return narrow;
}

void Document::spend(std::size_t numbers) {
    if (numbers > budget_) {
        fail("{}: it expands to more geometry and animation than the limit for its size; simplify or split the model",
             source.path);
    }
    budget_ -= numbers;
}

std::string_view Document::bufferPart(int index, std::size_t offset, std::size_t length, std::string_view user) const {
    const std::string_view data = at(buffers_, index, user, "buffer");
    if (offset > data.size() || length > data.size() - offset)
        refuse("{} reaches past the {} bytes of its buffer", user, data.size());
    return data.substr(offset, length);
}

std::string_view Document::bufferView(int index, std::string_view user) const {
    const tinygltf::BufferView& view = at(file.bufferViews, index, user, "buffer view");
    if (const auto found = decompressed_.find(index); found != decompressed_.end()) return found->second;
    return bufferPart(view.buffer, view.byteOffset, view.byteLength, fmt::format("buffer view {}", index));
}

std::vector<float> Document::readNumbers(const Layout& layout, std::size_t count, std::size_t width,
                                         const std::string& user) {
    decltype(&convert<float>) converter = nullptr;
    switch (layout.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: converter = convert<std::int8_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: converter = convert<std::uint8_t>; break;
    case TINYGLTF_COMPONENT_TYPE_SHORT: converter = convert<std::int16_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: converter = convert<std::uint16_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: converter = convert<std::uint32_t>; break;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: converter = convert<float>; break;
    default: refuse("{} has the unknown component type {}", user, layout.componentType);
    }
    const std::string_view bytes = bufferView(layout.view, user);
    const std::size_t size = width * tinygltf::GetComponentSizeInBytes(layout.componentType);
    const std::size_t given = file.bufferViews[layout.view].byteStride, stride = given == 0 ? size : given;
    if (stride < size) refuse("{} has elements of {} bytes, but a stride of {}", user, size, stride);
    if (layout.offset > bytes.size() || (count > 0 && (count - 1) * stride + size > bytes.size() - layout.offset)) {
        refuse("{} has {} elements, which reach past the {} bytes of its buffer view", user, count, bytes.size());
    }
    spend(count * width);
    std::vector<float> numbers(count * width);
    converter(bytes.data() + layout.offset, stride, width, layout.normalized, numbers);
    return numbers;
}

std::pair<std::vector<float>, std::vector<float>> Document::readSparse(int index) {
    const tinygltf::Accessor& accessor = file.accessors[index];
    if (!accessor.sparse.isSparse) return {};
    const int count = accessor.sparse.count;
    const auto& indices = accessor.sparse.indices;
    const auto& values = accessor.sparse.values;
    if (count < 0 || static_cast<std::size_t>(count) > accessor.count) {
        refuse("accessor {} replaces {} of its {} elements", index, count, accessor.count);
    }
    const std::string part = fmt::format("the sparse part of accessor {}", index);
    std::vector<float> places =
        readNumbers({indices.bufferView, indices.byteOffset, indices.componentType, false}, count, 1, part);
    for (const float place : places) {
        if (!(place >= 0 && place < static_cast<float>(accessor.count)))
            refuse("{} replaces element {}, but there are {}", part, place, accessor.count);
    }
    return {std::move(places),
            readNumbers({values.bufferView, values.byteOffset, accessor.componentType, accessor.normalized}, count,
                        widthOf(accessor), part)};
}

const tinygltf::Accessor& Document::checkedAccessor(int index, std::string_view user, std::size_t width,
                                                    std::size_t orWidth) const {
    const tinygltf::Accessor& accessor = at(file.accessors, index, user, "accessor");
    if (const std::size_t actual = widthOf(accessor); actual != width && actual != orWidth) {
        refuse("{} needs elements of {} numbers, but accessor {} has {}", user, width, index, actual);
    }
    if (accessor.count > maxElements) {
        refuse("accessor {} has {} elements, over the limit of {}", index, accessor.count, maxElements);
    }
    return accessor;
}

void Document::requireFinite(std::span<const float> element, std::size_t place, int index,
                             std::string_view user) const {
    for (const float number : element)
        if (!std::isfinite(number)) refuse("element {} of accessor {}, which is {}, is not finite", place, index, user);
}

Elements Document::readElements(int index, std::string_view user) {
    const tinygltf::Accessor& accessor = file.accessors[index];
    const int type = accessor.componentType;
    const std::size_t width = widthOf(accessor);
    Elements elements{accessor.count, width,
                      !accessor.normalized && (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
                                               type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
                                               type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)};
    if (accessor.bufferView == -1) {
        spend(elements.count * width);
        elements.numbers.resize(elements.count * width);
    } else {
        elements.numbers = readNumbers({accessor.bufferView, accessor.byteOffset, type, accessor.normalized},
                                       elements.count, width, fmt::format("accessor {}", index));
    }
    const auto [places, numbers] = readSparse(index);
    for (std::size_t i = 0; i < places.size(); ++i)
        std::copy_n(&numbers[i * width], width, &elements.numbers[static_cast<std::size_t>(places[i]) * width]);
    for (std::size_t i = 0; i < elements.count; ++i) requireFinite({elements[i], width}, i, index, user);
    return elements;
}

const Elements& Document::accessor(int index, std::string_view user, std::size_t width, std::size_t orWidth) {
    checkedAccessor(index, user, width, orWidth);
    if (const auto found = decoded_.find(index); found != decoded_.end()) return found->second;
    return decoded_.emplace(index, readElements(index, user)).first->second;
}

const Changes& Document::changes(int index, std::string_view user, std::size_t count) {
    const tinygltf::Accessor& accessor = checkedAccessor(index, user, 3, 3);
    if (accessor.count != count) refuse("{} has {} elements, but there are {} vertices", user, accessor.count, count);
    if (const auto found = changes_.find(index); found != changes_.end()) return found->second;
    Changes made;
    const auto add = [&](std::size_t place, const float* numbers) {
        requireFinite({numbers, 3}, place, index, user);
        if (numbers[0] != 0 || numbers[1] != 0 || numbers[2] != 0)
            made.push_back({static_cast<std::uint32_t>(place), {numbers[0], numbers[1], numbers[2]}});
    };
    if (accessor.bufferView == -1) {
        const auto [places, numbers] = readSparse(index);
        for (std::size_t i = 0; i < places.size(); ++i) add(static_cast<std::size_t>(places[i]), &numbers[3 * i]);
    } else {
        const Elements elements = readElements(index, user);
        for (std::size_t i = 0; i < count; ++i) add(i, elements[i]);
    }
    return changes_[index] = std::move(made);
}

}  // namespace corsac::formats::gltf
