#pragma once

#include "formats/texels.hpp"
#include "gfx/device.hpp"

namespace corsac::api {

// How a device holds texels of one format. Those that it cannot sample are widened or decoded on their way there.
struct GpuTexels {
    // With `srgb`, the format is one that is decoded to linear light if there is such a one.
    GpuTexels(const gfx::DeviceInfo& device, const formats::TexelFormat& given, bool srgb = false);

    // False for ASTC and PVRTC, which desktop GPUs lack.
    explicit operator bool() const { return format != gfx::Format::None; }
    // One picture of the given format in the held one. The result is `bytes`, or else lies in `scratch`.
    std::span<const std::byte> prepare(const std::uint8_t* bytes, int width, int height,
                                       std::vector<std::uint8_t>& scratch) const;

    formats::TexelFormat given, held;
    gfx::Format format = gfx::Format::None;
    bool isSrgb = false;
};

}  // namespace corsac::api
