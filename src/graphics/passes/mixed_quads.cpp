// shaders/spans.glsl reads the tables that are made here.

#include "passes/mixed_quads.hpp"

#include "gfx/rects.hpp"
#include "passes/span_values.hpp"

#include <algorithm>

namespace corsac::render {

using std::uint32_t;

namespace {

constexpr uint32_t wordsPerSpan = 3;

class MixedDrawer {
public:
    MixedDrawer(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, uint32_t end)
        : encoder_(encoder), stream_(encoder.stores.stream), pass_(pass), batch_(batch),
          shading_(encoder.frame.shadingOf(batch)), end_(end), spans_(encoder.frame.spansOf(batch, end)),
          textures_(std::span(encoder.frame.batchTextures).first(batch.endTexture).subspan(batch.firstTexture)) {
        if (textures_.empty() && batch.own) textures_ = {&batch.own, 1};
        variant_ = {.uses = batch.uses,
                    .batchSlots = BatchSlots::countFor(textures_.size(), encoder.stores.device->info()),
                    .valueSets = valueSetCapacity(encoder, shading_, spans_)};
        const auto differs = [&](const draw::BatchSpan& span) { return span.clip != spans_[0].clip; };
        if (pass.clipsIn && std::ranges::any_of(spans_, differs)) variant_.uses |= draw::useClips;
    }

    void draw() {
        encoder_.setProgram(pass_, batch_, mixedQuadStages, variant_);
        encoder_.bindSlots(textures_);
        if (!(variant_.uses & draw::useClips) && !variant_.valueSets) {
            // The stage declares the table, and does not read it.
            encoder_.call.bindings[InstanceSet] = {{0, encoder_.stores.quads.quads()}};
            return drawRange(batch_.first, end_);
        }
        while (!spans_.empty()) {
            const std::size_t count =
                variant_.valueSets ? bindValueSets(encoder_, *shading_, spans_, variant_.valueSets) : spans_.size();
            const std::span<const draw::BatchSpan> drawn = spans_.first(count);
            spans_ = spans_.subspan(count);
            const uint32_t end = spans_.empty() ? end_ : spans_[0].first;
            bindSpans(drawn, end);
            drawRange(drawn[0].first, end);
        }
    }

private:
    // Also sets the scissor, if their clips differ.
    void bindSpans(std::span<const draw::BatchSpan> spans, uint32_t end) const {
        const uint32_t first = spans[0].first;
        uint32_t place = 1 + end - first, valueSet = 0;
        const gfx::Slice table = stream_.allocate(sizeof(uint32_t) * (place + wordsPerSpan * spans.size()));
        auto* const words = table.as<uint32_t>();
        words[0] = first;
        // In two loops, since this memory is quick only when it is written in order.
        for (std::size_t i = 0; i < spans.size(); ++i)
            std::fill(words + 1 + (spans[i].first - first),
                      words + 1 + ((i + 1 < spans.size() ? spans[i + 1].first : end) - first),
                      place + wordsPerSpan * uint32_t(i));
        gfx::PixelRect scissor;
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const std::array<uint32_t, 2> edges =
                variant_.uses & draw::useClips ? edgesOf(spans[i].clip, scissor) : std::array<uint32_t, 2>{};
            valueSet += startsValueSet(spans, i);
            words[place++] = edges[0], words[place++] = edges[1], words[place++] = valueSet;
        }
        if (variant_.uses & draw::useClips) encoder_.call.scissor = scissor;
        encoder_.call.bindings[InstanceSet] = {{0, table}};
    }

    // As vClip of shaders/varyings.glsl has them. It widens `scissor` to take the clip in.
    std::array<uint32_t, 2> edgesOf(const std::optional<Rect>& clip, gfx::PixelRect& scissor) const {
        const gfx::PixelRect pixels = scissorOf(*pass_.clipsIn, clip);
        const auto packed = [](int x, int y) { return uint32_t(x) | uint32_t(y) << 16; };
        if (pixels.width == 0 || pixels.height == 0) return {packed(1, 1), packed(1, 1)};
        scissor = enclosing(scissor, pixels);
        if (!clip) return {};
        return {packed(pixels.x, pixels.y), packed(pixels.x + pixels.width, pixels.y + pixels.height)};
    }

    void drawRange(uint32_t first, uint32_t end) const {
        encoder_.stores.quads.setRange(encoder_.call, stream_, first, end);
        encoder_.draw();
    }

    Encoder& encoder_;
    gfx::Stream& stream_;
    const BatchPass& pass_;
    const draw::Batch& batch_;
    const draw::Shading* shading_;
    uint32_t end_;
    std::span<const draw::BatchSpan> spans_;  // those still to be drawn
    std::span<draw::Storage* const> textures_;
    Variant variant_;
};

}  // namespace

void drawMixedQuads(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, uint32_t end) {
    MixedDrawer(encoder, pass, batch, end).draw();
}

}  // namespace corsac::render
