#pragma once

#include "passes/batch_slots.hpp"
#include "passes/stores.hpp"
#include "scene/scene.hpp"

#include <functional>

namespace corsac::render {

struct FrameCounts {
    int drawCalls = 0, visibleInstances = 0, shadowInstances = 0, visibleEffects = 0;
    std::uint64_t triangles = 0, shadowTriangles = 0;
};

// How the batches of a pass are drawn.
struct BatchPass {
    std::uint32_t view = 0;                  // Scene::flags
    std::optional<std::uint32_t> laterView;  // Scene::laterFlags
    DrawList::Options culling;
    std::function<void()> beforeBlending;  // if there is one, it is called before each draw that blends
    gfx::ColorMask colorMask;
    const Scene* clipsIn = nullptr;           // null if clips do not apply
    std::function<gfx::Texture()> copyScene;  // for Material::readsScene, if the pass can give that
    std::uint32_t flags = 0;                  // more `pass` flags
    bool defers = false;                      // opaque instances may go into the target's G-buffer
};

// What is drawn from a view's shapes before its picture is. Each is empty if the view has none.
struct SceneMaps {
    gfx::Texture sunShadows, lampShadows, occlusion;
};

inline gfx::PixelRect pixelsOf(const Rect& rect) {
    return {int(rect.x), int(rect.y), int(rect.width), int(rect.height)};
}

// The pixels of the scene that are inside the clip.
gfx::PixelRect scissorOf(const Scene& scene, const std::optional<Rect>& clip);

// What the parts of the renderer share while they record one frame. They fill in one draw call between them, and each
// setting holds until it is changed.
class Encoder {
public:
    // Uploads what the frame needs, but for its textures.
    Encoder(Stores& stores, const draw::Frame& frame, gfx::Commands& commands);
    // For a frame of plain 2D that follows another in the same commands.
    struct OnTop {};
    Encoder(Stores& stores, const draw::Frame& frame, gfx::Commands& commands, OnTop);

    Stores& stores;
    const draw::Frame& frame;
    gfx::Commands& commands;
    FrameCounts counts;
    gfx::DrawCall call;
    bool pixelsWait = false;  // in the open pass's G-buffer, for their light

    // Says what the commands from here on are for. Gives the stage before.
    Stage enter(Stage stage) const { return stores.profiler.enter(stage, counts.drawCalls); }

    // Binds the scene's uniforms and lights, and adds to its flags if it has point lights. Without the sun's
    // shadows, nothing may look them up.
    void bindScene(Scene& scene, const SceneMaps& maps = {});
    // Instead of bindScene, with `records` in the place of the quads. `depth` must not be one that the pass writes.
    void bindRecords(const Scene& scene, const gfx::Slice& records, const gfx::Texture& depth = {});
    // After bindScene, for the blends that read a copy of what the target holds.
    void bindBackdrop(const gfx::Texture& copy);
    // These two come after setProgram. Where either texture is null, the draw does not read it.
    void bindTextures(draw::Storage* own, draw::Storage* ownEmissive = nullptr);
    // Likewise, with the maps of that number as in draw::Part.
    void bindMaps(draw::Storage* own, draw::Storage* ownEmissive, std::uint32_t maps);
    // For mixedQuadStages.
    void bindSlots(std::span<draw::Storage* const> textures);
    void bindShading(const draw::Shading& shading);
    // Its textures, with these values in place of its own.
    gfx::Bindings shadingInputs(const draw::Shading& shading, const gfx::Slice& values) const;
    // A block of values, and a texture for each of the slots after it; those that are left out read zeros.
    gfx::Bindings shaderInputs(std::span<const std::byte> values, std::span<const gfx::Texture> textures) const;

    // Sets the matrix, the scissor and the depth test, with no mask. Depth runs from 1 (near) to 0.
    void setView(const Float4x4& toClip, const Rect& scissor, bool testsDepth = false, bool writesDepth = false);
    void setDepth(bool tests, bool writes);
    void setMasking(draw::Masking masking, const draw::MaskRule& rule = {});
    void setProgram(const gfx::Program& program, const Variant& variant);
    // Sets the program for a draw of that batch, and binds its game's shader if it has one. It adds to `variant` what
    // the pass, the batch and the shader need.
    void setProgram(const BatchPass& pass, const draw::Batch& batch, const draw::Stages& stages, Variant variant);

    // Draws the batch as far as `end`.
    void draw(const BatchPass& pass, const draw::Batch& batch, std::uint32_t end);
    // Draws those of the bound records, for a vertex stage that makes four corners of each. `own` is their texture if
    // it is outside the atlas.
    void drawQuads(draw::Storage* own, std::uint32_t first, std::uint32_t end);
    // For a vertex stage that covers the target with one triangle.
    void drawCover();
    // Draws `call` as it stands.
    void draw() {
        commands.draw(call);
        ++counts.drawCalls;
    }
    // Has a worker compile the pipeline of `call` as it stands, for the open pass.
    void prepare() const { stores.device->prepare(call, commands.targets()); }

private:
    // What the view's set holds beside the frame's tables. A table that it lacks is never read.
    struct SceneInputs {
        gfx::Slice quads, lights, bins, lamps;
        SceneMaps maps;
        gfx::Texture depth, sunMap, ambientMap;
    };

    void prepareMaps();
    void bindInputs(const Scene& scene, SceneInputs inputs);
    bool isBound(const ViewUniforms& uniforms, const SceneInputs& inputs) const;
    gfx::Bindings viewBindingsOf(const ViewUniforms& uniforms, const SceneInputs& inputs) const;
    bool programRepeats() const { return call.constants[0] & draw::useRepeats; }

    // Many small views, as on canvases of one size, are alike in these.
    gfx::Bindings viewBindings_;  // by ViewBinding
    ViewUniforms viewUniforms_{};
    gfx::Slice parts_, paints_, joints_;
    std::optional<std::array<draw::Storage*, 2>> boundTextures_;  // none while slots are bound instead
    bool boundRepeating_ = false;
    BatchSlots slots_;
    std::vector<gfx::Bindings> shadingBindings_;  // by their places in the frame, once they have been bound
};

}  // namespace corsac::render
