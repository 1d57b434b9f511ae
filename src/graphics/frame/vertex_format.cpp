#include "frame/vertex_format.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"
#include "gfx/format.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>
#include <list>
#include <mutex>

namespace corsac::draw {

namespace {

using gfx::Component;

// The numbers that a component takes, and what they are multiplied by to be stored.
struct Encoding {
    std::string_view name;
    double low, high, scale;
};

// Past this, the floats that a game passes do not hold every whole number.
constexpr double mostWhole = 1 << 24;

// In the order of gfx::Component.
constexpr std::array<Encoding, 12> encodings{{{"float", -maxMagnitude, maxMagnitude, 1},
                                              {"half", -65504, 65504, 1},
                                              {"unorm8", 0, 1, 255},
                                              {"snorm8", -1, 1, 127},
                                              {"unorm16", 0, 1, 65535},
                                              {"snorm16", -1, 1, 32767},
                                              {"uint8", 0, 255, 1},
                                              {"int8", -128, 127, 1},
                                              {"uint16", 0, 65535, 1},
                                              {"int16", -32768, 32767, 1},
                                              {"uint32", 0, mostWhole, 1},
                                              {"int32", -mostWhole, mostWhole, 1}}};

struct Standard {
    std::string_view name;
    int fewestComponents;
};

// By their locations.
constexpr std::array<Standard, firstOwnAttribute> standards{{{"position", 2}, {"normal", 3}, {"uv", 2}, {"color", 3}}};

// It is firstOwnAttribute for any other.
uint locationOf(const VertexAttribute& attribute) {
    return std::ranges::find(standards, attribute.name, &Standard::name) - standards.begin();
}

const Encoding& encodingOf(const VertexAttribute& attribute) { return encodings[std::size_t(attribute.type)]; }
bool isWhole(const VertexAttribute& attribute) { return gfx::scalarOf(attribute.type) != gfx::Scalar::Float; }

std::string glslType(gfx::Scalar scalar, int components) {
    constexpr std::array scalars{"float", "int", "uint"}, prefixes{"", "i", "u"};
    const auto index = std::size_t(scalar);
    return components == 1 ? scalars[index] : fmt::format("{}vec{}", prefixes[index], components);
}

void check(const char* call, const VertexAttribute& attribute) {
    const auto& [name, components, type] = attribute;
    if (std::size_t(type) >= encodings.size())
        fail("{}: the attribute '{}' has no such type; pass a Component", call, name);
    const uint location = locationOf(attribute);
    const int fewest = location < firstOwnAttribute ? standards[location].fewestComponents : 1;
    if (components < fewest || components > 4)
        fail("{}: the attribute '{}' has {} components; give it {} to 4", call, name, components, fewest);
    if (components == 3 && gfx::bytesOf(type) < 4)
        fail("{}: the attribute '{}' is 3 of {}, which some devices cannot read; give it 4 components", call, name,
             encodingOf(attribute).name);
    if (location < firstOwnAttribute && isWhole(attribute))
        fail("{}: the attribute '{}' has the type {}, and is read as floats; use float, half, or a unorm or snorm type",
             call, name, encodingOf(attribute).name);
}

gfx::Attribute placed(const VertexFormat& format, std::size_t index, uint location) {
    return {int(location), format.attributes[index].type, format.attributes[index].components, format.offsets[index]};
}

std::size_t indexOf(const VertexFormat& format, std::string_view name) {
    return std::ranges::find(format.attributes, name, &VertexAttribute::name) - format.attributes.begin();
}

VertexFormat layOut(const char* call, std::span<const VertexAttribute> attributes) {
    if (attributes.size() > gfx::maxAttributes)
        fail("{}: the format has {} attributes; use at most {}", call, attributes.size(), gfx::maxAttributes);
    VertexFormat format;
    for (const VertexAttribute& attribute : attributes) {
        check(call, attribute);
        if (indexOf(format, attribute.name) < format.attributes.size())
            fail("{}: the format has two attributes called '{}'; rename one", call, attribute.name);
        format.attributes.push_back(attribute);
        format.offsets.push_back(int(format.bytes));
        format.bytes += (gfx::bytesOf(attribute.type) * attribute.components + 3) / 4 * 4;
        format.numbers += attribute.components;
    }
    const std::size_t position = indexOf(format, "position");
    if (position == attributes.size()) fail("{}: the format has no attribute called 'position'; add one", call);
    // One that it lacks is given the position's bytes, which the stage ignores.
    std::vector<gfx::Attribute> inputs;
    for (uint location = 0; location < firstOwnAttribute; ++location) {
        const std::size_t index = indexOf(format, standards[location].name);
        if (index < attributes.size()) format.given |= 1U << location;
        inputs.push_back(placed(format, index < attributes.size() ? index : position, location));
    }
    format.layout = {{{int(format.bytes)}}, std::move(inputs)};
    return format;
}

template <class Vertex>
gfx::VertexLayout layoutOf(Component whole) {
    return {{{sizeof(Vertex)}},
            {{0, whole, 4, offsetof(Vertex, position)},
             {1, Component::Int16, 2, offsetof(Vertex, normal)},
             {2, whole, 2, offsetof(Vertex, uv)}}};
}

uint bitsOf(const VertexAttribute& attribute, float number) {
    if (attribute.type == Component::Float) return std::bit_cast<uint>(number);
    if (attribute.type == Component::Half) return glm::packHalf1x16(number);
    return static_cast<uint>(std::llround(number * encodingOf(attribute).scale));
}

}  // namespace

const VertexFormat& wideFormat() {
    static const VertexFormat format{.bytes = sizeof(WideVertex), .layout = layoutOf<WideVertex>(Component::Int32)};
    return format;
}

gfx::VertexLayout packedLayout() {
    static const gfx::VertexLayout layout = layoutOf<PackedVertex>(Component::Int16);
    return layout;
}

const VertexFormat& formatOf(const char* call, std::span<const VertexAttribute> attributes) {
    static std::mutex mutex;
    static std::list<VertexFormat> known;
    const std::lock_guard lock(mutex);
    for (const VertexFormat& format : known)
        if (std::ranges::equal(format.attributes, attributes)) return format;
    return known.emplace_back(layOut(call, attributes));
}

void requireAttributes(const char* call, const Program& program, const VertexFormat* format) {
    for (const gfx::Variable& input : program.attributes) {
        const std::size_t index = format ? indexOf(*format, input.name) : 0;
        if (!format || index == format->attributes.size())
            fail("{}: the material '{}' reads the attribute '{}', which this mesh lacks; make the mesh with a format "
                 "that has it, or call clearMaterial",
                 call, program.path, input.name);
        const VertexAttribute& found = format->attributes[index];
        if (gfx::scalarOf(found.type) != input.scalar || found.components != input.components)
            fail(
                "{}: the material '{}' reads the attribute '{}' as {}, and this mesh has {} of {} there; declare it as "
                "{}, or change the format",
                call, program.path, input.name, glslType(input.scalar, input.components), found.components,
                encodingOf(found).name, glslType(gfx::scalarOf(found.type), found.components));
    }
}

gfx::VertexLayout layoutFor(const Program& program, const VertexFormat& format) {
    if (program.attributes.empty()) return format.layout;
    std::vector inputs(format.layout.attributes().begin(), format.layout.attributes().end());
    for (const gfx::Variable& input : program.attributes)
        inputs.push_back(placed(format, indexOf(format, input.name), input.location));
    return {{{int(format.bytes)}}, std::move(inputs)};
}

AttributeRanges checkVertices(const char* call, const VertexFormat& format, std::span<const float> vertices) {
    AttributeRanges ranges{};
    ranges[colorAttribute][0][3] = 1;
    std::size_t start = 0;
    for (const VertexAttribute& attribute : format.attributes) {
        const Encoding& encoding = encodingOf(attribute);
        const bool whole = isWhole(attribute);
        const uint location = locationOf(attribute);
        for (int component = 0; component < attribute.components; ++component, ++start) {
            float low = INFINITY, high = -INFINITY;
            for (std::size_t at = start; at < vertices.size(); at += format.numbers) {
                const float number = vertices[at];
                if (!(number >= encoding.low && number <= encoding.high) || (whole && number != std::floor(number)))
                    fail("{}: '{}' of vertex {} (counting from 0) holds {:g}, and its type is {}; pass {}numbers from "
                         "{:.9g} to {:.9g}",
                         call, attribute.name, at / format.numbers, number, encoding.name, whole ? "whole " : "",
                         encoding.low, encoding.high);
                low = std::min(low, number), high = std::max(high, number);
            }
            if (location < firstOwnAttribute)
                ranges[location][0][component] = low, ranges[location][1][component] = high;
        }
    }
    return ranges;
}

void packVertices(const VertexFormat& format, std::span<const float> vertices, std::byte* out) {
    static_assert(std::endian::native == std::endian::little);
    for (const float* number = vertices.data(); number != vertices.data() + vertices.size(); out += format.bytes)
        for (std::size_t i = 0; i < format.attributes.size(); ++i) {
            const VertexAttribute& attribute = format.attributes[i];
            const std::size_t size = gfx::bytesOf(attribute.type);
            for (int component = 0; component < attribute.components; ++component) {
                const uint bits = bitsOf(attribute, *number++);
                std::memcpy(out + format.offsets[i] + component * size, &bits, size);
            }
        }
}

}  // namespace corsac::draw
