#pragma once

#include "draw/batcher.hpp"
#include "draw/layers.hpp"
#include "draw/numbers.hpp"

#include <corsac/draw.hpp>

#include <functional>

namespace corsac::draw {

// How a part of a model is coloured.
struct Material {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    const Image* base = nullptr;
    const Image* emissiveMap = nullptr;
    Color color;
    Color emissive = {0, 0, 0};
    Alpha alpha = Alpha::Opaque;
    double cutoff = 0.5;  // for Alpha::Mask
    bool unlit = false;

    // As in Image.
    mutable std::array<Image::Cached, 2> cache{};
};

inline uint styleOf(Blend blend) {
    return blend == Blend::Add ? styleAdd : blend == Blend::Premultiplied ? stylePremultiplied : styleAlpha;
}

// Checks each drawing call and turns it into records. Methods named as in corsac::Draw do what that says. Those that a
// game calls per object are inline, so that the C interface compiles to one function for each.
class Recorder {
public:
    explicit Recorder(Backend& backend);

    // Frames and state (recorder.cpp)

    void beginFrame();
    // Ends the frame, calls `render` with it, and resets what lasts only a frame.
    void endFrame(const std::function<void(const Frame&)>& render);
    Batcher& batcher() { return batcher_; }
    const Batcher& batcher() const { return batcher_; }
    Layers& layers() { return layers_; }
    Stamp id() const { return id_; }
    int sceneRecords() const { return sceneRecords_; }

    void setColor(double r, double g, double b, double a) {
        requireUsable("draw:setColor", "r g b a", r, g, b, a);
        color_ = packColor(r, g, b, a);
        colorUses_ = isOpaque(color_) ? blendUses_ : blendUses_ | useBlending;
    }
    uint color() const { return color_; }
    void setTexture(const std::shared_ptr<Image>& image) {
        requireDrawable("draw:setTexture", image.get());
        select(image);
    }
    void setTexture(int layer);
    void clearTexture() { select(nullptr); }
    void setTextureRect(const UvRect& rect);
    bool hasTexture() const { return selected_ != nullptr; }
    void setBlend(Blend blend);
    Blend blend() const { return blend_; }
    void setClip(const Rect& rect);
    void clearClip();
    void beginMask();
    void endMask(bool invert);
    void clearMask();

    // Throws unless `image` is alive and was made for this Draw.
    const Image& requireDrawable(const char* call, const Image* image) const {
        if (!image || image->surface->ownerId != id_ || !image->surface->storage) [[unlikely]]
            failOnImage(call, image);
        return *image;
    }
    // Call before a texture's pixels change. Gives the section that the change must come before.
    uint orderChange(const Surface& surface);
    // Call after a texture's pixels have changed or it has been released.
    void textureChanged(const Surface& surface);

    // Views and light (recorder_views.cpp)

    void beginView(const ViewOptions& options);
    void endView();
    void beginOverlay();
    void setClearColor(const Color& color);
    void setCamera(const Camera& camera);
    void setViewProjection(const Mat4& matrix);
    void setCurvature(double radius);
    void setOrtho(const std::optional<OrthoOptions>& options);
    void setLighting(const SceneLighting& lighting) { view().setup.lighting = lighting; }
    void pointLight(const Vec3& position, double radius, double intensity);
    void endShadowCasters(std::optional<std::span<const int>> counts);

    View& view() { return batcher_.frame().views[viewIndex_]; }
    const View& view() const { return batcher_.frame().views[viewIndex_]; }
    TargetSize target() const;
    // Of the 2D coordinates that shapes drawn now are in: the overlay's, if the scene is 3D.
    Layout layout() const;

    // 2D (recorder_2d.cpp)

    void push2D();
    void pop2D();
    void reset2D();
    const Affine2& transform2D() const { return stack2D_.top(); }
    void setTransform2D(const char* call, const Affine2& transform);
    // Whether y grows downwards for shapes drawn now.
    bool yDown() const { return yDown_; }
    // From the coordinates of shapes drawn now to pixels from the target's top left. Meaningless under a 3D camera.
    Affine2 toPixels() const;
    bool isFlat() const { return view().inOverlay || view().setup.lens == Lens::Flat; }

