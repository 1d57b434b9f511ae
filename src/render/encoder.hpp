#pragma once

#include "render/draw_list.hpp"
#include "render/effect_order.hpp"
#include "render/image_pool.hpp"
#include "render/light_bins.hpp"
#include "render/look_store.hpp"
#include "render/lut_store.hpp"
#include "render/pipelines.hpp"
#include "render/profiler.hpp"
#include "render/quad_store.hpp"
#include "render/scene.hpp"
#include "render/texture_store.hpp"

namespace corsac::render {

// What one renderer keeps on the GPU from frame to frame, and its working memory.
struct Stores {
    explicit Stores(const gpu::DevicePtr& device)
        : device(device), pipelines(Pipelines::shared(device)), commands(device), stream(device), texelStream(device),
          textures(device, texelStream), meshes(device, stream), quads(device), images(device), luts(device, stream),
          look(device, stream), profiler(device) {}

    gpu::DevicePtr device;
    std::shared_ptr<Pipelines> pipelines;
    gpu::Commands commands;
    gpu::Stream stream;
    gpu::Stream texelStream;  // whose slices may wait through several submissions
    TextureStore textures;
    MeshStore meshes;
    QuadStore quads;
    ImagePool images;
    LutStore luts;
    LookStore look;
    Profiler profiler;
    DrawList drawList;
    EffectOrder effectOrder;
    LightBins lightBins;
};

struct FrameCounts {
    int drawCalls = 0, visibleInstances = 0, shadowInstances = 0, visibleEffects = 0;
    std::uint64_t triangles = 0, shadowTriangles = 0;
};

// How the batches of a pass are drawn.
struct Pass {
    PassFormat format;
    std::uint32_t uses = 0;  // what its view adds to each batch's own
    DrawList::Options culling;
    std::function<void()> beforeBlending;  // if there is one, it is called before each draw that blends
};

// Where a shader that covers a picture draws.
struct Screen {
    PassFormat format;
    Rect picture;  // in pixels
    Rect shown;    // the part of it that is on the target
    bool blends = false;
};

// One of the engine's such shaders, with what it reads. See shaders/screen.glsl and shaders/compute.glsl.
struct ScreenShader {
    std::string_view name;
    std::uint32_t variant = 0;
    std::span<const std::byte> values;
    std::span<gpu::Image* const> images;  // in the general layout; null for one that the variant does not read
};

template <class Values>
std::span<const std::byte> bytesOf(const Values& values) {
    return std::as_bytes(std::span(&values, 1));
}

// Records one frame's draws, for whichever pass is open.
class Encoder {
public:
    // Uploads what the frame needs, but for its textures.
    Encoder(Stores& stores, const draw::Frame& frame, VkCommandBuffer commands);
    // For a frame of plain 2D that follows another in the same commands.
    struct OnTop {};
    Encoder(Stores& stores, const draw::Frame& frame, VkCommandBuffer commands, OnTop);

    Stores& stores;
    const draw::Frame& frame;
    VkCommandBuffer commands;
    FrameCounts counts;

    // Says what the commands from here on are for. Gives the stage before.
    Stage enter(Stage stage) const { return stores.profiler.enter(stage, counts.drawCalls); }
    // Binds the scene's uniforms and lights, and adds to its `uses` if it has point lights. Without a shadow map,
    // nothing may look one up.
    void bindScene(Scene& scene, gpu::Image* shadowMap);
    void setMatrix(const Float4x4& toClip) const;
    void setViewport(VkExtent2D size) const;
    void setScissor(const Rect& pixels) const;
    void setDepth(bool tests, bool writes) const;
    void setMasking(draw::Masking masking) const;
    // Draws the batch as far as `end`.
    void draw(const Pass& pass, const draw::Batch& batch, std::uint32_t end);
    // `parts` are those of sky.inc.
    void drawSky(const PassFormat& format, std::uint32_t parts);
    // Instead of bindScene. `depth` is the pass's own, if that is read-only.
    void bindEffects(const Scene& scene, const gpu::Slice& records, gpu::Image* depth);
    void drawEffects(VkPipeline pipeline, const EffectOrder::Run& run);
    void drawScreen(const Screen& screen, const ScreenShader& shader);
    // With the `post` function of a game, for which a scene must be bound.
    void drawScreen(const Screen& screen, const draw::Shading& shading, gpu::Image& picture, std::uint32_t uses);
    // Fills a float image with a compute shader, outside any pass, and leaves it ready for sampling.
    void compute(gpu::Image& target, const ScreenShader& shader);

private:
    // What set 0 holds beside the frame's tables. A table that it lacks is never read, but must be bound.
    struct SceneInputs {
        gpu::Slice quads, lights, bins;
        VkImageView shadowMap = VK_NULL_HANDLE, depth = VK_NULL_HANDLE;
    };

    void bindInputs(const Scene& scene, const SceneInputs& inputs);
    void bindPipeline(VkPipeline pipeline);
    void cover(const Screen& screen, VkPipeline pipeline);
    void drawQuadRange(std::uint32_t first, std::uint32_t end);
    void drawQuads(const Pass& pass, const draw::Batch& batch, std::uint32_t end);
    void drawInstances(const Pass& pass, const draw::Batch& batch, std::uint32_t first, std::uint32_t end);
    void bindPipeline(const Pass& pass, const draw::Batch& batch, std::uint32_t uses);
    void bindTextures(draw::Storage* own, draw::Storage* ownEmissive);
    void bindTextures(std::array<VkImageView, 2> views);
    void bindShading(const draw::Shading& shading);
    void bindShading(const ScreenShader& shader);
    void bindComputing(gpu::Image& target, const ScreenShader& shader);
    void bindMeshes(const gpu::Slice& instances);

    gpu::Slice parts_, paints_, joints_;
    VkImageView noShadows_ = VK_NULL_HANDLE;
    VkPipeline boundPipeline_ = VK_NULL_HANDLE;
    std::array<VkImageView, 2> boundTextures_{};
    const draw::Shading* boundShading_ = nullptr;
};

// A shadow map of that many cascades.
gpu::ImageSpec shadowMapSpec(int size, int cascades);

}  // namespace corsac::render
