#pragma once

#include "frame/recording/state.hpp"

#include <functional>
#include <utility>

namespace corsac::draw {

// What recording needs from the renderer.
class Backend {
public:
    virtual ~Backend() = default;
    virtual TargetSize targetSize() = 0;
    // Room for a new frame's quads, which the GPU is done with.
    virtual std::span<Quad> openQuads() = 0;
    // More room, that starts with the `used` quads written so far.
    virtual std::span<Quad> growQuads(std::size_t used) = 0;
    // A copy of a texture of the atlas in an image of its own, which follows its changes; null if it makes none.
    virtual std::shared_ptr<Storage> standalone(const std::shared_ptr<Storage>& /*storage*/) { return nullptr; }
};

// Hears what a frame's tables are made from, so that a retained batch can outlast it. Such a frame is never rendered.
class Listener {
public:
    virtual ~Listener() = default;
    virtual void paintAdded(uint paint, const Image& image, const UvRect& rect, bool uvOutside) = 0;
    virtual void paintCopied(uint from, uint to) = 0;
    virtual void shadingAdded(const ShaderState& shader) = 0;
};

// Appends to a Frame, in as few batches as the order allows. A batch takes its settings from `state` when it starts.
// It goes on through changes of uniforms, and one of quads through changes of clip and large texture too. It notes
// those beside the records.
//
// A run is a sequence of shapes that share a mesh and a texture, which the caller names by any two addresses. A shape
// can be appended as a repeat of an earlier one in its run, which skips every check but one comparison.
class Batcher {
public:
    Batcher(Backend& backend, const State& state);

    Frame& frame() { return frame_; }
    const Frame& frame() const { return frame_; }
    // Null unless it records a retained batch. Each Batch then has one clip and one set of uniform values.
    Listener* listener() const { return listener_; }
    void setListener(Listener& listener) { listener_ = &listener; }

    // Drops what was recorded, and keeps the main view's setup.
    void open();
    // Ends the last batch and section, so that the frame can be rendered.
    void close();
    // Lets go of the frame's textures and meshes. Its counts stay readable.
    void dropResources();

    // Starts a section of the current view.
    void startSection();
    void eraseMask();
    void addRawCall(const gfx::DrawCall& call);
    // It is closed when the next batch or section starts.
    void addInterlude(std::shared_ptr<Interlude> interlude);
    void addRetained(std::shared_ptr<const retained::Drawing> drawing, bool isQuads);
    // The next quad may still take the batch up again, if nothing has come between and the state allows it.
    void endBatch();
    // Call after the clip has changed.
    void clipChanged();
    // Call after `changed`, a part of the shader's values, has been written.
    void valuesChanged(const ShaderState& shader, std::span<const std::byte> changed);
    void endRun() {
        runMesh_ = runQuadTexture_ = this;
        endRepeats();
    }
    // One store each, since GCC clears a whole array with a slow string instruction on paths that it takes to be rare.
    void endRepeats() {
        quadRepeatLimits_[kindPlain] = quadRepeatLimits_[kindDisc] = quadRepeatLimits_[sprites] = nullptr;
        instanceRepeatLimit_ = nullptr;
    }

    // Whether a quad with that paint can join the open batch as it is.
    bool hasRoomForQuad(const PaintRef& paint) const { return nextQuad_ != quadLimit_ && fitsBatch(paint); }
    bool fitsBatch(const PaintRef& paint) const {
        return __builtin_expect(!paint.own, 1) || paint.own->batchedIn == batchStamp_;
    }
    // A quad that `isLarge` shares no batch with another texture outside the atlas: choosing among them for each of its
    // pixels would cost more than a draw call.
    void makeRoomForQuad(const PaintRef& paint, bool isLarge = false);
    // Takes that room, which the caller fills in at once.
    Quad& takeQuad(const PaintRef& paint, uint uses, uint color, const void* texture) {
        addUses(paint.uses | uses);
        if (texture != runQuadTexture_) [[unlikely]] {
            startRun();
            runQuadTexture_ = texture, runMesh_ = this;
        }
        return repeatQuad(color);
    }
    // Room for `count` untextured quads in a row. The caller fills some in, and then takes those: at least one.
    Quad* roomForQuads(std::size_t count) {
        if (count > std::size_t(quadLimit_ - nextQuad_)) [[unlikely]]
            makeRoomForQuads(count);
        return nextQuad_;
    }
    void takeQuads(std::size_t count, uint uses, uint color) {
        takeQuad({}, uses, color, nullptr);
        nextQuad_ += count - 1;
    }

    // Says whether the quad just taken may be repeated, until the state changes or the batch or the run ends. `kind`
    // is kindPlain, kindDisc or `sprites`, and each has its own permission.
    static constexpr uint sprites = kindDisc + 1;
    void setQuadRepeats(uint kind, bool allowed) { quadRepeatLimits_[kind] = allowed ? quadLimit_ : nullptr; }
    bool canRepeatQuad(uint kind) const { return std::less()(nextQuad_, quadRepeatLimits_[kind]); }
    void addUses(uint uses) { batchUses_ |= uses; }
    Quad& repeatQuad(uint color) {
        batchColors_ &= color;
        return *nextQuad_++;
    }

