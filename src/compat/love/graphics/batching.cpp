// How the painter makes calls and batches of its state.

#include "love/graphics/painter.hpp"

#include "base/fail.hpp"
#include "gfx/commands.hpp"
#include "love/graphics/shader_drawing.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

// After this many, quads are clipped one by one. That costs GPU time for pixels outside the scissor, and saves calls.
constexpr int manyScissorChanges = 32;
constexpr std::size_t maxRepeats = 4096;

const char* textureTypeName(gfx::TextureKind kind) {
    return std::array{"2d", "array", "cube", "volume"}.at(std::size_t(kind));
}

std::uint32_t tintedColor(std::uint32_t color, const gfx::Float4& tint) {
    const auto byte = [&](int channel) {
        return std::uint32_t(int(float(color >> 8 * channel & 255) * tint[channel])) << 8 * channel;
    };
    return byte(0) | byte(1) | byte(2) | byte(3);
}

}  // namespace

gfx::RenderState Painter::renderState() {
    gfx::RenderState state = renderStateOf(settings);
    if (stencilAction_ != gfx::StencilOp::Keep) {
        state.colorMask = {false, false, false, false};
        state.stencil = {.onPass = stencilAction_, .reference = std::uint8_t(std::clamp(stencilActionValue_, 0, 255))};
    }
    const Targets& targets = schedule_->targets();
    const gfx::DeviceInfo& device = schedule_->device().info();
    if (!targets.hasDepth) state.depthTest = gfx::Compare::Always, state.depthWrite = false;
    if (!targets.hasStencil) state.stencil = {};
    state.wireframe &= device.wireframe;
    for (const TargetSlice& target : targets.colors) {
        const TextureBase& canvas = *target.canvas;
        if (!device.supportOf((canvas.image ? canvas.image : canvas.multisampled).format()).blended) state.blend = {};
    }
    return state;
}

const gfx::Program& Painter::programFor(const TextureBase* texture) const {
    if (shader_) return shader_->program;
    const bool hasLayers = texture && texture->image && texture->image.options().kind == gfx::TextureKind::Array;
    return hasLayers ? stages_.layers : stages_.one;
}

void Painter::checkMainTexture(const TextureBase& texture) const {
    if (&texture == &white_) return;
    if (!texture.readable || !texture.image)
        fail("Textures with non-readable formats cannot be sampled from in a shader.");
    const std::span<const gfx::Slot> slots = programFor(&texture).data()->sets[Call::MainTextures].slots;
    if (slots.empty()) return;
    if (const gfx::TextureKind kind = texture.image.options().kind; kind != slots[0].textureKind)
        fail("Texture's type ({}) must match the type of the shader's main texture type ({}).", textureTypeName(kind),
             textureTypeName(slots[0].textureKind));
    if (slots[0].shadow && !texture.sampler.compare)
        fail("Depth comparison samplers in shaders can only be used with depth textures which have depth comparison "
             "set.");
    if (!slots[0].shadow && texture.sampler.compare)
        fail("Depth textures which have depth comparison set can only be used with depth/shadow samplers in shaders.");
}

// OpenGL lets a shader read a texture that it draws into, and games count on getting what that held before.
gfx::Binding Painter::bindingOf(TextureBase& texture, int binding, int element) {
    TextureBase::Drawing& drawing = texture.drawing;
    if (drawing.isTarget && std::exchange(drawing.copiedFor, targetsStamp_) != targetsStamp_) {
        if (!drawing.copy) drawing.copy = schedule_->device().createTexture(texture.image.options());
        schedule_->addTransfer(drawing.usage,
                               [from = texture.image, to = drawing.copy](gfx::Commands& commands, gfx::Stream&) {
                                   for (int level = 0; level < from.options().levels; ++level)
                                       commands.copy(from, from.whole(level), to, to.whole(level));
                               });
    }
    gfx::Sampler sampler = texture.sampler;
    if (!sampler.compare && !schedule_->device().info().supportOf(texture.image.format()).filtered) {
        sampler.minify = sampler.magnify = Filter::Nearest;
        if (sampler.mipmaps) sampler.mipmaps = Filter::Nearest;
    }
    return {binding, {}, drawing.isTarget ? drawing.copy : texture.image, sampler, element};
}

