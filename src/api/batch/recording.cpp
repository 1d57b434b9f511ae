#include "api/batch/recording.hpp"

#include "api/batch/restorer.hpp"
#include "api/draw_impl.hpp"
#include "frame/retained/spans.hpp"

namespace corsac::api {

namespace {

constexpr std::size_t fewestQuads = 256, mostSpareQuads = 1 << 16;

}  // namespace

Recording::Recording(const draw::Context& owner) : recorder(*this, *this), quads_(fewestQuads) {
    recorder.context.recordFor(owner, *this);
}

std::span<draw::Quad> Recording::growQuads(std::size_t /*used*/) {
    quads_.resize(2 * quads_.size());
    return quads_;
}

void Recording::start(bool growsDown) {
    yDown = growsDown;
    part_ = std::make_shared<retained::Part>();
    recorder.context.open();
    recorder.context.setColor(1, 1, 1, 1);
    recorder.flat.setOrtho(OrthoOptions{.yDown = yDown});
    recorder.flat.reset();
    recorder.scene.reset();
}

void Recording::drop() {
    recorder.context.close();
    recorder.context.release();
    recorder.context.change([](draw::State& state) { state = {}; });
    if (quads_.size() > mostSpareQuads) quads_ = std::vector<draw::Quad>(fewestQuads);
    if (std::vector<draw::Placed>& instances = recorder.context.frame().instances; instances.size() > mostSpareQuads)
        instances = std::vector<draw::Placed>();
    paints_ = {};
    shaders_.clear();
    batchOfCall_.clear();
    part_.reset();
    batch = {};
    fontBefore = {};
}

void Recording::shadingAdded(const draw::ShaderState& shader) {
    const draw::State& state = recorder.context.state();
    shaders_.push_back(
        {&shader == state.shader.get() ? state.shader : state.material, std::make_shared<draw::ShaderState>(shader)});
    shaders_.back().copy->usedIn = 0;
}

retained::Drawn Recording::run(Draw& draw, const retained::Call::Function& call, const draw::Affine2& toBatch) {
    const draw::Batcher& batcher = recorder.context.batcher();
    retained::Drawn drawn{.first = batcher.mark().quads};
    const std::optional<Vec2> start = call(draw);
    drawn.end = batcher.mark().quads;
    if (!start) return drawn;
    const Vec2 exact = recorder.flat.toPixels().apply(start->x, start->y);
    const Vec2 moved = retained::nearestPixel(exact) - exact, at = recorder.flat.transform().apply(start->x, start->y);
    drawn.snap = {toBatch.apply(at.x, at.y), toBatch.turn(moved.x, yDown ? moved.y : -moved.y)};
    return drawn;
}

void Recording::keep(Draw& draw, retained::Call::Function run, const Font& font) {
    draw::Context& context = recorder.context;
    const draw::State& state = context.state();
    // It may draw nothing at this size and something at another, so its setting and its texture must be known.
    context.batcher().makeRoomForQuad({});
    if (const draw::Surface* selected = state.texture.surface; selected && selected->storage && !font.data())
        context.selectedPaint("draw");
    const auto batchIndex = static_cast<draw::uint>(context.frame().batches.size() - 1);
    retained::Call call{std::move(run), recorder.flat.transform(), context.color(),   state.blend,
                        state.shader,   state.texture.image,       state.texture.rect};
    {
        const Restorer keeping(draw.impl().keepsCalls, false);
        call.drawn = this->run(draw, call.run, {});
    }
    if (part_->calls.size() % retained::CallGroup::size == 0) part_->groups.emplace_back();
    // Under such a blend, quads reach this memory when their batch ends.
    if (state.batch.readsTarget()) context.batcher().endBatch();
    const auto quads = std::span(quads_).subspan(call.drawn.first, call.drawn.end - call.drawn.first);
    retained::Fit& fit = part_->groups.back().fit;
    fit = std::max(fit, font.data() ? retained::Fit::Text : retained::fitOf(quads));
    part_->calls.push_back(std::move(call));
    batchOfCall_.push_back(batchIndex);
    if (font.data()) needFont(font);
}

void Recording::needFont(const Font& font) {
    part_->hasPictures = true;
    if (std::ranges::find(part_->fonts, font.data()) == part_->fonts.end()) part_->fonts.push_back(font.data());
}

void Recording::close() {
    recorder.context.close();
    paints_.setTable(recorder.context.frame().paints);
}

void Recording::moveQuadsTo(retained::Records& records) {
    const draw::Frame& frame = recorder.context.frame();
    // A call that drew nothing may draw with its texture at another size.
    if (frame.quadCount == 0 && part_->calls.empty()) return;
    records.quads.assign(quads_.begin(), quads_.begin() + frame.quadCount);
    records.paints = std::move(paints_);
    for (const draw::Batch& each : frame.batches) records.uses |= each.isQuads ? each.uses : 0;
    records.findRuns();
}

std::shared_ptr<retained::Records> Recording::takeRecords() {
    close();
    moveQuadsTo(*part_->records);
    part_->records->lateUses = part_->records->uses;
    return part_->records;
}

std::shared_ptr<retained::Part> Recording::takePart(retained::KindLibrary& kinds) {
    close();
    retained::Part& part = *part_;
    const draw::Frame& frame = recorder.context.frame();
    retained::divide({frame, quads_, paints_, shaders_, batchOfCall_, batch.data()->quadsInSpan}, kinds, part);
    moveQuadsTo(*part.records);
    const retained::Records& records = *part.records;
    part.hasPictures |= (records.uses & draw::useTexture) != 0;
    part.bytes = sizeof part + 2 * std::span(records.quads).size_bytes() +
                 2 * std::span(records.instances).size_bytes() + 2 * records.paints.bytes() + part.boxes.bytes() +
                 2 * std::span(part.calls).size_bytes();
    return part_;
}

}  // namespace corsac::api
