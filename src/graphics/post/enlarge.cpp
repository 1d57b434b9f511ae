#include "post/enlarge.hpp"

namespace corsac::render {

bool paysToRepeatRows(const gfx::Device& device, const Target& destination, const Rect& picture, int rows) {
    return device.info().software && !destination.canvas && !destination.multisampled &&
           destination.image.data()->copiesTo && picture.height > rows && int(picture.height) % rows == 0 &&
           intersection(picture, destination.area()) == picture;
}

void drawRepeatingRows(Encoder& encoder, Passes& passes, const gfx::Texture& destination, const Rect& picture, int rows,
                       const ScreenShader& shader) {
    const int width = int(picture.width), height = int(picture.height), times = height / rows;
    const std::uint64_t rowBytes = std::uint64_t{4} * width;
    const gfx::Slice whole = encoder.stores.stream.allocate(rowBytes * height);
    const gfx::Texture widened = drawToImage(encoder, passes, {width, rows}, destination.format(), WidenedRole, shader);
    // Each copy fills every so many rows of the buffer.
    for (int first = 0; first < times; ++first)
        encoder.commands.copy(widened, widened.whole(), whole.part(first * rowBytes, (height - first) * rowBytes),
                              times * width);
    encoder.commands.copy(whole, destination, {pixelsOf(picture)});
}

}  // namespace corsac::render