    void rect(double x, double y, double width, double height) {
        constexpr const char* call = "draw:rect";
        requireUsable(call, "x y width height", x, y, width, height);
        const PaintRef& paint = selectedPaint(call, false);
        if (plain2D_) [[likely]]
            batcher_.addQuad(paint, colorUses_, selectedSurface_) = {
                float(x), float(y), float(width), 0, 0, float(height), color_, paint.index | blendStyle_};
        else
            box(call, paint, kindPlain, 0, {x, y, width, height});
    }
    void sprite(const Image* image, double x, double y, double angle, double scaleX, double scaleY);
    // Draws `image` upright over `rect`, in the current colour or in `color`. For glyphs and slices.
    void image(const char* call, const Image& image, const Rect& rect) { this->image(call, image, rect, color_); }
    void image(const char* call, const Image& image, const Rect& rect, uint color);
    // Likewise for the part `uv` of it.
    void image(const char* call, const Image& image, const Rect& rect, const UvRect& uv);
    // A parallelogram with a colour and a blend of its own.
    void particle(const char* call, const PaintRef& paint, uint blendStyle, uint color, Vec2 corner, Vec2 across,
                  Vec2 up);
    void ellipse(const char* call, Vec2 center, Vec2 radii, double outline);
    void roundedRect(const char* call, const Rect& rect, double radius, double outline);
    void arc(Vec2 center, double radius, double from, double to, double outline);
    void line(Vec2 from, Vec2 to, double width);
    // An untextured triangle of the current colour. Bit i of `faded` makes corner i transparent.
    void triangle(const char* call, Vec2 a, Vec2 b, Vec2 c, uint faded);
    // One with the selected texture. `uvOutside` says that some uv of the shape that it belongs to leaves 0..1.
    void triangle(const char* call, const Vertex2D& a, const Vertex2D& b, const Vertex2D& c, bool uvOutside,
                  uint faded = 0);

    // 3D (recorder_3d.cpp)

    void pushModel() {
        if (!models_.push()) [[unlikely]]
            failOnModelStack();
    }
    void popModel() { models_.pop(); }
    void resetModel() { models_.reset(); }
    void translate(double x, double y, double z) {
        requireUsable("draw:translate", "x y z", x, y, z);
        models_.top().offset = models_.top().apply(x, y, z);
    }
    void scale(double x, double y, double z) {
        requireUsable("draw:scale", "x y z", x, y, z);
        models_.top().axes = models_.top().scaled(x, y, z).axes;
    }
    void rotate(double angle, double x, double y, double z);

    void cube(double x, double y, double z, double size);
    void sphere(double x, double y, double z, double radius, int segments);
    void plane(double x, double y, double z, double width, double depth);
    void mesh(const MeshState& mesh, const Vec3& at, const Vec3& scale);
    void meshRange(const MeshState& mesh, int first, int count, const Vec3& at, const Vec3& scale);
    void instances(const MeshState& mesh, std::span<const Instance> instances, const Vec3& at);
    // Draws one part of a model, tinted by the current colour: world = M * (scale * node * skinned vertex) + at. With
    // `joints`, the mesh must have a skin (MeshState::setSkin).
    void modelPart(const MeshState& mesh, const Material& material, const Mat4& node, std::span<const Mat4> joints,
                   const Vec3& at, double scale);

    // Effects (recorder_effects.cpp)

    void billboard(double x, double y, double z, double size, double angle);
    void beam(const Vec3& from, const Vec3& to, double width);
    // For those who add many at once: the current view's list, the current section, and an image's paint.
    EffectList& effects(const char* call);
    uint section() const { return batcher_.frame().sections.size() - 1; }
    const PaintRef& paint(const char* call, const Image& image) { return wholePaint(call, image, false); }
    const Vec3& modelOrigin() const { return models_.top().offset; }

    // Post-processing (recorder_post.cpp)

