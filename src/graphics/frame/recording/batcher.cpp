#include "frame/recording/batcher.hpp"

#include "base/fail.hpp"
#include "frame/interlude.hpp"
#include "frame/numbers.hpp"

#include <algorithm>
#include <cstring>

namespace corsac::draw {

namespace {

void requireRoom(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit)
        fail("a frame holds at most {} {}; draw fewer, or spread them over frames with a canvas", limit, what);
}

// Lighten and darken read a copy of what lies behind, and only a view's first canvas is copied.
void requireBlendable(const ShaderState& shader, const BatchState& state, const View& view) {
    if (!state.readsTarget()) return;
    for (std::size_t place = 1; place <= view.otherCanvases.size(); ++place)
        if (shader.program->moreColors >> place & 1 && view.otherCanvases[place - 1] != view.depth)
            fail("draw: the {} '{}' writes color{}, and only a view's first canvas can be lightened or darkened; "
                 "use another blend, or give that canvas a view of its own",
                 shader.noun(), shader.path, place + 1);
}

}  // namespace

Batcher::Batcher(Backend& backend, const State& state) : backend_(backend), state_(state) {
    frame_.views.emplace_back();
    frame_.effects.emplace_back();
    frame_.distortions.emplace_back();
    frame_.stamp = newStamp();
}

void Batcher::open() {
    endBatch();
    canResume_ = false;
    quads_ = backendQuads_ = backend_.openQuads();
    dropResources();
    frame_.window = backend_.targetSize();
    for (std::vector<EffectList>* lists : {&frame_.effects, &frame_.distortions}) {
        lists->resize(frame_.views.size());
        for (EffectList& list : *lists) list.clear();
    }
    frame_.views.resize(1);
    frame_.views[0] = {.setup = frame_.views[0].setup, .clear = frame_.views[0].clear};
    frame_.sections.assign(1, {});
    frame_.batches.clear();
    frame_.batchTextures.clear();
    frame_.spans.clear();
    frame_.paints.assign(firstTilePaint + tileLayers, {});
    frame_.joints.clear();
    frame_.pointLights.clear();
    nextQuad_ = quadLimit_ = quads_.data();
    nextInstance_ = instanceLimit_ = frame_.instances.data();
    nextRun_ = runs_.data();
    endRun();
}

void Batcher::close() {
    endBatch();
    frame_.sections.back().endBatch = frame_.batches.size();
    frame_.quadCount = mark().quads;
}

void Batcher::dropResources() {
    frame_.parts.clear();
    earlierParts_.clear();
    frame_.maps.clear();
    frame_.textures.clear();
    frame_.shadings.clear();
    frame_.shaderValues.clear();
    frame_.rawCalls.clear();
    frame_.interludes.clear();
    frame_.retained.clear();
    frame_.retainedUploads.clear();
    frame_.stamp = newStamp();
}

void Batcher::startSection() {
    endBatch();
    canResume_ = false;
    const auto batch = static_cast<uint>(frame_.batches.size());
    frame_.sections.back().endBatch = batch;
    frame_.sections.push_back({state_.view, frame_.views[state_.view].inOverlay, batch, batch});
}

void Batcher::eraseMask() {
    endBatch();
    frame_.batches.push_back({.state = {.masking = Masking::Restart}});
}

void Batcher::addRawCall(const gfx::DrawCall& call) {
    endBatch();
    requireRoom(frame_.batches.size() + 1, maxBatches, "batches");
    frame_.rawCalls.push_back(call);
    frame_.batches.push_back({.state = state_.batch, .rawCall = int(frame_.rawCalls.size()) - 1});
}

void Batcher::addInterlude(std::shared_ptr<Interlude> interlude) {
    requireRoom(frame_.interludes.size() + 1, maxBatches, "batches");
    startSection();
    frame_.interludes.push_back(std::move(interlude));
    frame_.sections[frame_.sections.size() - 2].interlude = static_cast<int>(frame_.interludes.size()) - 1;
    openInterlude_ = frame_.interludes.back().get();
}

// Its one record gives it a place among the shapes, for View::casterEnds.
void Batcher::addRetained(std::shared_ptr<const retained::Drawing> drawing, bool isQuads) {
    const auto endForGood = [this] {
        endBatch();
        endRun();
        canResume_ = false;
    };
    endForGood();
    frame_.retained.push_back(std::move(drawing));
    if (isQuads) {
        makeRoomForQuad({});
        takeQuad({}, 0, UINT32_MAX, nullptr) = {};
    } else {
        addInstances(1, nullptr, nullptr);
    }
    frame_.batches.back().retained = static_cast<int>(frame_.retained.size()) - 1;
    endForGood();
}

