#include "api/gpu_texels.hpp"

#include "formats/etc.hpp"

namespace corsac::api {

namespace {

gfx::Format gpuFormatNamed(std::string_view name) {
    for (std::size_t index = 0; index < gfx::formatCount; ++index)
        if (gfx::infoOf(gfx::Format(index)).name == name) return gfx::Format(index);
    return gfx::Format::None;
}

}  // namespace

GpuTexels::GpuTexels(const gfx::DeviceInfo& device, const formats::TexelFormat& given, bool srgb)
    : given(given), held(given) {
    if (formats::isEtc(given.codec)) held = formats::pixelsOfEtc(given.codec);
    if (!held.isCompressed() && !device.supportOf(gpuFormatNamed(held.name())).sampled)
        held = formats::layoutOf(held.pixels).bits[0] <= 8 ? PixelFormat::Rgba8 : PixelFormat::Rgba32f;
    if (srgb) format = held == PixelFormat::Rgba8 ? gfx::Format::Srgba8 : gpuFormatNamed(held.name() + "srgb");
    isSrgb = format != gfx::Format::None;
    if (!isSrgb) format = gpuFormatNamed(held.name());
    if (!device.supportOf(format).sampled) format = gfx::Format::None;
}

std::span<const std::byte> GpuTexels::prepare(const std::uint8_t* bytes, int width, int height,
                                              std::vector<std::uint8_t>& scratch) const {
    const std::size_t size = held.bytesOf(width, height), count = std::size_t(width) * height;
    if (held == given) return std::as_bytes(std::span(bytes, size));
    std::vector<std::uint8_t> decoded;
    PixelFormat pixels = given.pixels;
    if (given.isCompressed()) {
        pixels = formats::pixelsOfEtc(given.codec);
        decoded.resize(count * formats::layoutOf(pixels).bytes);
        formats::decodeEtc(given.codec, bytes, width, height, decoded.data());
        bytes = decoded.data();
    }
    scratch.resize(size);
    formats::convertPixels(pixels, bytes, held.pixels, scratch.data(), count);
    return std::as_bytes(std::span(scratch));
}

}  // namespace corsac::api
