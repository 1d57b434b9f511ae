#include "gfx/format.hpp"

#include "base/fail.hpp"

namespace corsac::gfx {

const FormatInfo& infoOf(Format format) {
    // clang-format off
    static constexpr std::array<FormatInfo, formatCount> formats{{
        {"none"},
        {"r8", 1}, {"rg8", 2}, {"rgba8", 4}, {"srgba8", 4}, {"bgra8", 4},
        {"r16", 2}, {"rg16", 4}, {"rgba16", 8},
        {"r16f", 2}, {"rg16f", 4}, {"rgba16f", 8},
        {"r32f", 4}, {"rg32f", 8}, {"rgba32f", 16},
        {"rg11b10f", 4}, {"rgb10a2", 4}, {"rgb565", 2}, {"rgba4", 2}, {"rgb5a1", 2},
        {.name = "r32ui", .bytes = 4, .scalar = Scalar::Uint},
        {"depth16", 2, 1, true}, {"depth32f", 4, 1, true},
        {"depth24stencil8", 4, 1, true, true}, {"depth32fstencil8", 4, 1, true, true},
        {"bc1", 8, 4}, {"bc1srgb", 8, 4}, {"bc2", 16, 4}, {"bc3", 16, 4}, {"bc3srgb", 16, 4},
        {"bc4", 8, 4}, {"bc5", 16, 4}, {"bc6h", 16, 4}, {"bc7", 16, 4}, {"bc7srgb", 16, 4},
        {"bc2srgb", 16, 4}, {"bc4s", 8, 4}, {"bc5s", 16, 4}, {"bc6hs", 16, 4},
    }};
    // clang-format on
    static_assert(formats.back().name == "bc6hs");
    return formats.at(std::size_t(format));
}

std::string_view nameOf(TextureKind kind) { return std::array{"2D", "array", "cube", "volume"}.at(std::size_t(kind)); }
std::string_view nameOf(Scalar scalar) { return std::array{"float", "int", "uint"}.at(std::size_t(scalar)); }
int bytesOf(Component type) { return std::array{4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4}.at(std::size_t(type)); }

Scalar scalarOf(Component type) {
    if (type < Component::Uint8) return Scalar::Float;
    return type == Component::Int8 || type == Component::Int16 || type == Component::Int32 ? Scalar::Int : Scalar::Uint;
}

std::string describe(const TextureOptions& texture) {
    return fmt::format("the {}x{} {} {} texture", texture.width, texture.height, infoOf(texture.format).name,
                       nameOf(texture.kind));
}

}  // namespace corsac::gfx