int Batcher::addShading(ShaderState& shader) {
    shader.requireDrawable(frame_.views[state_.view].canvas);
    for (const Storage* canvas : frame_.views[state_.view].otherCanvases) shader.requireDrawable(canvas);
    requireBlendable(shader, state_.batch, frame_.views[state_.view]);
    if (shader.usedIn == frame_.stamp) return shader.lastShading;
    requireRoom(frame_.shaderValues.size() + shader.values.size(), maxShaderValueBytes, "bytes of uniforms");
    for (const auto& [offset, image] : shader.textures) hold(image->surface->storage);
    frame_.shadings.push_back(shader.snapshot(frame_.shaderValues));
    if (listener_) listener_->shadingAdded(shader);
    shader.usedIn = frame_.stamp;
    return shader.lastShading = static_cast<int>(frame_.shadings.size()) - 1;
}

void Batcher::startBatch(bool isQuads) {
    endBatch();
    requireRoom(frame_.batches.size() + 1, maxBatches, "batches");
    const uint first = cursorFor(isQuads);
    ShaderState* const shader = shaderFor(isQuads);
    const int shading = shader ? addShading(*shader) : -1;
    if (isQuads && resumeBatch(shading)) return;
    const auto textures = static_cast<uint>(frame_.batchTextures.size()),
               spans = static_cast<uint>(frame_.spans.size());
    frame_.batches.push_back({.isQuads = isQuads,
                              .first = first,
                              .state = state_.batch,
                              .shading = shading,
                              .firstTexture = textures,
                              .endTexture = textures,
                              .firstSpan = spans,
                              .endSpan = spans});
    batchOpen_ = true;
    canResume_ = isQuads && !listener_ && !state_.batch.readsTarget();
    lastStarted_ = frame_.batches.size() - 1;
    batchStamp_ = newStamp();
    hasLargeQuad_ = false;
}

// Opens the last batch again, if it differs from a new one only in what a span holds.
bool Batcher::resumeBatch(int shading) {
    if (!canResume_ || lastStarted_ + 1 != frame_.batches.size()) return false;
    const Batch& batch = frame_.batches.back();
    BatchState wanted = state_.batch;
    wanted.clip = batch.state.clip;
    const Shading *was = frame_.shadingOf(batch), *is = shading < 0 ? nullptr : &frame_.shadings[shading];
    if (wanted != batch.state || (was != is && !(was && is && was->canBatchWith(*is)))) return false;
    BatchSpan& span = emptySpan();
    span.clip = state_.batch.clip;
    span.firstByte = is ? is->firstByte : 0;
    ownsValues_ = false;
    return batchOpen_ = true;
}

// The last batch's span for the records to come. It starts with the settings of the one before.
BatchSpan& Batcher::emptySpan() {
    std::vector<BatchSpan>& spans = frame_.spans;
    Batch& batch = frame_.batches.back();
    const bool isFirst = batch.endSpan == batch.firstSpan;
    if (isFirst) {
        const Shading* shading = frame_.shadingOf(batch);
        spans.push_back({batch.first, shading ? shading->firstByte : 0, batch.state.clip});
    }
    if (const uint cursor = cursorFor(batch.isQuads); isFirst || spans.back().first != cursor) {
        spans.push_back(spans.back());
        spans.back().first = cursor;
        ownsValues_ = false;
    }
    batch.endSpan = spans.size();
    return spans.back();
}

void Batcher::clipChanged() {
    if (!batchOpen_ || !canResume_) return endBatch();
    emptySpan().clip = state_.batch.clip;
}

void Batcher::valuesChanged(const ShaderState& shader, std::span<const std::byte> changed) {
    if (!batchOpen_ || shaderFor(frame_.batches.back().isQuads) != &shader) return;
    std::vector<std::byte>& all = frame_.shaderValues;
    const std::vector<std::byte>& values = shader.values;
    if (listener_ || state_.batch.readsTarget() || all.size() + values.size() > maxShaderValueBytes) return endBatch();
    BatchSpan& span = emptySpan();
    // Not from the shader, whose values lack the places of its textures.
    if (!std::exchange(ownsValues_, true)) {
        const auto end = static_cast<uint>(all.size());
        all.resize(end + values.size());
        std::memcpy(&all[end], &all[std::exchange(span.firstByte, end)], values.size());
    }
    std::memcpy(&all[span.firstByte + (changed.data() - values.data())], changed.data(), changed.size());
}

