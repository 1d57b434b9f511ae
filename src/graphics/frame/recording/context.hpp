#pragma once

#include "frame/numbers.hpp"
#include "frame/recording/batcher.hpp"

namespace corsac::draw {

// What the 2D, scene and post recorders share: the frame that they append to, the drawing state, and the paints of
// textures. Methods named as in corsac::Draw do what that says.
//
// A call that games make for each object also has a `try` form. That does the whole of a call that has good arguments
// and needs no new paint, batch or room, or else changes nothing and gives false. It calls no function, so it compiles
// to a few dozen instructions with no stack frame. The form without `try` prepares or reports, and then shares its
// code.
class Context {
public:
    explicit Context(Backend& backend);

    // Tells this Draw's textures and shaders from those of others.
    Stamp id() const { return id_; }
    // Makes this the context in which the Draw of `owner` records retained batches.
    void recordFor(const Context& owner, Listener& listener);
    // Throws if it is that one. It is for calls that a batch cannot hold.
    void requireFrame(const char* call) const {
        if (batcher_.listener()) [[unlikely]]
            failInBatch(call);
    }

    // The frame

    Batcher& batcher() { return batcher_; }
    const Batcher& batcher() const { return batcher_; }
    const Frame& frame() const { return batcher_.frame(); }
    // Names the frame that was opened last, even after it has ended.
    Stamp frameId() const { return frameId_; }
    bool isOpen() const { return open_; }
    void open();
    // Drawing outside a frame is allowed, and the next beginFrame drops it.
    void ensureOpen() {
        if (!open_) [[unlikely]]
            open();
    }
    // Makes the frame ready to render. Call `release` once that is done.
    void close();
    void release();

    // State

    const State& state() const { return state_; }
    // The one place where a change of state takes effect: `edit` is given the State to write to, and then nothing that
    // was worked out from the old state is used again. So new state needs a field in State, and nothing here, unless
    // it is set on the GPU for a whole batch; then its field belongs in BatchState.
    template <class Edit>
    [[gnu::always_inline]] void change(Edit edit) {
        const BatchState batch = state_.batch;
        const ShaderState *shader = state_.shader.get(), *material = state_.material.get();
        edit(state_);
        const bool endsBatch =
            state_.shader.get() != shader || state_.material.get() != material || state_.batch != batch;
        batcher_.endRepeats();
        drawnLayout_.reset();
        if (endsBatch) batcher_.endBatch();
    }

    uint color() const { return color_; }
    void setColor(double r, double g, double b, double a);
    [[gnu::always_inline]] bool trySetColor(double r, double g, double b, double a) {
        const Ints channels = intsOf(Pair{r, g} * channelScale_ + half_, Pair{b, a} * channelScale_ + half_);
        if (any(channels)) [[unlikely]]
            return false;
        color_ = bytesOf(channels >> channelShift);
        return true;
    }
    void setTexture(const std::shared_ptr<Image>& image) {
        requireDrawable("draw:setTexture", image.get());
        select(image);
    }
    void clearTexture() { select(nullptr); }
    void setTextureRect(const UvRect& rect);
    void setBlend(Blend blend);
    // The rectangle is in the view's 2D coordinates, with no transform.
    void setClip(const std::optional<Rect>& clip);
    void beginMask(const BeginMaskOptions& options = {});
    void endMask(const MaskOptions& options);
    void setMask(const MaskOptions& options);
    void clearMask() { setMasking(Masking::Off); }
    // Whether a view of this frame is still between beginMask and endMask.
    bool isDrawingMask() const {
        return state_.batch.masking == Masking::Write || (state_.view != 0 && mainMasking_ == Masking::Write);
    }
    // Throws unless `shader` is alive and was made for this Draw.
    const ShaderState& requireOwn(const char* call, ShaderState* shader) const;
    // Null for none.
    void setShader(const std::shared_ptr<ShaderState>& shader);
    void setMaterial(const std::shared_ptr<ShaderState>& material);
    // Call after a shader has changed; a batch reads it when it starts. For numbers, Batcher::valuesChanged is quicker.
    void shaderChanged(const ShaderState& shader);

    // Views (views.cpp)

    const View& view() const { return frame().views[state_.view]; }
    // As `change`, for the current View.
    template <class Edit>
    void changeView(Edit edit) {
        edit(batcher_.frame().views[state_.view]);
        viewChanged();
    }
    // Adds a view to the frame, and gives its index. `checkView` throws if `addView` could not.
    void checkView(const ViewOptions& options);
    uint addView(const ViewOptions& options);
    // The main view gets back the clip and mask that it had, and any other starts with none.
    void enterView(uint index);
    void enterOverlay();
    void setClearColor(const Color& color);
    void resize();