gfx::Bindings Painter::bindingsOf(TextureBase& texture) {
    if (&texture == &white_ && shader_) {
        const gfx::Slot* slot = shader_->drawing->mainTexture;
        if (slot && (slot->textureKind != gfx::TextureKind::Image || slot->shadow)) return {whiteFor(*slot)};
    }
    if (texture.drawing.isTarget) return {bindingOf(texture, 0)};
    if (!texture.drawing.alone) texture.drawing.alone = {bindingOf(texture, 0)};
    return texture.drawing.alone;
}

const gfx::Bindings& Painter::shaderTextures() {
    ShaderDrawing& drawing = *shader_->drawing;
    bool readsTarget = false;
    for (const ShaderBase::Sampled& sampled : shader_->textures)
        readsTarget |= sampled.texture && sampled.texture->drawing.isTarget;
    if (drawing.texturesStamp == samplersStamp_ && !readsTarget) return drawing.textures;

    std::vector<gfx::Binding> entries;
    for (const gfx::Slot& slot : drawing.source.data()->sets[Call::ShaderTextures].slots) {
        const auto found = std::ranges::find_if(shader_->textures, [&](const ShaderBase::Sampled& sampled) {
            return sampled.binding == slot.binding && sampled.element == slot.element;
        });
        TextureBase* texture = found == shader_->textures.end() ? nullptr : found->texture.get();
        // The game may have changed its mode of sampling depth since it was sent.
        const bool fits = texture && texture->image && slot.shadow == texture->sampler.compare.has_value();
        entries.push_back(fits ? bindingOf(*texture, slot.binding, slot.element) : whiteFor(slot));
    }
    drawing.texturesStamp = readsTarget ? 0 : samplersStamp_;
    return drawing.textures = std::move(entries);
}

Call& Painter::addCall(TextureBase& texture, bool isInBatch) {
    checkMainTexture(texture);
    gfx::Bindings sampled;
    if (shader_) {
        if (!shader_->drawing || shader_->drawing->source != shader_->program) {
            shader_->drawing = std::make_shared<ShaderDrawing>(*shader_);
            shader_->drawing->quadGeometry = quadGeometryFor(shader_->program);
        }
        sampled = shaderTextures();
    }
    gfx::Bindings main = bindingsOf(texture);
    if (shader_) shader_->drawing->writeValues(*schedule_, *shader_, isInBatch);

    Call& call = schedule_->add<Call>();
    repeatable_ = nullptr;
    settingsAreStale_ = false;
    schedule_->use(texture.drawing.usage);
    call.bindings[Call::MainTextures] = std::move(main);
    call.state = renderState();
    call.scissor = settings.clip();
    call.pointSize = settings.pointSize > 0 ? settings.pointSize : 1;
    if (shader_) {
        const ShaderDrawing& drawing = *shader_->drawing;
        for (const ShaderBase::Sampled& each : shader_->textures)
            if (each.texture) schedule_->use(each.texture->drawing.usage);
        call.program = drawing.program;
        call.geometry = drawing.quadGeometry;
        call.bindings[Call::ShaderTextures] = std::move(sampled);
        call.bindings[Call::ShaderValues] = drawing.values;
        call.firstChoice = drawing.lastSet();
    } else {
        call.program = programFor(&texture);
        call.geometry = quadGeometry_;
        call.firstChoice = call.isTextured = &texture != &white_;
    }
    ++stats.calls;
    return call;
}

Call& Painter::addPlacedCall(TextureBase* texture) {
    endBatch();
    Call& call = addCall(texture ? *texture : white_, false);
    call.bindings[Call::Records] = noRecords_;
    call.transform = placedMatrix();
    call.color = constantColor();
    return call;
}

bool Painter::repeatCall() {
    std::vector<Repeat>& repeats = repeatable_->repeats;
    if (repeats.size() == maxRepeats) return false;
    std::uint32_t choice = repeatable_->firstChoice;
    if (shader_) {
        ShaderDrawing& drawing = *shader_->drawing;
        if (drawing.valuesAreStale && !drawing.hasRoomForValues()) return false;
        drawing.writeValues(*schedule_, *shader_, false);
        choice = drawing.lastSet();
    }
    repeats.push_back({placedMatrix(), constantColor(), choice});
    schedule_->charge(sizeof(Repeat));
    ++stats.calls;
    return true;
}

