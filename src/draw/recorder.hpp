#pragma once

#include "draw/batcher.hpp"
#include "draw/layers.hpp"
#include "draw/model_stack.hpp"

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
// game calls per object have a `try` form too; see recorder_quick.hpp.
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

    void setColor(double r, double g, double b, double a);
    inline bool trySetColor(double r, double g, double b, double a);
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
    Affine2 toPixels() const {
        if (!toPixels_ && !batcher_.isOpen()) return findToPixels();
        if (!toPixels_) toPixels_ = findToPixels();
        return *toPixels_;
    }
    // Call after a change to the window's size or the view's setup.
    void layoutChanged() { toPixels_.reset(); }
    bool isFlat() const { return view().inOverlay || view().setup.lens == Lens::Flat; }

    void rect(double x, double y, double width, double height);
    inline bool tryRect(double x, double y, double width, double height);
    void sprite(const Image* image, double x, double y, double angle, double scaleX, double scaleY);
    inline bool trySprite(const Image* image, double x, double y, double angle, double scaleX, double scaleY,
                          const char* call = nullptr);
    // The same, unturned and at its own size. The first is quicker still, after another such sprite.
    inline bool tryRepeatSprite(const Image* image, double x, double y);
    inline bool trySpriteAt(const Image* image, double x, double y, const char* call = nullptr);
    // Draws `image` upright over `rect`. For slices.
    void image(const char* call, const Image& image, const Rect& rect);
    // Likewise for the part `uv` of it.
    void image(const char* call, const Image& image, const Rect& rect, const UvRect& uv);
    // A parallelogram with a colour and a blend of its own.
    void particle(const char* call, const PaintRef& paint, uint blendStyle, uint color, Vec2 corner, Vec2 across,
                  Vec2 up);
    // For glyphs: a grid whose rows run down the picture, and an image over its cells left, top, width, height.
    struct Grid {
        Floats origin, across, down;
    };
    inline Grid gridAt(Pair origin, Vec2 cell) const;
    void glyph(const char* call, const Grid& grid, const Image& image, Floats cells, uint color);
    inline bool tryGlyph(const Grid& grid, const Image& image, Floats cells, uint color, const char* call = nullptr);
    void ellipse(const char* call, Vec2 center, Vec2 radii, double outline);
    inline bool tryDisc(double x, double y, double radius);
    void roundedRect(const char* call, const Rect& rect, double radius, double outline);
    void arc(Vec2 center, double radius, double from, double to, double outline);
    void line(Vec2 from, Vec2 to, double width);
    // An untextured triangle of the current colour. Bit i of `faded` makes corner i transparent.
    void triangle(const char* call, Vec2 a, Vec2 b, Vec2 c, uint faded);
    // One with the selected texture. `uvOutside` says that some uv of the shape that it belongs to leaves 0..1.
    void triangle(const char* call, const Vertex2D& a, const Vertex2D& b, const Vertex2D& c, bool uvOutside,
                  uint faded = 0);

    // 3D (recorder_3d.cpp)

    void pushModel();
    bool tryPushModel() { return models_.tryPush(); }
    void popModel() { models_.pop(); }
    void resetModel() { models_.reset(); }
    void translate(double x, double y, double z);
    inline bool tryTranslate(double x, double y, double z);
    void scale(double x, double y, double z) {
        requireUsable("draw:scale", "x y z", x, y, z);
        models_.scale(x, y, z);
    }
    void rotate(double angle, double x, double y, double z);
    inline bool tryRotate(double angle, double x, double y, double z);

    void cube(double x, double y, double z, double size);
    inline bool tryCube(double x, double y, double z, double size);
    void sphere(double x, double y, double z, double radius, int segments);
    void plane(double x, double y, double z, double width, double depth);
    void mesh(const MeshState& mesh, const Vec3& at, const Vec3& scale);
    inline bool tryMesh(const MeshState& mesh, const Vec3& at, const Vec3& scale);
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
    // All of a quad but where it is.
    struct Brush {
        const char* call;  // null if the quad may be given up
        const PaintRef& paint;
        uint style, uses, color;
        const void* texture;  // tells lupa's records apart
    };

    Brush brushOf(const char* call, const PaintRef& paint, uint kind, uint uses) const {
        return {call, paint, blendStyle_ | kind << styleKindShift, blendUses_ | uses, color_, selectedSurface_};
    }
    void select(const std::shared_ptr<Image>& image) {
        if (selected_ != image) selected_ = image;
        selectedSurface_ = image ? image->surface.get() : nullptr;
        textureRect_ = {};
        wholeTexture_ = true;
        forgetSelectedPaints();
    }
    void forgetSelectedPaints() { selectedPaints_[0].stamp = selectedPaints_[1].stamp = solid_.stamp = 0; }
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
    [[noreturn]] void failOnEffect(const char* call) const;
    void effect(const char* call, const Vec3& at, Floats widthAndShape, uint kind, uint uses);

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
    Affine2 findToPixels() const;
    void box(const Brush& brush, const Rect& rect);
    void quad(const Brush& brush, Vec2 corner, Vec2 across, Vec2 up);
    inline bool tryBox(const Brush& brush, Pair corner, Pair size);
    inline bool tryQuad(const Brush& brush, Pair corner, Pair across, Pair up);
    void record(const Brush& brush, Floats first, Floats second);
    inline bool trySelected(uint kind, uint uses, Pair corner, Pair size);
    inline bool tryRecord(const Brush& brush, Floats first, Floats second);
    void prepareSprite(const Image& image) const;
    bool isLastSolid(const Geometry* geometry) const {
        return solid_.stamp == paintStamp_ && solid_.geometry == geometry;
    }
    // Places what `solid_` describes.
    inline bool tryPlace(const void* shape, const Vec3& at, const Vec3& scale, bool mayStartRecord);
    void corners(const char* call, const PaintRef& paint, uint style, uint uses, const void* texture, Vec2 a, Vec2 b,
                 Vec2 c);
    void place(const char* call, const std::shared_ptr<Geometry>& geometry, uint first, uint count, const void* shape,
               const Vec3& at, const Vec3& scale);

    Backend& backend_;
    Batcher batcher_;
    Layers layers_;
    Stamp id_ = newStamp();
    int sceneRecords_ = 0;

    uint color_ = UINT32_MAX;
    // Constants that GCC would otherwise put together in every call.
    Pair channelScale_{255, 255}, half_{0.5, 0.5};
    Floats largest_ = Floats{} + static_cast<float>(maxMagnitude);
    // For repeated shapes: how a size moves the corner and turns over when y grows downwards, and the style of each
    // kind.
    Pair flipShift_{}, flipScale_{1, 1};
    std::array<uint, 2> repeatStyles_{};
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
    mutable std::optional<Affine2> toPixels_;
    TransformStack<Affine2, stack2DDepth> stack2D_;
    // What the main view had when another interrupted it.
    TransformStack<Affine2, stack2DDepth> mainStack2D_;
    std::optional<Rect> mainClip_;
    Masking mainMasking_ = Masking::Off;

    ModelStack models_;
    // The last mesh or shape that was drawn. It has a stamp if it was whole, until the texture or the blend changes.
    struct Solid {
        Stamp stamp = 0;
        const Geometry* geometry = nullptr;
        uint style = 0, part = 0, uses = 0;
    } solid_;
    std::shared_ptr<Geometry> cube_, plane_;
    std::map<int, std::shared_ptr<Geometry>> spheres_;
};

}  // namespace corsac::draw
