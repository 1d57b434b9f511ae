#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

inline constexpr std::uint32_t noView = UINT32_MAX;

// What keeps apart those of the pool's images that are needed at the same time.
enum Role : std::uint8_t {
    WindowRole,
    CanvasRole,
    MainSceneRole,
    WindowSceneRole,
    CanvasSceneRole,
    BlurRole,
    GlowRole,
    DistortionRole,
    GradedRole,
    WidenedRole,
    SceneCopyRole,
    UnseenRole,
    LampAtlasRole,
    OcclusionRole,
    SmoothedRole,
    GBufferRole
};

// The images that a pass draws into.
struct Target {
    gfx::Texture image, multisampled, depth;
    TextureStorage* canvas = nullptr;
    std::optional<Float4> background;           // what the first pass starts from; none if it writes every pixel
    bool colorKept = false;                     // from earlier passes, or earlier frames
    std::uint32_t depthOwner = noView;          // the view whose depth it holds
    bool depthReadOnly = false;                 // in its next pass, whose shaders may then read it
    std::vector<TextureStorage*> moreCanvases;  // the colour targets after the first
    // Or else these, for deferred shading. They keep nothing from one pass to the next.
    std::vector<gfx::Texture> gBuffer;

    Size size() const { return image.size(); }
    Rect area() const { return {0, 0, double(size().width), double(size().height)}; }
    int samples() const { return multisampled ? multisampled.options().samples : 1; }

    // These take images from the pool.
    void addSamples(Stores& stores, int count, Role role, bool areRead = false);
    // Only if one of the `sections` that `drawnHere` accepts needs depth or a mask.
    void addDepth(Encoder& encoder, std::span<const draw::Section> sections,
                  const std::function<bool(const draw::Section&)>& drawnHere, Role role, bool isRead = false);
    // Only if the device can. The image must be storage with one sample, and any depth must be read.
    void addGBuffer(Stores& stores);
};

// The target of a view that draws into canvases. It has a depth buffer only if one of them holds depth.
Target targetOf(Stores& stores, const draw::View& view, std::uint32_t viewIndex);

Float4 clearValueOf(const Color& color, bool hasAlpha, bool holdsFloats = false);

// Keeps a pass open for as long as drawing stays on one target.
class Passes {
public:
    explicit Passes(Encoder& encoder) : encoder_(encoder) {}

    // The target must stay where it is until its pass ends.
    void begin(Target& target);
    void end();
    // These work on the open target.
    void clearColor(const Rect& pixels, const Color& color) const;
    void clearDepth(const Rect& pixels, std::optional<float> depth, std::optional<std::uint8_t> stencil = {}) const;
    void drawBars(const draw::Layout& layout) const;

private:
    Encoder& encoder_;
    Target* open_ = nullptr;
};

}  // namespace corsac::render
