#pragma once

#include <corsac/gfx/program.hpp>

#include <string_view>

namespace corsac::gfx {

inline constexpr std::size_t formatCount = std::size_t(Format::Bc6hSigned) + 1;

struct FormatInfo {
    std::string_view name;
    int bytes = 0;  // of a block, as it is copied to or from a buffer; that leaves out any stencil
    int block = 1;  // the side of a block in texels
    bool depth = false, stencil = false;
    Scalar scalar = Scalar::Float;  // what a shader reads and writes
};

const FormatInfo& infoOf(Format format);
std::string_view nameOf(TextureKind kind);
std::string_view nameOf(Scalar scalar);
int bytesOf(Component type);
Scalar scalarOf(Component type);

// As in "the 64x64 rgba8 cube texture".
std::string describe(const TextureOptions& texture);

}  // namespace corsac::gfx