    // Room for `count` instances, which the caller fills in at once.
    Placed* addInstances(std::size_t count, const void* mesh, const void* texture) {
        if (count == 1 ? nextInstance_ == instanceLimit_ : count > std::size_t(instanceLimit_ - nextInstance_))
            makeRoomForInstances(count);
        if (mesh != runMesh_ || texture != runTexture_) {
            startRun();
            runMesh_ = mesh, runTexture_ = texture, runQuadTexture_ = this;
        }
        return repeatInstances(count);
    }
    // The same, as a whole batch of that material under the selected shader. It may be empty.
    Placed* addBatch(std::shared_ptr<const Material> material, std::size_t count, const void* mesh);
    // Takes back the instances that were just added.
    void dropInstances(Placed* first);

    // As for quads.
    void allowInstanceRepeats() { instanceRepeatLimit_ = instanceLimit_; }
    bool canRepeatInstance() const { return std::less()(nextInstance_, instanceRepeatLimit_); }
    Placed* repeatInstances(std::size_t count) {
        nextInstance_->prefetchAhead();
        return std::exchange(nextInstance_, nextInstance_ + count);
    }

    // Each of these gives an index into one of the frame's tables.
    uint addPaint(const Paint& paint);
    uint addPart(Part part);
    // The part for that range and texture, which is added only once a frame.
    uint partFor(const std::shared_ptr<Geometry>& geometry, uint first, uint count, Storage* own,
                 Storage* ownEmissive = nullptr, uint maps = 0) {
        const PartKey key{first, count, maps, own, ownEmissive};
        const bool isLast = geometry->usedIn == frame_.stamp && key.names(frame_.parts[geometry->lastPart]);
        return isLast ? geometry->lastPart : findPart(geometry, key);
    }
    // For Part::maps.
    uint addMaps(const MaterialMaps& maps);
    // The shader with its present values, for drawing into the current view.
    int addShading(ShaderState& shader);

    // Keeps a texture until the frame has been rendered.
    void hold(const std::shared_ptr<Storage>& storage);

    // Where the next shape will go.
    Mark mark() const {
        return {static_cast<uint>(nextQuad_ - quads_.data()),
                static_cast<uint>(nextInstance_ - frame_.instances.data())};
    }
    // Where each run starts.
    std::span<const Mark> runs() const { return {runs_.data(), nextRun_}; }

private:
    struct PartKey {
        uint first, count, maps;
        Storage *own, *ownEmissive;

        bool names(const Part& part) const {
            return part.firstIndex == first && part.indexCount == count && part.own == own &&
                   part.ownEmissive == ownEmissive && part.maps == maps;
        }
    };

    void startRun() {
        endRepeats();
        *nextRun_++ = mark();
    }
    std::size_t makeRoomForRuns();
    void makeRoomForQuads(std::size_t count);
    void makeRoomForInstances(std::size_t count);
    void startBatch(bool isQuads);
    bool resumeBatch(int shading);
    bool hasSlotFor(const Storage& own, bool isLarge) const;
    void addTexture(Storage& own, bool isLarge);
    ShaderState* shaderFor(bool isQuads) const {
        return (!isQuads && state_.material ? state_.material : state_.shader).get();
    }
    uint cursorFor(bool isQuads) const { return isQuads ? mark().quads : mark().instances; }
    BatchSpan& emptySpan();
    void dropIdleSpan(Batch& batch);
    void reserveQuads(std::size_t count);
    void writeQuadsTo(std::span<Quad> quads, std::size_t used);
    uint findPart(const std::shared_ptr<Geometry>& geometry, const PartKey& key);

    // A limit equals its cursor unless a batch of that kind is open, so that one test covers both. It also stops where
    // `runs_` would be full if every shape started a run.
    Quad* nextQuad_ = nullptr;
    Quad* quadLimit_ = nullptr;
    Placed* nextInstance_ = nullptr;
    Placed* instanceLimit_ = nullptr;
    // Copies of the limits, or null where repeats are not allowed.
    std::array<Quad*, sprites + 1> quadRepeatLimits_{};
    Placed* instanceRepeatLimit_ = nullptr;
    Mark* nextRun_ = nullptr;
    Stamp batchStamp_ = 0;  // of the last batch
    uint batchUses_ = 0;
    uint batchColors_ = UINT32_MAX;  // the bits that all of the batch's colours have
    // What the open run shares, if it is one of quads or one of instances. `this` matches nothing.
    const void* runQuadTexture_ = this;
    const void* runMesh_ = this;
    const void* runTexture_ = nullptr;

    Backend& backend_;
    Listener* listener_ = nullptr;
    Interlude* openInterlude_ = nullptr;
    const State& state_;
    Frame frame_;
    std::span<Quad> quads_;  // where they are written, which is `backendQuads_` or Frame::readableQuads
    std::span<Quad> backendQuads_;
    std::vector<Mark> runs_;
    std::vector<uint> earlierParts_;  // for each part, another of the same geometry, or itself
    bool batchOpen_ = false;
    bool canResume_ = false;       // the last batch that was started is one of quads that can have spans
    std::size_t lastStarted_ = 0;  // its index, since other kinds are added without being started
    bool ownsValues_ = false;      // nothing but its last span reads the values that this names
    bool hasLargeQuad_ = false;    // among those that brought a texture into it
};

}  // namespace corsac::draw
