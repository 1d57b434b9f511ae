#include "render/target.hpp"

#include <algorithm>

namespace corsac::render {

namespace {

// Quads in the 2D view all lie at one depth, so they need no buffer for it.
bool needsDepth(const draw::Frame& frame, const draw::Section& section) {
    const auto batches = frame.batchesOf(section);
    if (!section.overlay && !frame.effects[section.view].items().empty()) return true;
    if (section.overlay || batches.empty()) return false;
    return frame.views[section.view].setup.lens != draw::Lens::Flat ||
           !std::ranges::all_of(batches, &draw::Batch::isQuads);
}

}  // namespace

void Target::addSamples(Stores& stores, int count, Role role) {
    if (count == 1) return;
    multisampled = stores.images.get({.width = size().width,
                                      .height = size().height,
                                      .format = image.format(),
                                      .samples = count,
                                      .sampled = false,
                                      .target = true},
                                     role);
}

void Target::addDepth(Encoder& encoder, std::span<const draw::Section> sections,
                      const std::function<bool(const draw::Section&)>& drawnHere, Role role) {
    bool tests = false, masks = false, read = false;
    for (const draw::Section& section : sections) {
        if (!drawnHere(section)) continue;
        tests |= needsDepth(encoder.frame, section);
        read |= (encoder.frame.effects[section.view].uses() & draw::useSoftness) != 0 ||
                !encoder.frame.distortions[section.view].items().empty();
        for (const draw::Batch& batch : encoder.frame.batchesOf(section))
            masks |= batch.state.masking == draw::Masking::Restart;
    }
    if (!tests && !masks) return;
    const gfx::Format format = masks ? encoder.stores.device->info().depthStencilFormat() : gfx::Format::Depth32f;
    depth = encoder.stores.images.get({.width = size().width,
                                       .height = size().height,
                                       .format = format,
                                       .samples = samples(),
                                       .sampled = read,
                                       .target = true},
                                      role);
}

Float4 clearValueOf(const Color& color, bool hasAlpha) {
    const double alpha = hasAlpha ? std::clamp(color.a, 0.0, 1.0) : 1;
    const auto channel = [&](double value) { return float(std::clamp(value, 0.0, 1.0) * alpha); };
    return {channel(color.r), channel(color.g), channel(color.b), float(alpha)};
}

void Passes::begin(Target& target) {
    if (open_ == &target) return;
    end();
    const gfx::Load start = target.background ? gfx::Load::Clear : gfx::Load::Discard;
    gfx::ColorTarget color{
        {target.image}, target.colorKept ? gfx::Load::Keep : start, target.background.value_or(Float4{})};
    if (target.multisampled) color.resolve = std::exchange(color.image, {target.multisampled});
    const bool depthKept = target.depthOwner != noView || target.depthReadOnly;
    encoder_.commands.beginPass({{color},
                                 {.image = {target.depth},
                                  .load = depthKept ? gfx::Load::Keep : gfx::Load::Clear,
                                  .readOnly = target.depthReadOnly}});
    target.colorKept = true;
    open_ = &target;
}

void Passes::end() {
    const Target* target = std::exchange(open_, nullptr);
    if (!target) return;
    const std::optional<Stage> stage =
        target->multisampled ? std::optional(encoder_.enter(Stage::Resolve)) : std::nullopt;
    encoder_.commands.endPass();
    if (target->canvas) encoder_.stores.textures.canvasChanged(encoder_.commands, *target->canvas);
    if (stage) encoder_.enter(*stage);
}

void Passes::clearColor(const Rect& pixels, const Float4& color) const {
    encoder_.commands.clearColor(pixelsOf(intersection(pixels, open_->area())), color);
}

void Passes::clearDepth(const Rect& pixels, std::optional<float> depth, std::optional<std::uint8_t> stencil) const {
    encoder_.commands.clearDepth(pixelsOf(intersection(pixels, open_->area())), depth, stencil);
}

void Passes::drawBars(const draw::Layout& layout) const {
    const Rect &outer = layout.viewport, &inner = layout.picture;
    const double right = inner.x + inner.width, bottom = inner.y + inner.height;
    for (const Rect& bar : {Rect{outer.x, outer.y, inner.x - outer.x, outer.height},
                            Rect{right, outer.y, outer.x + outer.width - right, outer.height},
                            Rect{inner.x, outer.y, inner.width, inner.y - outer.y},
                            Rect{inner.x, bottom, inner.width, outer.y + outer.height - bottom}})
        clearColor(bar, {0, 0, 0, 1});
}

}  // namespace corsac::render
