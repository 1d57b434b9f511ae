#pragma once

// Textures, samplers and buffers. Copies of a handle refer to one object, which lives as long as any of them does, and
// until the GPU has finished with it.

#include <corsac/math.hpp>
#include <corsac/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

namespace corsac::gfx {

struct BufferState;
struct TextureState;

/// Channels with no suffix hold 0 to 1, `f` marks floats, and `ui` whole numbers. `Bc` formats are compressed.
enum class Format : std::uint8_t {
    None,
    R8,
    Rg8,
    Rgba8,
    Srgba8,
    Bgra8,
    R16,
    Rg16,
    Rgba16,
    R16f,
    Rg16f,
    Rgba16f,
    R32f,
    Rg32f,
    Rgba32f,
    Rg11b10f,
    Rgb10a2,
    Rgb565,
    Rgba4,
    Rgb5a1,
    R32ui,
    Depth16,
    Depth32f,
    Depth24Stencil8,
    Depth32fStencil8,
    Bc1,
    Bc1Srgb,
    Bc2,
    Bc3,
    Bc3Srgb,
    Bc4,
    Bc5,
    Bc6h,
    Bc7,
    Bc7Srgb,
    Bc2Srgb,
    Bc4Signed,
    Bc5Signed,
    Bc6hSigned,
};

using corsac::TextureKind;

struct TextureOptions {
    int width = 1, height = 1;
    Format format = Format::Rgba8;
    TextureKind kind = TextureKind::Image;
    int layers = 1;        ///< an array's layers, or a volume's depth; a cube has 6
    int levels = 1;        ///< mip levels
    int samples = 1;       ///< for each pixel; only a target may have more than 1
    bool sampled = true;   ///< shaders may read it through a sampler
    bool target = false;   ///< passes may draw into it
    bool storage = false;  ///< compute shaders may read and write it as an image
    friend bool operator==(const TextureOptions&, const TextureOptions&) = default;
};

/// Pixels from the top left.
struct PixelRect {
    int x = 0, y = 0, width = 0, height = 0;
    friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// Texels of one mip level. The layers of a volume are its slices, and those of a cube are +X, -X, +Y, -Y, +Z and -Z.
struct Region {
    PixelRect rect;
    int level = 0, layer = 0, layers = 1;
};

/// Its texels start at zero, unless its format is compressed.
class Texture {
public:
    Texture() = default;
    explicit Texture(std::shared_ptr<TextureState> data) : data_(std::move(data)) {}

    explicit operator bool() const { return data_ != nullptr; }
    friend bool operator==(const Texture&, const Texture&) = default;

    const TextureOptions& options() const;
    Format format() const { return options().format; }
    Size size() const { return {options().width, options().height}; }
    /// Every texel of a mip level.
    Region whole(int level = 0) const;

    /// For the engine's own use.
    const std::shared_ptr<TextureState>& data() const { return data_; }

private:
    std::shared_ptr<TextureState> data_;
};

/// A test passes if "the new value is ... the stored one".
enum class Compare : std::uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };

/// What lies outside 0..1. `Zero` is transparent black, and `One` is opaque white.
enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror, Zero, One };

struct Sampler {
    Filter minify = Filter::Linear, magnify = Filter::Linear;
    std::optional<Filter> mipmaps = Filter::Linear;  ///< between levels; with none, only the first is read
    /// An axis that has `Zero` and one that has `One` cannot be combined.
    Wrap wrapU = Wrap::Clamp, wrapV = Wrap::Clamp, wrapW = Wrap::Clamp;
    std::optional<Compare> compare;  ///< for a shadow sampler, and only for one
    std::uint8_t anisotropy = 1;     ///< lowered to the most that the device has
    float levelBias = 0;             ///< added to the mip level, in steps of an eighth
    friend bool operator==(const Sampler&, const Sampler&) = default;
};

enum class Memory : std::uint8_t {
    Device,    ///< only the GPU touches it
    Upload,    ///< the CPU writes it in order and never reads it, and the GPU reads it in place
    Readback,  ///< the GPU writes it and the CPU reads it
};

/// Bytes for any use: vertices, indices, uniforms, storage, indirect commands or copies. They start undefined.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::shared_ptr<BufferState> data) : data_(std::move(data)) {}

    explicit operator bool() const { return data_ != nullptr; }
    friend bool operator==(const Buffer&, const Buffer&) = default;

    /// 0 for a default-constructed buffer.
    std::uint64_t size() const;
    /// Null for `Memory::Device`. The CPU must leave alone what an unfinished submission uses.
    std::byte* mapped() const;

    /// For the engine's own use.
    const std::shared_ptr<BufferState>& data() const { return data_; }

private:
    std::shared_ptr<BufferState> data_;
};

/// A range of a buffer's bytes.
struct Slice {
    Slice() = default;
    Slice(const Buffer& whole) : buffer(whole), size(whole.size()) {}
    Slice(Buffer buffer, std::uint64_t offset, std::uint64_t size)
        : buffer(std::move(buffer)), offset(offset), size(size) {}

    explicit operator bool() const { return static_cast<bool>(buffer); }
    Slice part(std::uint64_t first, std::uint64_t bytes) const { return {buffer, offset + first, bytes}; }
    /// Its bytes, if the buffer is mapped.
    template <class T = std::byte>
    T* as() const {
        return reinterpret_cast<T*>(buffer.mapped() + offset);
    }

    Buffer buffer;
    std::uint64_t offset = 0, size = 0;
};

}  // namespace corsac::gfx