    bool isFlat() const { return view().inOverlay || view().setup.lens == Lens::Flat; }
    TargetSize target() const { return open_ ? frame().targetOf(view()) : backend_.targetSize(); }
    // Of the 2D coordinates that shapes drawn now are in: the overlay's, if the scene is 3D.
    Layout layout() const { return layoutOf(view(), target(), view().inOverlay || !isFlat()); }
    const Layout& drawnLayout() const {
        // Between frames the window can change without notice.
        if (!drawnLayout_ || !open_) drawnLayout_ = layout().drawn();
        return *drawnLayout_;
    }
    uint section() const { return frame().sections.size() - 1; }
    // The current view's effects, or its distortions while those are being drawn. The overlay has neither.
    EffectList& effects(const char* call) {
        requireFrame(call);
        ensureOpen();
        return effectsOfOpenFrame(call);
    }
    EffectList& effectsOfOpenFrame(const char* call) {
        if (view().inOverlay) [[unlikely]]
            failInOverlay(call);
        if (state_.distorting) return batcher_.frame().distortions[state_.view];
        EffectList& list = batcher_.frame().effects[state_.view];
        list.setColorMask(call, state_.batch.colorMask);
        return list;
    }

    // Textures and their paints (paints.cpp). Asking for a paint opens the frame if need be.

    // Throws unless `image` is alive and was made for this Draw.
    const Image& requireDrawable(const char* call, const Image* image) const {
        if (!image || image->surface->ownerId != id_ || !image->surface->storage) [[unlikely]]
            failOnImage(call, image);
        return *image;
    }
    bool isCurrent(const Image::Cached& cached) const { return cached.stamp == state_.paintStamp; }
    // `uvOutside` says that the shape's own uv leaves 0..1.
    const PaintRef& selectedPaint(const char* call, bool uvOutside = false) {
        if (!isCurrent(state_.texture.cache[uvOutside])) [[unlikely]]
            findSelectedPaint(call, uvOutside);
        return state_.texture.cache[uvOutside].paint;
    }
    // Of all of an image. It is added once a frame.
    const PaintRef& paint(const char* call, const Image& image, bool uvOutside = false) {
        Image::Cached& cached = image.cache[uvOutside];
        if (!isCurrent(cached)) [[unlikely]] {
            cached.paint = addPaint(call, image, {}, uvOutside);
            cached.stamp = state_.paintStamp;
        }
        return cached.paint;
    }
    PaintRef addPaint(const char* call, const Image& image, const UvRect& rect, bool uvOutside);
    // Call before a texture's pixels change. Gives the section that the change must come before.
    uint orderChange(const Surface& surface);
    // Call after a texture's pixels have changed or it has been released.
    void dropPaints();

private:
    [[gnu::always_inline]] void select(const std::shared_ptr<Image>& image) {
        if (state_.texture.image == image && !state_.texture.rect) return;
        // The old image is let go of afterwards, so that the compiler can see that no batch ends here.
        std::shared_ptr<Image> other = image;
        change([&](State& state) {
            Selection& texture = state.texture;
            texture.surface = other ? other->surface.get() : nullptr;
            texture.image.swap(other);
            texture.rect.reset();
            // All of the image is selected, so any paint that it has will do.
            texture.cache[0] = image ? image->cache[0] : Image::Cached{};
            texture.cache[1].stamp = 0;
        });
    }
    void setMasking(Masking masking, const MaskRule& rule = {});
    void viewChanged();
    void findSelectedPaint(const char* call, bool uvOutside);
    [[noreturn]] void failOnImage(const char* call, const Image* image) const;
    [[noreturn]] static void failInBatch(const char* call);
    [[noreturn]] static void failInOverlay(const char* call);

    // With this many bits of fraction a channel of 17 overflows, so one test finds colours in bytes as well as NaN.
    static constexpr int channelShift = 19;

    uint color_ = UINT32_MAX;
    // Constants that GCC would otherwise put together in every call.
    Pair channelScale_ = Pair{255, 255} * double{1 << channelShift}, half_ = Pair{0.5, 0.5} * double{1 << channelShift};
    State state_;
    Batcher batcher_;
    Backend& backend_;
    Backend* textureBackend_ = &backend_;  // which is the owner's, for a retained batch
    Stamp id_ = newStamp(), frameId_ = 0;
    bool open_ = false;
    mutable std::optional<Layout> drawnLayout_;
    // The shader that was selected before, in this frame. Going back to it then changes no count of references, which
    // would wait for the quads so far to cross the bus.
    std::shared_ptr<ShaderState> spareShader_;
    // What the main view had when another interrupted it.
    std::optional<Rect> mainClip_;
    Masking mainMasking_ = Masking::Off;
    MaskRule mainRule_;
};

}  // namespace corsac::draw