bool Batcher::hasSlotFor(const Storage& own, bool isLarge) const {
    const Batch& batch = frame_.batches.back();
    if (!batch.own || batch.own == &own) return true;
    const auto others = std::span(frame_.batchTextures).subspan(batch.firstTexture);
    return !isLarge && !hasLargeQuad_ && others.size() < maxBatchTextures && batch.own->key != own.key &&
           std::ranges::count(others, own.key, &Storage::key) == 0;
}

void Batcher::addTexture(Storage& own, bool isLarge) {
    Batch& batch = frame_.batches.back();
    std::vector<Storage*>& textures = frame_.batchTextures;
    if (!batch.own) batch.own = &own;
    if (batch.own != &own) {
        if (batch.endTexture == batch.firstTexture) textures.push_back(batch.own);
        textures.push_back(&own);
        batch.endTexture = textures.size();
    }
    own.batchedIn = batchStamp_;
    hasLargeQuad_ |= isLarge;
}

void Batcher::endBatch() {
    endRepeats();
    if (openInterlude_) [[unlikely]]
        std::exchange(openInterlude_, nullptr)->close();
    if (!std::exchange(batchOpen_, false)) return;
    Batch& batch = frame_.batches.back();
    batch.end = cursorFor(batch.isQuads);
    batch.uses |= std::exchange(batchUses_, 0) | usesOfColor(std::exchange(batchColors_, UINT32_MAX));
    quadLimit_ = nextQuad_;
    instanceLimit_ = nextInstance_;
    if (batch.isQuads && batch.state.readsTarget())
        std::copy(quads_.data() + batch.first, nextQuad_, backendQuads_.data() + batch.first);
    if (batch.endSpan > batch.firstSpan) dropIdleSpan(batch);
}

// Drops the last span if it has no records or changes nothing, and then the first if it is alone.
void Batcher::dropIdleSpan(Batch& batch) {
    std::vector<BatchSpan>& spans = frame_.spans;
    const BatchSpan &last = spans.back(), &before = spans[spans.size() - 2];
    if (last.first == batch.end || (last.firstByte == before.firstByte && last.clip == before.clip)) spans.pop_back();
    if (spans.size() == batch.firstSpan + 1) spans.pop_back();
    batch.endSpan = spans.size();
}

// Gives how many more there is room for.
std::size_t Batcher::makeRoomForRuns() {
    const std::size_t used = runs().size();
    if (runs_.size() < used + 1024) runs_.resize(2 * used + 1024);
    nextRun_ = runs_.data() + used;
    return runs_.size() - used;
}

void Batcher::makeRoomForQuad(const PaintRef& paint, bool isLarge) {
    if (hasRoomForQuad(paint)) return;
    endRepeats();
    const std::size_t used = mark().quads;
    requireRoom(used + 1, maxQuads, "2D shapes");
    reserveQuads(1);
    if (!batchOpen_ || !frame_.batches.back().isQuads) startBatch(true);
    if (!fitsBatch(paint)) {
        if (!hasSlotFor(*paint.own, isLarge)) {
            canResume_ = false;
            startBatch(true);
        }
        addTexture(*paint.own, isLarge);
    }
    quadLimit_ += std::min(std::min(quads_.size(), backendQuads_.size()) - used, makeRoomForRuns());
}

void Batcher::makeRoomForQuads(std::size_t count) {
    const std::size_t runCount = runs().size();
    requireRoom(mark().quads + count, maxQuads, "2D shapes");
    endRepeats();
    if (runs_.size() < runCount + count) runs_.resize(2 * runCount + count);
    nextRun_ = runs_.data() + runCount;
    reserveQuads(count);
    makeRoomForQuad({});
}

// Sees that the memory holds that many more. The limit is left at the cursor.
void Batcher::reserveQuads(std::size_t count) {
    const std::size_t used = mark().quads;
    const bool readable = state_.batch.readsTarget();
    while (backendQuads_.size() < used + count) {
        // The backend takes over the quads so far, so it must have all of them.
        if (readable) endBatch();
        backendQuads_ = backend_.growQuads(used);
        writeQuadsTo(backendQuads_, used);
    }
    std::vector<Quad>& copies = frame_.readableQuads;
    if (readable && copies.size() < used + count) copies.resize(2 * used + count);
    writeQuadsTo(readable ? std::span(copies) : backendQuads_, used);
}

