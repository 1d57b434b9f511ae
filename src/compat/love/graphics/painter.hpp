#pragma once

#include "love/graphics/schedule.hpp"
#include "love/graphics/settings.hpp"
#include "love/graphics/stages.hpp"

namespace corsac::love {

// The state of love.graphics, and the batch that it is filling. A batch is a run of Quad records that one call draws.
// It goes on through changes of colour, transform and texture, and of the scissor or a shader's values if those come
// often.
class Painter {
public:
    static constexpr std::uint32_t quadsPerCall = 16384;
    // The fields of Quad::style.
    static constexpr std::uint32_t plainStyle = 1, fadeShift = 1, layerShift = 5, maxLayers = 2048, choiceShift = 16;
    static constexpr std::size_t maxStackDepth = 128;

    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    // The one that was last attached, or null.
    static Painter* current();
    // It draws nothing before this. Whether it is gamma-correct is settled by the first call.
    void attach(const Draw& draw, int samples, bool isGammaCorrect);
    Schedule& schedule();
    bool isGammaCorrect() const { return isGammaCorrect_; }

    Settings settings;
    // Call after writing to any setting but the colour and those of lines.
    void settingsChanged() { limit_ = next_, settingsAreStale_ = true; }
    void setColor(float r, float g, float b, float a) {
        settings.color = saturated({r, g, b, a});
        settings.packedColor = packedColorOf(settings.color);
    }
    // With Keep, drawing goes to the colours again.
    void setStencilAction(gfx::StencilOp action, int value);
    void setShader(ShaderBase* shader);
    const ShaderBase* shader() const { return shader_; }
    // The screen has both depth and stencil. Canvases with none of their own are lent what is asked for.
    void setTargets(Targets targets);
    // It keeps to the scissor and the colour mask.
    void clear(Clear clear);

    const Transform& transform() const { return *top_; }
    void translate(Point shift) { top_->flat.origin = top_->flat(shift); }
    void concatenate(Point right, Point down) { top_->flat = top_->flat * Affine{right, down}; }
    void scale(float x, float y) {
        concatenate({x, 0}, {0, y});
        top_->pixelScale *= (std::fabs(x) + std::fabs(y)) / 2.0;
    }
    void replaceTransform(const Matrix& matrix);
    void resetTransform();
    std::size_t stackDepth() const { return top_ - transforms_.data(); }
    // The caller keeps to the depth of the stack.
    void push() { top_[1] = top_[0], ++top_; }
    void pop() {
        if (top_->deep != top_[-1].deep) [[unlikely]]
            endBatch();
        --top_;
    }
    void pushSettings() { savedSettings_.push_back(settings); }
    void popSettings();

    // Where the next drawable goes, inside the current transform.
    void place(const Affine& placement) { placement_ = placement, deepPlacement_.reset(); }
    void place(const Matrix& placement);
    const Affine& placement() const { return placement_; }
    // With the current transform.
    Matrix placedMatrix() const;

    // Room for a record, whose style must include `styleOf` the texture. `area` is in square units.
    Quad& take(TextureBase& texture, float area = 0) {
        if (next_ == limit_ || texture.drawing.batch != batchId_) [[unlikely]]
            makeRoom(texture, area);
        return *next_++;
    }
    std::uint32_t styleOf(const TextureBase& texture) const { return texture.drawing.slot | sharedStyle_; }
    // The rectangle from the origin of `placed` to `size`.
    void sprite(TextureBase& texture, const Affine& placed, Point size, Point firstUv, Point lastUv,
                std::uint32_t layer) {
        if (next_ == limit_ || texture.drawing.batch != batchId_) [[unlikely]]
            makeRoomForSprite(texture, placed, size);
        *next_++ = placed.quad(size, firstUv, lastUv, settings.packedColor, styleOf(texture) | layer << layerShift);
        ++stats.draws;
    }
    // The triangles a, b, c and c, b, d, which have been transformed. `fades` has a bit for each transparent corner.
    void plain(PointPair ab, PointPair cd, std::uint32_t color, std::uint32_t fades = 0) {
        auto* const record = reinterpret_cast<Lanes*>(&take(white_));
        const draw::Ints rest{0, 0, int(color), int(plainStyle | fades << fadeShift | sharedStyle_)};
        record[0] = ab, record[1] = cd, record[2] = std::bit_cast<draw::Floats>(rest);
    }
    void plain(Point a, Point b, Point c, Point d, std::uint32_t color, std::uint32_t fades = 0) {
        plain(pairOf(a, b), pairOf(c, d), color, fades);
    }
    // As love::drawQuads.
    void quads(TextureBase& texture, std::span<const Quad> quads, Space space);
    // The same in Space::Local, with calls of their own, and so with no work for each quad.
    void copyQuads(TextureBase& texture, std::span<const Quad> quads);
    // Adds a call with the current state, colour, transform and placement, for the caller to give records or a mesh.
    // The schedule must be open.
    Call& addPlacedCall(TextureBase* texture);
    // The call that was added last, if `allowRepeats` was told of it and the state has stayed the same since, but for
    // the colour, the transform and the shader's values.
    const Call* repeatableCall(const TextureBase* texture) const {
        return !settingsAreStale_ && texture == repeatedTexture_ ? repeatable_ : nullptr;
    }
    void allowRepeats(Call& call, const TextureBase* texture) { repeatable_ = &call, repeatedTexture_ = texture; }
    // Has that call drawn again with those three as they are. It may fail.
    bool repeatCall();
    // That such a call will have.
    const gfx::Program& programFor(const TextureBase* texture) const;
    // For the inputs of a program that no mesh supplies. It has to be the first of a layout's buffers.
    static gfx::Attribute defaultAttribute(int location);
    const gfx::Slice& defaultAttributes() const { return defaults_; }
    void endBatch();