void Painter::makeRoomInChunk() {
    if (chunkRecording_ == schedule_->recording() && next_ != chunkEnd_) return;
    const gfx::Slice slice = schedule_->allocate(quadsPerCall * sizeof(Quad));
    chunkBindings_ = {{.buffer = slice}};
    if (std::exchange(chunkRecording_, schedule_->recording()) != chunkRecording_) scissorChanges_ = 0;
    limit_ = next_ = chunk_ = slice.as<Quad>();
    chunkEnd_ = chunk_ + quadsPerCall;
}

void Painter::startBatch(TextureBase& texture) {
    schedule().open();
    makeRoomInChunk();
    Call& call = addCall(texture, true);
    call.bindings[Call::Records] = chunkBindings_;
    call.first = std::uint32_t(next_ - chunk_);
    if (top_->deep) {
        // LÖVE transforms these itself, and keeps no w.
        call.transform = *top_->deep;
        call.transform[3] = call.transform[7] = call.transform[11] = 0, call.transform[15] = 1;
    }
    batch_ = &call;
    batchIsExclusive_ = call.program != stages_.one || texture.drawing.isTarget;
    batchHasLargeQuad_ = false;
    slotCount_ = call.isTextured ? 1 : 0;
    const std::uint32_t choice = std::exchange(call.firstChoice, 0) << choiceShift;
    sharedStyle_ = shader_ ? choice : 0;
    texture.drawing.slot = shader_ ? 0 : choice;
    texture.drawing.batch = batchId_;
    ++stats.batches;
    clip_.reset();
    call.clipsEachQuad = !batchIsExclusive_ && scissorChanges_ > manyScissorChanges && chunkEnd_ - next_ > 1;
    if (call.clipsEachQuad) call.scissor.reset(), writeClip();
}

void Painter::followSettings() {
    repeatable_ = nullptr;
    if (!batch_) return;
    if (batch_->state != renderState()) return endBatch();
    if (batch_->clipsEachQuad) return chunkEnd_ - next_ > 1 ? writeClip() : endBatch();
    if (batch_->scissor == settings.clip()) return;
    ++scissorChanges_;
    endBatch();
}

// As a record with no area, which later ones name.
void Painter::writeClip() {
    if (clip_ == settings.clip()) return;
    clip_ = settings.clip();
    sharedStyle_ = 0;
    if (!clip_) return;
    *next_++ = {.firstUv = {float(clip_->x), float(clip_->y)}, .lastUv = {float(clip_->width), float(clip_->height)}};
    const auto number = std::uint32_t(next_ - chunk_);
    constexpr std::uint32_t highShift = choiceShift + 5;
    sharedStyle_ = number % maxLayers << layerShift | number / maxLayers << highShift;
}

// A large quad shares no batch with another texture: choosing among them for each of its pixels would cost more than a
// draw call.
bool Painter::hasSlotFor(const TextureBase& texture, bool isLarge) const {
    if (texture.drawing.batch == batchId_) return true;
    if (batchIsExclusive_) return false;
    if (&texture == &white_) return true;
    return texture.readable && texture.image && texture.image.options().kind == gfx::TextureKind::Image &&
           !texture.sampler.compare && !texture.drawing.isTarget &&
           (slotCount_ == 0 || (slotCount_ < maxSlots_ && !isLarge && !batchHasLargeQuad_));
}

void Painter::addToBatch(TextureBase& texture, bool isLarge) {
    batchHasLargeQuad_ |= isLarge;
    if (texture.drawing.batch == batchId_) return;
    if (&texture != &white_) {
        gfx::Bindings& first = batch_->bindings[Call::MainTextures];
        if (slotCount_ == 0) first = bindingsOf(texture);
        if (slotCount_ == 1) slots_ = first.data()->entries;
        if (slotCount_ >= 1) slots_.push_back(bindingOf(texture, int(slotCount_)));
        schedule_->use(texture.drawing.usage);
        texture.drawing.slot = ++slotCount_ << choiceShift;
        batch_->isTextured = true;
    }
    texture.drawing.batch = batchId_;
}