void Batcher::writeQuadsTo(std::span<Quad> quads, std::size_t used) {
    quads_ = quads;
    nextQuad_ = quadLimit_ = quads.data() + used;
}

void Batcher::makeRoomForInstances(std::size_t count) {
    endRepeats();
    const std::size_t used = mark().instances;
    requireRoom(used + count, maxInstances, "3D instances");
    if (!batchOpen_ || frame_.batches.back().isQuads) startBatch(false);
    std::vector<Placed>& all = frame_.instances;
    if (used + count > all.size())
        all.resize(std::clamp<std::size_t>(2 * all.size(), std::max<std::size_t>(used + count, 1024), maxInstances));
    nextInstance_ = all.data() + used;
    instanceLimit_ = nextInstance_ + std::min(all.size() - used, count - 1 + makeRoomForRuns());
}

Placed* Batcher::addBatch(std::shared_ptr<const Material> material, std::size_t count, const void* mesh) {
    endBatch();
    Shading shading = state_.shader ? frame_.shadings[addShading(*state_.shader)] : Shading{};
    shading.material = std::move(material);
    frame_.shadings.push_back(std::move(shading));
    const int index = static_cast<int>(frame_.shadings.size()) - 1;
    makeRoomForInstances(std::max<std::size_t>(count, 1));
    Placed* const first = count ? addInstances(count, mesh, nullptr) : nextInstance_;
    frame_.batches.back().shading = index;
    endBatch();
    return first;
}

void Batcher::dropInstances(Placed* first) {
    nextInstance_ = first;
    instanceLimit_ = first;  // so that the room for runs is counted again
    endRepeats();
    if (runs().back().instances != mark().instances || runs().back().quads != mark().quads) return;
    --nextRun_;
    endRun();
}

uint Batcher::addPaint(const Paint& paint) {
    requireRoom(frame_.paints.size() + 1, maxPaints, "changes of texture rect or outline, and raw triangles");
    frame_.paints.push_back(paint);
    return frame_.paints.size() - 1;
}

uint Batcher::addPart(Part part) {
    requireRoom(frame_.parts.size() + 1, maxParts, "different meshes and ranges");
    const auto index = static_cast<uint>(frame_.parts.size());
    frame_.parts.push_back(std::move(part));
    earlierParts_.push_back(index);
    return index;
}

// Materials that differ only in their values then share a draw call. Maps that are not found cost one more.
uint Batcher::addMaps(const MaterialMaps& maps) {
    constexpr std::size_t longestSearch = 64;
    std::vector<MaterialMaps>& all = frame_.maps;
    for (std::size_t number = all.size(); number > 0 && number + longestSearch > all.size(); --number)
        if (all[number - 1] == maps) return number;
    all.push_back(maps);
    return all.size();
}

uint Batcher::findPart(const std::shared_ptr<Geometry>& geometry, const PartKey& key) {
    // A part that is not found costs one more indirect command, so a short search is enough.
    constexpr int longestSearch = 16;
    const bool seen = geometry->usedIn == frame_.stamp;
    uint index = geometry->lastPart;
    for (int step = 0; seen && step < longestSearch; ++step, index = earlierParts_[index]) {
        if (key.names(frame_.parts[index])) return index;
        if (earlierParts_[index] == index) break;
    }
    index = addPart({.geometry = geometry,
                     .firstIndex = key.first,
                     .indexCount = key.count,
                     .own = key.own,
                     .ownEmissive = key.ownEmissive,
                     .bounds = geometry->bounds,
                     .closed = geometry->closed && key.count == geometry->indices.size(),
                     .maps = key.maps});
    if (seen) earlierParts_[index] = geometry->lastPart;
    geometry->usedIn = frame_.stamp;
    return geometry->lastPart = index;
}

void Batcher::hold(const std::shared_ptr<Storage>& storage) {
    // The stamp must go on saying whether the frame that will be rendered has drawn it.
    if (listener_) return;
    if (std::exchange(storage->usedIn, frame_.stamp) != frame_.stamp) frame_.textures.push_back(storage);
}

}  // namespace corsac::draw
