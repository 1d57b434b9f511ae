#include "passes/target.hpp"

#include "draw2d/canvas_format.hpp"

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

void Target::addSamples(Stores& stores, int count, Role role, bool areRead) {
    if (count == 1) return;
    multisampled = stores.images.get({.width = size().width,
                                      .height = size().height,
                                      .format = image.format(),
                                      .samples = count,
                                      .sampled = areRead,
                                      .target = true},
                                     role);
}

void Target::addDepth(Encoder& encoder, std::span<const draw::Section> sections,
                      const std::function<bool(const draw::Section&)>& drawnHere, Role role, bool isRead) {
    bool tests = false, masks = false, read = isRead;
    for (const draw::Section& section : sections) {
        if (!drawnHere(section)) continue;
        tests |= needsDepth(encoder.frame, section);
        read |= (encoder.frame.effects[section.view].uses() & draw::useSoftness) != 0 ||
                !encoder.frame.distortions[section.view].items().empty();
        for (const draw::Batch& batch : encoder.frame.batchesOf(section)) {
            masks |= batch.state.masking != draw::Masking::Off;
            const draw::Shading* shading = encoder.frame.shadingOf(batch);
            read |= shading && shading->material && shading->material->readsScene;
            if (batch.rawCall < 0) continue;
            tests |= encoder.frame.rawCalls[batch.rawCall].state.usesDepth();
            masks |= encoder.frame.rawCalls[batch.rawCall].state.usesStencil();
        }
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

void Target::addGBuffer(Stores& stores) {
    // shaders/g_buffer.glsl says what they hold. Vulkan promises all but the first.
    constexpr std::array formats{gfx::Format::Rgba16, gfx::Format::Rgba16f, gfx::Format::Rgb10a2};
    const gfx::FormatSupport& support = stores.device->info().supportOf(formats[0]);
    // Positions are worked out from depth, for which 24 bits are too coarse.
    if (!support.target || !support.sampled || !depth || depth.format() == gfx::Format::Depth24Stencil8) return;
    for (const gfx::Format format : formats)
        gBuffer.push_back(stores.images.get(
            {.width = size().width, .height = size().height, .format = format, .target = true}, GBufferRole));
}

Target targetOf(Stores& stores, const draw::View& view, std::uint32_t viewIndex) {
    TextureStorage& first = storageOf(*view.canvas);
    Target target;
    if (view.canvas != view.depth) {
        target = {.image = first.image, .multisampled = first.multisampled, .canvas = &first, .colorKept = true};
    } else {
        // With somewhere for colours to go, such a view is drawn as any other is.
        target.image = stores.images.get(
            {.width = first.width, .height = first.height, .format = gfx::Format::R8, .target = true}, UnseenRole);
        target.addSamples(stores, first.samples, UnseenRole);
    }
    for (draw::Storage* canvas : view.otherCanvases)
        if (canvas != view.depth) target.moreCanvases.push_back(&storageOf(*canvas));
    if (view.depth) {
        target.depth = storageOf(*view.depth).depthBuffer;
        target.depthOwner = viewIndex;
    }
    return target;
}

Float4 clearValueOf(const Color& color, bool hasAlpha, bool holdsFloats) {
    const double alpha = hasAlpha ? std::clamp(color.a, 0.0, 1.0) : 1;
    const auto channel = [&](double value) {
        return float((holdsFloats ? value : std::clamp(value, 0.0, 1.0)) * alpha);
    };
    return {channel(color.r), channel(color.g), channel(color.b), float(alpha)};
}

void Passes::begin(Target& target) {
    if (open_ == &target) return;
    end();
    const gfx::Load start = target.background ? gfx::Load::Clear : gfx::Load::Discard;
    std::vector<gfx::ColorTarget> colors;
    const auto add = [&](const gfx::Texture& image, const gfx::Texture& multisampled) {
        colors.push_back({.image = {multisampled ? multisampled : image},
                          .load = target.colorKept ? gfx::Load::Keep : start,
                          .clear = target.background.value_or(Float4{}),
                          .resolve = {multisampled ? image : gfx::Texture()}});
    };
    add(target.image, target.multisampled);
    for (const TextureStorage* canvas : target.moreCanvases) add(canvas->image, canvas->multisampled);
    for (const gfx::Texture& image : target.gBuffer) colors.push_back({.image = {image}, .load = gfx::Load::Discard});
    const bool depthKept = target.depthOwner != noView || target.depthReadOnly;
    encoder_.commands.beginPass({std::move(colors),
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
    for (TextureStorage* canvas : target->moreCanvases)
        encoder_.stores.textures.canvasChanged(encoder_.commands, *canvas);
    if (stage) encoder_.enter(*stage);
}

void Passes::clearColor(const Rect& pixels, const Color& color) const {
    const gfx::PixelRect shown = pixelsOf(intersection(pixels, open_->area()));
    int index = 0;
    const auto clear = [&](const TextureStorage* canvas) {
        encoder_.commands.clearColor(shown, clearValueOf(color, canvas, canvas && holdsFloats(canvas->format)),
                                     index++);
    };
    clear(open_->canvas);
    std::ranges::for_each(open_->moreCanvases, clear);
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
