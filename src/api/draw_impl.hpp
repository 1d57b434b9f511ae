#pragma once

#include "lupa/layers.hpp"
#include "lupa/records.hpp"
#include "recorder/recorder.hpp"
#include "render/renderer.hpp"

#include <corsac/window.hpp>

namespace corsac {

namespace api {
struct BatchState;
struct RawState;
class Recording;
struct TextState;
class Viewer;
}  // namespace api

// Joins a recorder to a renderer and, unless it is headless, a window. Other layers use Draw::recorder or
// api::DrawControl instead.
struct Draw::Impl final : draw::Backend, std::enable_shared_from_this<Draw::Impl> {
    Impl(std::optional<Window> window, const DrawOptions& options);
    // See DrawControl::makeDrawOnTop.
    Impl(const Impl& under, std::vector<draw::Quad> room);

    draw::TargetSize targetSize() override;
    std::span<draw::Quad> openQuads() override { return isOnTop() ? topQuads : renderer.openQuads(); }
    std::span<draw::Quad> growQuads(std::size_t used) override;
    std::shared_ptr<draw::Storage> standalone(const std::shared_ptr<draw::Storage>& storage) override {
        return renderer.standalone(storage);
    }

    // A texture with no layer, as the engine makes for glyphs and models. With no bytes it is transparent.
    Texture makeTexture(const char* call, int width, int height, std::span<const std::uint8_t> rgba,
                        const TextureOptions& options);
    // One that also has a layer.
    Texture makeLayer(const char* call, int width, int height, std::span<const std::uint8_t> rgba,
                      const TextureOptions& options);
    Canvas makeCanvas(int width, int height, const CanvasOptions& options);
    // Writes texels that nothing has drawn yet, so that the frame need not be split around the change.
    void fillTexture(const Texture& texture, std::span<const std::uint8_t> rgba, int x, int y, int width, int height);

    // Call after a texture's pixels have changed or it has been released.
    void textureChanged(const draw::Surface& surface) {
        recorder.context.dropPaints();
        layers.textureChanged(surface);
    }

    // Call after a shader's values have changed.
    void shaderChanged(const draw::ShaderState& shader) {
        recorder.context.shaderChanged(shader);
        if (keepsCalls) (*current)->context.shaderChanged(shader);
    }

    // `recorder`, for a call that a retained batch cannot hold. It throws while one is being recorded.
    draw::Recorder& frameRecorder(const char* call) {
        (*current)->context.requireFrame(call);
        return recorder;
    }
    // Throws unless the batch is alive and was made for this Draw.
    api::BatchState& requireOwn(const char* call, const Batch& batch) const;
    // Sends the Draw's calls to `recording`, until that is dropped. Dropping gives whether there was one.
    api::Recording& startRecording(bool yDown);
    bool dropRecording();

    // As in Recorder.
    void endFrame(const std::function<void(const draw::Frame&)>& render);
    // As in DrawControl.
    const std::optional<Pixels>& lastFrame();

    bool isOnTop() const { return !topQuads.empty(); }

    std::optional<Window> window;
    Size headlessSize;
    render::Renderer renderer;
    lupa::Layers layers{[this](const draw::Surface& surface) { return renderer.tileStorage(surface.storage); }};
    draw::Recorder recorder{*this, layers};
    lupa::Records records{recorder};
    std::shared_ptr<api::TextState> text;       // made when it is first needed
    std::shared_ptr<api::RawState> raw;         // likewise
    std::shared_ptr<api::Recording> recording;  // likewise
    Texture particleDisc;                       // likewise
    draw::Recorder** current = nullptr;         // the Draw's pointer to the recorder that takes its calls
    bool keepsCalls = false;                    // a batch is being recorded; see batch/calls.hpp
    std::vector<draw::Quad> topQuads;
    std::optional<Pixels> captured;
    std::shared_ptr<api::Viewer> viewer;  // opened by the first frame that `isWatched`
    bool isWatched = false;               // its frames are shown in `viewer`
    bool capturesAll = false;             // every frame is captured, whatever the game asks
    bool captureWanted = false;           // the game asked for the pixels of this frame
    bool captureOwed = false;             // the game asked for the last frame's and has not read them
    bool profilingWanted = false;         // the game called setProfiling(true)
};

}  // namespace corsac
