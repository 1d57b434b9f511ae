// The painter's state. batching.cpp has what makes calls of it.

#include "love/graphics/painter.hpp"

#include "base/fail.hpp"
#include "gfx/uploads.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

Painter* attachedPainter = nullptr;

template <class T>
gfx::Buffer uploadedBuffer(Schedule& schedule, std::span<const T> items) {
    gfx::Buffer buffer = schedule.device().createBuffer(items.size_bytes());
    schedule.uploads().write(buffer, 0, std::as_bytes(items), 0);
    return buffer;
}

}  // namespace

Painter::~Painter() {
    if (attachedPainter == this) attachedPainter = nullptr;
}

Painter* Painter::current() { return attachedPainter; }

Schedule& Painter::schedule() {
    if (!schedule_) fail("love.graphics cannot function without a window!");
    return *schedule_;
}

void Painter::attach(const Draw& draw, int samples, bool isGammaCorrect) {
    attachedPainter = this;
    if (schedule_) {
        schedule_->moveTo(draw);
    } else {
        schedule_.emplace(draw, stages_.show, [this] { endBatch(); });
        schedule_->playback().isGammaCorrect = isGammaCorrect_ = isGammaCorrect;
    }
    const gfx::DeviceInfo& device = schedule_->device().info();
    schedule_->playback().screenSamples = device.sampleCount(std::max(samples, 1));
    // lavapipe reads every slot for every pixel.
    maxSlots_ = device.software ? Stages::fewSlots : Stages::manySlots;

    // Made again for each Draw, since the last may have been destroyed before it uploaded them.
    std::vector<std::uint16_t> indices;
    indices.reserve(std::size_t{6} * quadsPerCall);
    for (std::uint32_t quad = 0; quad < quadsPerCall; ++quad)
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back(std::uint16_t(4 * quad + corner));
    quadIndices_ = uploadedBuffer<std::uint16_t>(*schedule_, indices);
    defaults_ = uploadedBuffer<float>(*schedule_, std::array<float, 16>{0, 0, 0, 1, 1, 1, 1, 1});
    noRecords_ = {{.buffer = defaults_}};
    quadGeometry_ = quadGeometryFor(stages_.one);
    whites_ = {};
    white_.drawing.alone = {whiteFor({})};
}

gfx::Attribute Painter::defaultAttribute(int location) {
    constexpr int colorLocation = 2;
    return {.location = location, .offset = location == colorLocation ? int(sizeof(gfx::Float4)) : 0};
}

std::shared_ptr<const Geometry> Painter::quadGeometryFor(const gfx::Program& program) const {
    std::vector<gfx::Attribute> attributes;
    for (const gfx::Variable& input : program.reflection().inputs)
        attributes.push_back(defaultAttribute(input.location));
    return std::make_shared<const Geometry>(
        Geometry{false, {{gfx::VertexBuffer{}}, std::move(attributes)}, {defaults_}, quadIndices_});
}

gfx::Binding Painter::whiteFor(const gfx::Slot& slot) {
    if (slot.shadow || slot.scalar != gfx::Scalar::Float) return {.binding = slot.binding, .element = slot.element};
    gfx::Texture& white = whites_.at(std::size_t(slot.textureKind));
    if (!white) {
        const int layers = slot.textureKind == gfx::TextureKind::Cube ? 6 : 1;
        white = schedule_->device().createTexture({.kind = slot.textureKind, .layers = layers});
        schedule_->uploads().write(white, white.whole(), std::vector(std::size_t{4} * layers, std::byte{255}), 0);
    }
    return {.binding = slot.binding, .texture = white, .element = slot.element};
}

void Painter::setStencilAction(gfx::StencilOp action, int value) {
    stencilAction_ = action, stencilActionValue_ = value;
    settingsChanged();
}

void Painter::setShader(ShaderBase* shader) {
    if (shader == shader_) return;
    endBatch();
    shader_ = shader;
}

TextureBase& Painter::lentDepth(const TargetSlice& target) {
    constexpr std::size_t mostKept = 8;
    const gfx::Texture& color = target.canvas->multisampled ? target.canvas->multisampled : target.canvas->image;
    const gfx::PixelRect size = color.whole(target.level).rect;
    const gfx::TextureOptions options{.width = size.width,
                                      .height = size.height,
                                      .format = schedule_->device().info().depthStencilFormat(),
                                      .samples = color.options().samples,
                                      .sampled = false,
                                      .target = true};
    const auto found = std::ranges::find_if(
        lentDepths_, [&](const std::unique_ptr<TextureBase>& depth) { return depth->image.options() == options; });
    if (found != lentDepths_.end()) {
        std::rotate(found, found + 1, lentDepths_.end());
        return *lentDepths_.back();
    }
    auto depth = std::make_unique<TextureBase>(TextureBase{.image = schedule_->device().createTexture(options)});
    if (lentDepths_.size() == mostKept) lentDepths_.erase(lentDepths_.begin());
    return *lentDepths_.emplace_back(std::move(depth));
}

void Painter::setTargets(Targets targets) {
    Schedule& order = schedule();
    if (targets.isScreen())
        targets = {};
    else if (!targets.depthStencil.canvas && (targets.hasDepth || targets.hasStencil))
        targets.depthStencil = {&lentDepth(targets.first())};
    order.setTargets(std::move(targets));
    targetsStamp_ = gfx::newStamp();
}

void Painter::clear(Clear clear) {
    endBatch();
    Schedule& order = schedule();
    order.open();
    const Targets& targets = order.targets();
    const gfx::ColorMask mask = renderState().colorMask;
    if (clear.target >= (targets.isScreen() ? 1 : int(targets.colors.size()))) clear.color.reset();
    if (clear.color && isGammaCorrect_) clear.color = linearColorOf(*clear.color);
    if (clear.depth) clear.depth = saturated({*clear.depth})[0];
    if (!targets.hasDepth) clear.depth.reset();
    if (!targets.hasStencil) clear.stencil.reset();
    clear.scissor = settings.clip();

    if (clear.color && mask != gfx::ColorMask{}) {
        // Only a draw call keeps to a colour mask.
        const gfx::Slice record = order.allocate(sizeof(Quad));
        const auto [width, height] = order.units();
        *record.as<Quad>() = Quad::upright(0, 0, width, height, {}, {});
        if (clear.target == 0)
            order.add<Call>() = {.program = stages_.one,
                                 .bindings = {gfx::Bindings{{.buffer = record}}, white_.drawing.alone},
                                 .geometry = quadGeometry_,
                                 .state = {.colorMask = mask},
                                 .scissor = clear.scissor,
                                 .color = *clear.color,
                                 .count = 1};
        clear.color.reset();
    }
    if (clear.color || clear.depth || clear.stencil) order.add<Clear>() = clear;
}

void Painter::replaceTransform(const Matrix& matrix) {
    if (top_->deep || !isFlat(matrix)) endBatch();
    top_->replace(matrix);
}

void Painter::resetTransform() {
    if (top_->deep) endBatch();
    *top_ = {};
}

void Painter::popSettings() {
    if (savedSettings_.empty()) return;
    settings = savedSettings_.back();
    savedSettings_.pop_back();
    settingsChanged();
}

void Painter::place(const Matrix& placement) {
    place(Affine::of(placement));
    if (!isFlat(placement)) deepPlacement_ = placement;
}

Matrix Painter::placedMatrix() const {
    if (!top_->deep && !deepPlacement_) return (top_->flat * placement_).matrix();
    return product(top_->matrix(), deepPlacement_.value_or(placement_.matrix()));
}

}  // namespace corsac::love