void Painter::makeRoom(TextureBase& texture, float area) {
    const bool isLarge = area > (maxSlots_ < Stages::manySlots ? 96 * 96 : 256 * 256);
    if (std::exchange(settingsAreStale_, false)) followSettings();
    if (next_ == chunkEnd_ || !hasSlotFor(texture, isLarge)) endBatch();
    if (batch_ && shader_ && shader_->drawing->valuesAreStale) {
        ShaderDrawing& drawing = *shader_->drawing;
        if (drawing.hasRoomForValues()) {
            drawing.writeValues(*schedule_, *shader_, true);
            sharedStyle_ = drawing.lastSet() << choiceShift;
        } else {
            endBatch();
        }
    }
    if (!batch_) startBatch(texture);
    addToBatch(texture, isLarge);
    limit_ = chunkEnd_;
}

void Painter::makeRoomForSprite(TextureBase& texture, const Affine& placed, Point size) {
    if (!texture.readable) fail("Textures with non-readable formats cannot be drawn.");
    if (texture.drawing.isTarget && texture.image.options().kind == gfx::TextureKind::Image)
        fail("Cannot render a Canvas to itself!");
    makeRoom(texture, std::fabs((placed.right.x * placed.down.y - placed.right.y * placed.down.x) * size.x * size.y));
}

void Painter::endBatch() {
    repeatable_ = nullptr;
    if (!batch_) return;
    Call& call = *std::exchange(batch_, nullptr);
    call.count = std::uint32_t(next_ - chunk_) - call.first;
    limit_ = next_;
    batchId_ = gfx::newStamp();
    if (slotCount_ < 2) return;
    const bool isFew = slotCount_ <= Stages::fewSlots;
    for (std::uint32_t slot = slotCount_; slot < (isFew ? Stages::fewSlots : Stages::manySlots); ++slot)
        slots_.push_back({.binding = int(slot)});
    call.program = isFew ? stages_.few : stages_.many;
    call.bindings[Call::MainTextures] = std::exchange(slots_, {});
}

void Painter::quads(TextureBase& texture, std::span<const Quad> quads, Space space) {
    if (space == Space::Local && (top_->deep || deepPlacement_ || (shader_ && shader_->movesVertices)))
        return copyQuads(texture, quads);
    const Affine placed = top_->flat * placement_;
    const gfx::Float4 tint = settings.color;
    std::uint32_t given = UINT32_MAX, color = settings.packedColor;
    stats.draws += quads.empty() ? 0 : 1;
    while (!quads.empty()) {
        Quad* out = &take(texture);
        const std::size_t count = std::min<std::size_t>(quads.size(), limit_ - out);
        const std::uint32_t style = styleOf(texture);
        next_ = out + count;
        for (const Quad& quad : quads.first(count)) {
            if (quad.color != given) color = tintedColor(given = quad.color, tint);
            *out++ = {
                placed(quad.topLeft), placed(quad.bottomLeft), placed(quad.topRight), quad.firstUv, quad.lastUv, color,
                quad.style | style};
        }
        quads = quads.subspan(count);
    }
}

void Painter::copyQuads(TextureBase& texture, std::span<const Quad> quads) {
    endBatch();
    while (!quads.empty()) {
        schedule().open();
        makeRoomInChunk();
        const std::size_t count = std::min<std::size_t>(quads.size(), chunkEnd_ - next_);
        Call& call = addPlacedCall(&texture);
        call.bindings[Call::Records] = chunkBindings_;
        call.first = std::uint32_t(next_ - chunk_), call.count = std::uint32_t(count);
        limit_ = next_ = std::copy_n(quads.data(), count, next_);
        quads = quads.subspan(count);
    }
}

void Painter::samplerChanged(TextureBase& texture) {
    texture.drawing.alone = {};
    texture.drawing.batch = 0;
    if (texture.drawing.copy && texture.drawing.copy.options() != texture.image.options()) texture.drawing.copy = {};
    texture.drawing.copiedFor = 0;
    samplersStamp_ = gfx::newStamp();
    if (shader_ || !batch_) endBatch();
}

void Painter::valuesChanged(ShaderBase& shader) {
    if (shader.drawing) shader.drawing->valuesAreStale = true;
    if (&shader == shader_) limit_ = next_;
}

void Painter::texturesChanged(ShaderBase& shader) {
    if (shader.drawing) shader.drawing->texturesStamp = 0;
    if (&shader == shader_) endBatch();
}

}  // namespace corsac::love
