#include "draw2d/canvas_format.hpp"

#include "base/fail.hpp"

namespace corsac::render {

gfx::Format formatOf(CanvasFormat format) {
    using enum gfx::Format;
    constexpr std::array formats{Rgba8, Rgba16f, Rgba32f, Rg16f, Rg32f, R16f, R32f, R32f, Srgba8};
    if (std::size_t(format) >= formats.size())
        fail("assets:canvas: there is no format {}; pass one of CanvasFormat", int(format));
    return formats[std::size_t(format)];
}

void checkCanvasFormat(const gfx::DeviceInfo& device, const CanvasOptions& options) {
    const gfx::Format format = formatOf(options.format);
    const gfx::FormatSupport& support = device.supportOf(format);
    const bool depth = options.format == CanvasFormat::Depth;
    const char* lacking = !support.target                      ? "draw into"
                          : !support.blended && !depth         ? "blend"
                          : !support.filtered                  ? "filter"
                          : !support.scaled && options.mipmaps ? "make mipmaps of"
                                                               : nullptr;
    if (lacking)
        fail("assets:canvas: {} cannot {} the format {}{}; use rgba16f, which every device has", device.name, lacking,
             gfx::infoOf(format).name, depth ? ", in which a depth canvas keeps distances" : "");
}

}  // namespace corsac::render
