#pragma once

#include "base/unset_vector.hpp"
// What a frame holds, as plain data. Recorder fills it in, and the renderer reads it.

#include "frame/effects.hpp"
#include "frame/geometry.hpp"
#include "frame/material_maps.hpp"
#include "frame/placed.hpp"
#include "frame/shader.hpp"
#include "frame/view.hpp"

#include <corsac/gfx/draw_call.hpp>

namespace corsac::retained {
struct Drawing;
struct Records;
}  // namespace corsac::retained

namespace corsac::draw {

class Interlude;

// A range of a geometry's indices, with the textures that have to be bound for it.
struct Part {
    std::shared_ptr<const Geometry> geometry;
    uint firstIndex = 0, indexCount = 0;
    Storage* own = nullptr;
    Storage* ownEmissive = nullptr;
    Bounds bounds;
    uint firstJoint = 0;
    bool skinned = false;
    bool closed = false;  // as in Geometry
    // From `firstJoint`, it has this many entries of Frame::joints. The last of them hold its morph weights.
    uint jointRows = 0, weightCount = 0;
    uint maps = 0;  // in Frame::maps, from 1

    static uint rowsOfWeights(uint count) { return (count + 5) / 6; }
};

// shaders/blend.glsl has the same numbers.
enum class Blending : std::uint8_t { Over, Multiply, Replace, Subtract, Screen, Lighten, Darken };
enum class Culling : std::uint8_t { None, Back, Front };
enum class Masking : std::uint8_t { Off, Restart, Write, Test };

// How the stencil is written or tested.
struct MaskRule {
    gfx::Compare test = gfx::Compare::Always;  // of `value` against what is stored
    gfx::StencilOp action = gfx::StencilOp::Keep;
    std::uint8_t value = 0;
    friend bool operator==(const MaskRule&, const MaskRule&) = default;
};

// What is set on the GPU for a batch, rather than written in each record.
struct BatchState {
    Blending blending = Blending::Over;
    Masking masking = Masking::Off;
    Culling culling = Culling::None;
    std::uint8_t colorMask = allChannels;
    MaskRule maskRule;
    std::optional<Rect> clip;  // in the 2D coordinates of its section

    void setMask(Masking how, const MaskRule& rule = {}) {
        masking = how, maskRule = how == Masking::Off ? MaskRule{} : rule;
    }
    bool readsTarget() const {
        return (blending == Blending::Lighten || blending == Blending::Darken) && masking != Masking::Write;
    }
    friend bool operator==(const BatchState&, const BatchState&) = default;
};

// Those of a batch's records that have one clip and one set of values for the uniforms. It ends where the next starts.
struct BatchSpan {
    uint first = 0;
    uint firstByte = 0;  // as in Shading
    std::optional<Rect> clip;
};

// A run of quads, or of instances, that one pipeline draws. One whose masking is Restart is empty, and erases the mask.
struct Batch {
    bool isQuads = true;
    uint first = 0, end = 0;
    uint uses = 0;
    Storage* own = nullptr;  // for quads
    BatchState state;
    int shading = -1;   // in Frame::shadings
    int rawCall = -1;   // in Frame::rawCalls; a batch that has one is otherwise empty
    int retained = -1;  // in Frame::retained; a batch that has one has a single record, which is not drawn
    // Quads may differ in these too, and instances in their spans' values. Each range is empty or has several entries,
    // of which the first repeats the above.
    uint firstTexture = 0, endTexture = 0;  // in Frame::batchTextures
    uint firstSpan = 0, endSpan = 0;        // in Frame::spans

    bool isMixed() const { return endTexture > firstTexture || endSpan > firstSpan; }
};

// A run of batches in one view. A view has several if it has an overlay, is interrupted by another view, or has a
// texture changed under it.
struct Section {
    uint view = 0;
    bool overlay = false;
    uint firstBatch = 0, endBatch = 0;
    int interlude = -1;  // in Frame::interludes; it follows the batches
};

struct Frame {
    Stamp stamp = 0;
    TargetSize window;
    std::vector<View> views;              // the first is the main view
    std::vector<EffectList> effects;      // one for each view, and maybe some empty ones
    std::vector<EffectList> distortions;  // likewise
    std::vector<Section> sections;
    std::vector<Batch> batches;
    std::vector<Storage*> batchTextures;
    std::vector<BatchSpan> spans;
    uint quadCount = 0;  // the quads themselves are written straight to the renderer's memory
    // The CPU reads that memory very slowly, so the quads of batches that read their target are here too, in their
    // places.
    std::vector<Quad> readableQuads;
    // It may be longer than the batches need. The first pass that culls an instance settles it.
    mutable std::vector<Placed> instances;
    std::vector<Part> parts;
    std::vector<Paint> paints;
    std::vector<MaterialMaps> maps;
    UnsetVector<Matrix3x4> joints;
    std::vector<PointLight> pointLights;
    std::vector<std::shared_ptr<Storage>> textures;
    std::vector<Shading> shadings;
    std::vector<std::byte> shaderValues;
    std::vector<gfx::DrawCall> rawCalls;
    std::vector<std::shared_ptr<Interlude>> interludes;
    std::vector<std::shared_ptr<const corsac::retained::Drawing>> retained;
    std::vector<std::shared_ptr<corsac::retained::Records>> retainedUploads;  // what those need, and the GPU may lack

    std::span<const Batch> batchesOf(const Section& section) const {
        return std::span(batches).subspan(section.firstBatch, section.endBatch - section.firstBatch);
    }
    // Those that start before the record `end`.
    std::span<const BatchSpan> spansOf(const Batch& batch, uint end) const {
        uint last = batch.endSpan;
        while (last > batch.firstSpan && spans[last - 1].first >= end) --last;
        return std::span(spans).first(last).subspan(batch.firstSpan);
    }
    const Shading* shadingOf(const Batch& batch) const {
        return batch.shading < 0 ? nullptr : &shadings[batch.shading];
    }
    TargetSize targetOf(const View& view) const;
};

}  // namespace corsac::draw