    void setPost(const Post& post);
    void beginDistortion();
    void endDistortion();
    void shockWave(const Vec3& at, double radius, double width, double strength);
    void heatHaze(const Vec3& at, double size, double time, double strength);

private:
    void select(const std::shared_ptr<Image>& image) {
        if (selected_ != image) selected_ = image;
        selectedSurface_ = image ? image->surface.get() : nullptr;
        textureRect_ = {};
        wholeTexture_ = true;
        forgetSelectedPaints();
    }
    void forgetSelectedPaints() { selectedPaints_[0].stamp = selectedPaints_[1].stamp = 0; }
    // These open the frame if need be.
    const PaintRef& selectedPaint(const char* call, bool uvOutside) {
        Image::Cached& cached = selectedPaints_[uvOutside];
        if (cached.stamp != paintStamp_) [[unlikely]]
            findSelectedPaint(call, uvOutside);
        return cached.paint;
    }
    const PaintRef& wholePaint(const char* call, const Image& image, bool uvOutside) {
        Image::Cached& cached = image.cache[uvOutside];
        if (cached.stamp != paintStamp_) [[unlikely]] {
            cached.paint = addPaint(call, image, {}, uvOutside);
            cached.stamp = paintStamp_;
        }
        return cached.paint;
    }
    void findSelectedPaint(const char* call, bool uvOutside);
    PaintRef addPaint(const char* call, const Image& image, const UvRect& rect, bool uvOutside);
    PaintRef shapePaint(const char* call, const std::array<float, 3>& shape);
    PaintRef materialPaint(const Material& material, bool uvOutside);
    uint tileUses(const char* call, std::uint64_t layers);
    void addTiles(std::uint64_t layers);
    [[noreturn]] void failOnImage(const char* call, const Image* image) const;
    [[noreturn]] static void failOnModelStack();
    [[noreturn]] void failOnEffect(const char* call) const;
    void effect(const char* call, const Vec3& at, double width, const std::array<float, 3>& shape, uint kind,
                uint uses);

    EffectList& effectList() {
        return (distorting_ ? batcher_.frame().distortions : batcher_.frame().effects)[viewIndex_];
    }
    void distortion(const char* call, Vec3 at, double size, double parameter, double strength, uint kind);
    void lens(const char* call, const PaintRef& paint, uint color, Vec2 corner, Vec2 across, Vec2 up);
    // Call when a view ends, and the other when the frame does.
    void readPostShader();
    void endPost();

    void enterView(uint index);
    void refresh2D();
    void box(const char* call, const PaintRef& paint, uint kind, uint uses, const Rect& rect);
    void quad(const char* call, const PaintRef& paint, uint style, uint uses, uint color, const void* texture,
              Vec2 corner, Vec2 across, Vec2 up);
    void corners(const char* call, const PaintRef& paint, uint style, uint uses, const void* texture, Vec2 a, Vec2 b,
                 Vec2 c);
    void place(const char* call, const std::shared_ptr<Geometry>& geometry, uint first, uint count, const void* shape,
               const Vec3& at, const Vec3& scale);

    Backend& backend_;
    Batcher batcher_;
    Layers layers_;
    Stamp id_ = newStamp();
    int sceneRecords_ = 0;

    uint color_ = UINT32_MAX, colorUses_ = 0;
    Blend blend_ = Blend::Alpha;
    uint blendStyle_ = styleAlpha, blendUses_ = 0;
    // Changes whenever the paints made so far may not be used again.
    Stamp paintStamp_ = newStamp();
    std::shared_ptr<Image> selected_;
    const Surface* selectedSurface_ = nullptr;
    UvRect textureRect_;
    bool wholeTexture_ = true;
    std::array<Image::Cached, 2> selectedPaints_{};
    Image::Cached lastShapePaint_;
    uint lastShapeBase_ = 0;
    std::uint64_t tilesAdded_ = 0, tilesWanted_ = 0;
    std::array<uint, tileLayers> tileUses_{};

    uint viewIndex_ = 0;
    bool plain2D_ = true, yDown_ = false, distorting_ = false;
    TransformStack<Affine2, stack2DDepth> stack2D_;
    // What the main view had when another interrupted it.
    TransformStack<Affine2, stack2DDepth> mainStack2D_;
    std::optional<Rect> mainClip_;
    Masking mainMasking_ = Masking::Off;

    TransformStack<Affine3, modelStackDepth> models_;
    std::shared_ptr<Geometry> cube_, plane_;
    std::map<int, std::shared_ptr<Geometry>> spheres_;
};

}  // namespace corsac::draw
