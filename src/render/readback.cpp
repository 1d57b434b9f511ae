#include "render/readback.hpp"

#include <algorithm>

namespace corsac::render {

Readback::Readback(gfx::Device& device, gfx::Commands& commands, const gfx::Texture& image)
    : size_(image.size()), format_(image.format()),
      buffer_(device.createBuffer(std::uint64_t{4} * size_.width * size_.height, gfx::Memory::Readback)) {
    commands.copy(image, image.whole(), buffer_);
}

Pixels Readback::pixels() const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(buffer_.mapped());
    Pixels pixels{size_.width, size_.height, {bytes, bytes + buffer_.size()}};
    if (format_ == gfx::Format::Bgra8)
        for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) std::swap(pixels.rgba[at], pixels.rgba[at + 2]);
    return pixels;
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