    void samplerChanged(TextureBase& texture);
    void valuesChanged(ShaderBase& shader);
    void texturesChanged(ShaderBase& shader);

    // Lua sets them back to 0.
    struct Stats {
        std::uint32_t draws = 0;    // that have joined or begun a batch
        std::uint32_t batches = 0;  // that those began
        std::uint32_t calls = 0;
    } stats;

private:
    using Lanes = draw::Floats;  // records are aligned to these

    void makeRoom(TextureBase& texture, float area);
    void makeRoomForSprite(TextureBase& texture, const Affine& placed, Point size);
    void makeRoomInChunk();
    bool hasSlotFor(const TextureBase& texture, bool isLarge) const;
    void startBatch(TextureBase& texture);
    void followSettings();
    void writeClip();
    gfx::Float4 constantColor() const { return isGammaCorrect_ ? linearColorOf(settings.color) : settings.color; }
    void addToBatch(TextureBase& texture, bool isLarge);
    Call& addCall(TextureBase& texture, bool isInBatch);
    gfx::RenderState renderState();
    void checkMainTexture(const TextureBase& texture) const;
    gfx::Binding bindingOf(TextureBase& texture, int binding, int element = 0);
    gfx::Bindings bindingsOf(TextureBase& texture);
    gfx::Binding whiteFor(const gfx::Slot& slot);
    const gfx::Bindings& shaderTextures();
    std::shared_ptr<const Geometry> quadGeometryFor(const gfx::Program& program) const;
    TextureBase& lentDepth(const TargetSlice& target);

    // The limit equals the cursor unless the open batch can take a record as it is.
    Quad *next_ = nullptr, *limit_ = nullptr;
    gfx::Stamp batchId_ = gfx::newStamp();
    std::uint32_t sharedStyle_ = 0;  // names the current set of values, or the current clip
    std::array<Transform, maxStackDepth + 1> transforms_;
    Transform* top_ = transforms_.data();
    TextureBase white_;  // stands for no texture

    Call* batch_ = nullptr;
    std::vector<gfx::Binding> slots_;  // of the batch, once it has several textures
    std::uint32_t slotCount_ = 0, maxSlots_ = 0;
    bool batchIsExclusive_ = false;  // its program reads one texture
    bool batchHasLargeQuad_ = false;
    bool settingsAreStale_ = false;
    int scissorChanges_ = 0;              // that have ended a batch in this recording
    std::optional<gfx::PixelRect> clip_;  // that `sharedStyle_` names
    Call* repeatable_ = nullptr;
    const TextureBase* repeatedTexture_ = nullptr;

    Quad *chunk_ = nullptr, *chunkEnd_ = nullptr;
    gfx::Bindings chunkBindings_;
    gfx::Stamp chunkRecording_ = 0;

    std::vector<Settings> savedSettings_;
    Affine placement_;
    std::optional<Matrix> deepPlacement_;
    gfx::StencilOp stencilAction_ = gfx::StencilOp::Keep;
    int stencilActionValue_ = 0;
    ShaderBase* shader_ = nullptr;
    gfx::Stamp samplersStamp_ = gfx::newStamp();  // changes with any texture's sampler
    gfx::Stamp targetsStamp_ = gfx::newStamp();
    bool isGammaCorrect_ = false;

    Stages stages_;
    std::optional<Schedule> schedule_;
    gfx::Slice defaults_, quadIndices_;
    gfx::Bindings noRecords_;
    std::shared_ptr<const Geometry> quadGeometry_;
    std::array<gfx::Texture, 4> whites_;                    // by kind
    std::vector<std::unique_ptr<TextureBase>> lentDepths_;  // the last used is last
};

}  // namespace corsac::love
