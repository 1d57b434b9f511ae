#include "render/readback.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace corsac::render {

Readback::Readback(gfx::Device& device, gfx::Commands& commands, const gfx::Texture& image)
    : size_(image.size()), format_(image.format()),
      buffer_(device.createBuffer(std::uint64_t(gfx::infoOf(format_).bytes) * size_.width * size_.height,
                                  gfx::Memory::Readback)) {
    commands.copy(image, image.whole(), buffer_);
}

Pixels Readback::pixels() const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(buffer_.mapped());
    Pixels pixels{size_.width, size_.height, {bytes, bytes + buffer_.size()}};
    if (format_ == gfx::Format::Bgra8)
        for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) std::swap(pixels.rgba[at], pixels.rgba[at + 2]);
    return pixels;
}

FloatPixels Readback::floats() const {
    using enum gfx::Format;
    const std::size_t size = format_ == Rgba8 || format_ == Srgba8                       ? 1
                             : format_ == R16f || format_ == Rg16f || format_ == Rgba16f ? 2
                                                                                         : 4;
    const std::size_t channels = gfx::infoOf(format_).bytes / size;
    FloatPixels pixels{size_.width, size_.height, std::vector<float>(std::size_t{4} * size_.width * size_.height)};
    const std::byte* from = buffer_.mapped();
    for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
        pixels.rgba[at + 3] = 1;
        for (std::size_t channel = 0; channel < channels; ++channel, from += size) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, from, size);
            pixels.rgba[at + channel] = size == 1   ? float(bits) / 255
                                        : size == 2 ? glm::unpackHalf1x16(std::uint16_t(bits))
                                                    : std::bit_cast<float>(bits);
            if (format_ == Srgba8 && channel < 3)
                pixels.rgba[at + channel] = glm::convertSRGBToLinear(glm::vec3(pixels.rgba[at + channel])).x;
        }
    }
    return pixels;
}

Pixels toBytes(const FloatPixels& pixels) {
    Pixels bytes{pixels.width, pixels.height, std::vector<std::uint8_t>(pixels.rgba.size())};
    std::ranges::transform(pixels.rgba, bytes.rgba.begin(), [](float value) {
        return std::uint8_t(value > 0 ? std::lround(std::min(value, 1.0F) * 255) : 0);
    });
    return bytes;
}

void unmultiply(FloatPixels& pixels) {
    for (std::size_t at = 0; at < pixels.rgba.size(); at += 4)
        if (const float alpha = pixels.rgba[at + 3]; alpha > 0)
            for (std::size_t channel = 0; channel < 3; ++channel) pixels.rgba[at + channel] /= alpha;
}

void unmultiply(Pixels& pixels) {
    for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
        std::uint8_t* pixel = &pixels.rgba[at];
        const int alpha = pixel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = std::min(255, (pixel[channel] * 255 + alpha / 2) / alpha);
    }
}

}  // namespace corsac::render
