#include "frame/recording/context.hpp"

#include "base/fail.hpp"
#include "frame/colors.hpp"

namespace corsac::draw {

namespace {

std::uint8_t maskValueOf(const char* call, int value) {
    if (value < 0 || value > UINT8_MAX) fail("{}: value is {}; pass 0 to 255", call, value);
    return static_cast<std::uint8_t>(value);
}

// A game compares the pixel's number with its value, and a device the other way round.
MaskRule maskTestOf(const char* call, const MaskOptions& options) {
    using enum gfx::Compare;
    constexpr std::array passes{Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual};
    constexpr std::array fails{NotEqual, Equal, LessEqual, Less, GreaterEqual, Greater};
    return {.test = (options.invert ? fails : passes).at(std::size_t(options.test)),
            .value = maskValueOf(call, options.value)};
}

}  // namespace

Context::Context(Backend& backend) : batcher_(backend, state_), backend_(backend) { setClearColor({0.1, 0.1, 0.1}); }

void Context::recordFor(const Context& owner, Listener& listener) {
    id_ = owner.id_;
    textureBackend_ = owner.textureBackend_;
    batcher_.setListener(listener);
}

void Context::failInBatch(const char* call) {
    fail("{}: a batch is being recorded, and cannot hold this; call it before beginBatch or after endBatch", call);
}

void Context::open() {
    batcher_.open();
    open_ = true;
    frameId_ = frame().stamp;
    change([](State& state) {
        state.batch.setMask(Masking::Off);
        state.batch.clip.reset();
        state.view = 0;
        state.distorting = false;
        state.paintStamp = newStamp();
    });
    viewChanged();
}

void Context::close() {
    batcher_.close();
    open_ = false;
}

void Context::release() {
    batcher_.dropResources();
    spareShader_.reset();
    change([](State& state) {
        state.view = 0;
        state.distorting = false;
        state.paintStamp = newStamp();
    });
    changeView([](View& view) { view.inOverlay = false; });
}

void Context::setColor(double r, double g, double b, double a) {
    if (trySetColor(r, g, b, a)) return;
    requireUsable("draw:setColor", "r g b a", r, g, b, a);
    requireClampedColor("draw:setColor", "the colour", {r, g, b, a});
    color_ = packColor(r, g, b, a);
}

void Context::setTextureRect(const UvRect& rect) {
    requireUsable("draw:setTextureRect", "u0 v0 u1 v1", rect.u0, rect.v0, rect.u1, rect.v1);
    const bool whole = rect == UvRect{};
    if (whole ? !state_.texture.rect : state_.texture.rect == rect) return;
    change([&](State& state) {
        whole ? state.texture.rect.reset() : void(state.texture.rect = rect);
        state.texture.cache[0].stamp = state.texture.cache[1].stamp = 0;
    });
}

void Context::setBlend(Blend blend) {
    change([&](State& state) {
        state.batch.blending = blendingOf(blend);
        state.blend = blend;
        state.blendStyle = styleOf(blend);
        state.blendUses =
            (blend == Blend::Alpha ? 0 : useBlending) | (state.blendStyle == styleAlpha ? 0 : useBlendModes);
    });
}

void Context::setClip(const std::optional<Rect>& clip) {
    if (clip) ensureOpen();
    // Not through `change`: no record depends on the clip, so the batch and its repeats can go on.
    if (std::exchange(state_.batch.clip, clip) != clip) batcher_.clipChanged();
}

void Context::setMasking(Masking masking, const MaskRule& rule) {
    change([&](State& state) { state.batch.setMask(masking, rule); });
}

void Context::beginMask(const BeginMaskOptions& options) {
    using enum gfx::StencilOp;
    constexpr std::array actions{Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap};
    const MaskRule rule{.action = actions.at(std::size_t(options.action)),
                        .value = maskValueOf("draw:beginMask", options.value)};
    ensureOpen();
    if (state_.batch.masking == Masking::Write)
        fail("draw:beginMask: a mask is already being drawn; call endMask first");
    if (!options.keep) batcher_.eraseMask();
    // Views on the window share one stencil buffer.
    if (!view().canvas) mainMasking_ = Masking::Off;
    setMasking(Masking::Write, rule);
}

void Context::endMask(const MaskOptions& options) {
    if (!open_ || state_.batch.masking != Masking::Write)
        fail("draw:endMask: no mask is being drawn; call beginMask first");
    setMasking(Masking::Test, maskTestOf("draw:endMask", options));
}

void Context::setMask(const MaskOptions& options) {
    const MaskRule rule = maskTestOf("draw:setMask", options);
    ensureOpen();
    if (state_.batch.masking == Masking::Write) fail("draw:setMask: a mask is being drawn; call endMask instead");
    setMasking(Masking::Test, rule);
}

const ShaderState& Context::requireOwn(const char* call, ShaderState* shader) const {
    if (requireLive(call, shader).ownerId != id_)
        fail("{}: the {} '{}' belongs to another Draw; load it with this Draw's assets", call, shader->noun(),
             shader->path);
    return *shader;
}

void Context::setShader(const std::shared_ptr<ShaderState>& shader) {
    if (shader == state_.shader) return;
    if (shader != spareShader_) spareShader_ = shader;
    change([&](State& state) { state.shader.swap(spareShader_); });
}

void Context::setMaterial(const std::shared_ptr<ShaderState>& material) {
    change([&](State& state) {
        state.surface = material;
        state.material = material && material->hasCode ? material : nullptr;
    });
}

void Context::shaderChanged(const ShaderState& shader) {
    if (&shader == state_.shader.get() || &shader == state_.material.get()) batcher_.endBatch();
}

}  // namespace corsac::draw
