#pragma once

#include "render/encoder.hpp"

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
    WidenedRole
};

// The images that a pass draws into.
struct Target {
    gpu::Image* image = nullptr;
    gpu::Image* multisampled = nullptr;
    gpu::Image* depth = nullptr;
    TextureStorage* canvas = nullptr;
    std::optional<VkClearValue> background;  // what the first pass starts from; none if it writes every pixel
    bool colorKept = false;                  // from earlier passes, or earlier frames
    std::uint32_t depthOwner = noView;       // the view whose depth it holds
    bool depthReadOnly = false;              // in its next pass, whose shaders may then read it

    Size size() const { return {int(image->spec().width), int(image->spec().height)}; }
    Rect area() const { return {0, 0, double(image->spec().width), double(image->spec().height)}; }
    VkSampleCountFlagBits samples() const {
        return multisampled ? multisampled->spec().samples : VK_SAMPLE_COUNT_1_BIT;
    }
    PassFormat format() const {
        return {image->spec().format, depth ? depth->spec().format : VK_FORMAT_UNDEFINED, samples()};
    }

    // These take images from the pool.
    void addSamples(Stores& stores, VkSampleCountFlagBits count, Role role);
    // Only if one of the `sections` that `drawnHere` accepts needs depth or a mask.
    void addDepth(Encoder& encoder, std::span<const draw::Section> sections,
                  const std::function<bool(const draw::Section&)>& drawnHere, Role role);
};

VkClearValue clearValueOf(const Color& color, bool hasAlpha);

// One pass. It ends even if drawing fails, so that what was recorded until then can be submitted.
class Rendering {
public:
    Rendering(Encoder& encoder, const VkRenderingInfo& info, TextureStorage* canvas = nullptr);
    ~Rendering();
    Rendering(const Rendering&) = delete;
    Rendering& operator=(const Rendering&) = delete;

private:
    Encoder& encoder_;
    TextureStorage* canvas_;
};

// Keeps a pass open for as long as drawing stays on one target.
class Passes {
public:
    explicit Passes(Encoder& encoder) : encoder_(encoder) {}

    // The target must stay where it is until its pass ends.
    void begin(Target& target);
    void end();
    const Target* open() const { return open_; }
    // These work on the open target.
    void clear(VkImageAspectFlags aspect, const Rect& pixels, VkClearValue value = {}) const;
    void drawBars(const draw::Layout& layout) const;

private:
    VkRenderingAttachmentInfo attach(gpu::Image& image, VkImageLayout layout, bool kept,
                                     const std::optional<VkClearValue>& clear) const;

    Encoder& encoder_;
    Target* open_ = nullptr;
    std::optional<Rendering> rendering_;
};

}  // namespace corsac::render
