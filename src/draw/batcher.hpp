#pragma once

#include "draw/frame.hpp"
#include "draw/lanes.hpp"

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
    // Storage in the atlas that shows the surface, as tiles need: its own, or a reduced copy.
    virtual std::shared_ptr<Storage> tileStorage(const Surface& surface) = 0;
};

// Appends to a Frame, in as few batches as the order allows.
class Batcher {
public:
    explicit Batcher(Backend& backend);

    Frame& frame() { return frame_; }
    const Frame& frame() const { return frame_; }
    bool isOpen() const { return open_; }

    // Drops what was recorded, and keeps the main view's setup.
    void open();
    // As in lupa, drawing outside a frame is allowed, and the next beginFrame drops it.
    void ensureOpen() {
        if (!open_) [[unlikely]]
            open();
    }
    // Ends the last batch and section, so that the frame can be rendered.
    void close();
    // Lets go of the frame's textures and meshes. Its counts stay readable.
    void dropResources();

    void startSection(uint view, bool overlay);
    const BatchState& state() const { return state_; }
    void setState(const BatchState& state);
    void eraseMask();
    // The next shape starts a new one.
    void endBatch();
    // Null for none. Its values are read when a batch starts.
    void setShader(const std::shared_ptr<ShaderState>& shader);
    void shaderChanged(const ShaderState& shader);
    // The place in Frame::shadings of the shader as it is now, for drawing into the current view.
    int addShading(ShaderState& shader);

    // Whether a quad with that paint can join the open batch as it is.
    bool hasRoomForQuad(const PaintRef& paint) const { return nextQuad_ != quadLimit_ && fitsBatch(paint); }
    bool fitsBatch(const PaintRef& paint) const { return __builtin_expect(!paint.own, 1) || paint.own == batchOwn_; }
    void makeRoomForQuad(const PaintRef& paint);
    // Takes that room, which the caller fills in at once. `texture` tells lupa's records apart.
    Quad& takeQuad(const PaintRef& paint, uint uses, uint color, const void* texture) {
        batchUses_ |= paint.uses | uses;
        batchColors_ &= color;
        if (texture != quadTexture_) [[unlikely]] {
            quadTexture_ = texture, recordShape_ = this;
            endRepeats();
            *nextRecord_++ = mark();
        }
        return *nextQuad_++;
    }

    // Quicker still, for a run of rects, of discs or of sprites (`kind`). Call it after taking room for one. Room for
    // more like it can then be had with no other check, until the batch or the record ends or `endRepeats` is called.
    static constexpr uint sprites = kindDisc + 1;
    void allowRepeats(uint kind) { repeatLimits_[kind] = quadLimit_; }
    void endRepeats() { repeatLimits_ = {}; }
    bool canRepeat(uint kind) const { return std::less()(nextQuad_, repeatLimits_[kind]); }
    void addUses(uint uses) { batchUses_ |= uses; }
    Quad& repeatQuad(uint color) {
        batchColors_ &= color;
        return *nextQuad_++;
    }

    // As for quads, for `count` instances. `shape` tells records apart.
    bool hasRoomForInstances(std::size_t count) const {
        return count == 1 ? nextInstance_ != instanceLimit_ : count <= std::size_t(instanceLimit_ - nextInstance_);
    }
    void makeRoomForInstances(std::size_t count);
    bool continuesRecord(const void* shape, const void* texture) const {
        return shape == recordShape_ && texture == recordTexture_;
    }
    Placed* takeInstances(std::size_t count, const void* shape, const void* texture) {
        if (!continuesRecord(shape, texture)) {
            recordShape_ = shape, recordTexture_ = texture, quadTexture_ = this;
            *nextRecord_++ = mark();
        }
        nextInstance_->prefetchAhead();
        return std::exchange(nextInstance_, nextInstance_ + count);
    }
    Placed* addInstances(std::size_t count, const void* shape, const void* texture) {
        makeRoomForInstances(count);
        return takeInstances(count, shape, texture);
    }

    // Takes back the instances that were just added.
    void dropInstances(Placed* first);

    uint addPaint(const Paint& paint);
    uint addPart(Part part);
    // The part for that range and texture, which is added only once a frame.
    uint partFor(const std::shared_ptr<Geometry>& geometry, uint first, uint count, Storage* own) {
        return isLastPart(*geometry, first, count, own) ? geometry->lastPart : findPart(geometry, first, count, own);
    }
    void hold(const std::shared_ptr<Storage>& storage);

    Mark mark() const {
        return {static_cast<uint>(nextQuad_ - quads_.data()),
                static_cast<uint>(nextInstance_ - frame_.instances.data())};
    }
    // Where each of lupa's records starts.
    std::span<const Mark> records() const { return {records_.data(), nextRecord_}; }
    void endRecord() {
        recordShape_ = quadTexture_ = this;
        endRepeats();
    }

private:
    std::size_t makeRoomForRecords();
    void startBatch(bool isQuads);
    bool isLastPart(const Geometry& geometry, uint first, uint count, const Storage* own) const {
        if (geometry.usedIn != frame_.stamp) return false;
        const Part& last = frame_.parts[geometry.lastPart];
        return last.firstIndex == first && last.indexCount == count && last.own == own;
    }
    uint findPart(const std::shared_ptr<Geometry>& geometry, uint first, uint count, Storage* own);

    // A limit equals its cursor unless a batch of that kind is open, so that one test covers both. It also
    // stops where `records_` would be full if every shape started a record.
    Quad* nextQuad_ = nullptr;
    Quad* quadLimit_ = nullptr;
    std::array<Quad*, sprites + 1> repeatLimits_{};
    Placed* nextInstance_ = nullptr;
    Placed* instanceLimit_ = nullptr;
    Mark* nextRecord_ = nullptr;
    Storage* batchOwn_ = nullptr;
    uint batchUses_ = 0, batchColors_ = UINT32_MAX;  // the bits that all of its colours have
    // Of the open record, if it is one of quads, or of instances. `this` matches nothing.
    const void* quadTexture_ = this;
    const void* recordShape_ = this;
    const void* recordTexture_ = nullptr;

    Backend& backend_;
    Frame frame_;
    std::span<Quad> quads_;
    std::vector<Mark> records_;
    std::vector<uint> earlierParts_;  // for each part, another of the same geometry, or itself
    BatchState state_;
    std::shared_ptr<ShaderState> shader_;
    bool open_ = false, batchOpen_ = false;
};

}  // namespace corsac::draw
