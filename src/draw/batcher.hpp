#pragma once

#include "draw/frame.hpp"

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
    // Null for none. Its values are read when a batch starts.
    void setShader(const std::shared_ptr<ShaderState>& shader);
    void shaderChanged(const ShaderState& shader);
    // The place in Frame::shadings of the shader as it is now, for drawing into the current view.
    int addShading(ShaderState& shader);

    // Room for one quad, which the caller fills in at once. `texture` tells lupa's records apart.
    Quad& addQuad(const PaintRef& paint, uint uses, const void* texture) {
        if (nextQuad_ == quadLimit_ || (paint.own && paint.own != batchOwn_)) [[unlikely]]
            makeRoomForQuad(paint.own);
        batchUses_ |= paint.uses | uses;
        countRecord(nullptr, texture);
        return *nextQuad_++;
    }

    // Likewise for `count` instances. `shape` tells records apart.
    Placed* addInstances(std::size_t count, const void* shape, const void* texture) {
        if (count > static_cast<std::size_t>(instanceLimit_ - nextInstance_)) [[unlikely]]
            makeRoomForInstances(count);
        countRecord(shape, texture);
        return std::exchange(nextInstance_, nextInstance_ + count);
    }

    // Takes back the instances that were just added.
    void dropInstances(Placed* first);

    uint addPaint(const Paint& paint);
    uint addPart(Part part);
    // The part for that range and texture, which is added only once a frame.
    uint partFor(const std::shared_ptr<Geometry>& geometry, uint first, uint count, Storage* own) {
        if (geometry->usedIn == frame_.stamp) {
            const Part& last = frame_.parts[geometry->lastPart];
            if (last.firstIndex == first && last.indexCount == count && last.own == own) return geometry->lastPart;
        }
        return findPart(geometry, first, count, own);
    }
    void hold(const std::shared_ptr<Storage>& storage);

    Mark mark() const {
        return {static_cast<uint>(nextQuad_ - quads_.data()),
                static_cast<uint>(nextInstance_ - frame_.instances.data())};
    }
    // Where each of lupa's records starts.
    const std::vector<Mark>& records() const { return records_; }
    void endRecord() { recordShape_ = this; }

private:
    void countRecord(const void* shape, const void* texture) {
        if (shape == recordShape_ && texture == recordTexture_) [[likely]]
            return;
        recordShape_ = shape;
        recordTexture_ = texture;
        records_.push_back(mark());
    }
    void makeRoomForQuad(Storage* own);
    void makeRoomForInstances(std::size_t count);
    void startBatch(bool isQuads);
    void endBatch();
    uint findPart(const std::shared_ptr<Geometry>& geometry, uint first, uint count, Storage* own);

    // A limit equals its cursor unless a batch of that kind is open, so that one test covers both.
    Quad* nextQuad_ = nullptr;
    Quad* quadLimit_ = nullptr;
    Placed* nextInstance_ = nullptr;
    Placed* instanceLimit_ = nullptr;
    Storage* batchOwn_ = nullptr;
    uint batchUses_ = 0;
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
