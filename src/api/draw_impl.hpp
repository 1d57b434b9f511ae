#pragma once

#include "draw/recorder.hpp"
#include "render/renderer.hpp"

#include <corsac/window.hpp>

namespace corsac {

namespace api {
struct TextState;
class Viewer;
}  // namespace api

// Joins a recorder to a renderer and, unless it is headless, a window.
struct Draw::Impl final : draw::Backend, std::enable_shared_from_this<Draw::Impl> {
    Impl(std::optional<Window> window, const DrawOptions& options);
    // For a Draw of plain 2D, with state of its own, whose frame is shown over the next that `under` ends. That
    // frame counts and times none of it.
    static std::shared_ptr<Impl> onTopOf(const Draw& under);
    Impl(const Impl& under, std::vector<draw::Quad> room);

    draw::TargetSize targetSize() override;
    std::span<draw::Quad> openQuads() override { return isOnTop() ? topQuads : renderer.openQuads(); }
    std::span<draw::Quad> growQuads(std::size_t used) override;
    std::shared_ptr<draw::Storage> tileStorage(const draw::Surface& surface) override {
        return renderer.tileStorage(surface.storage);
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

    // The last frame if it was captured or drawn off screen. Unlike Draw::capturePixels it leaves it there.
    const std::optional<Pixels>& lastFrame();

    bool isOnTop() const { return !topQuads.empty(); }

    std::optional<Window> window;
    Size headlessSize;
    render::Renderer renderer;
    draw::Recorder recorder;
    std::shared_ptr<api::TextState> text;  // made when it is first needed
    Texture particleDisc;                  // likewise
    std::vector<draw::Quad> topQuads;
    std::optional<Pixels> captured;
    std::shared_ptr<api::Viewer> viewer;  // opened by the first frame that `isWatched`
    bool isWatched = false;               // it is what a replay shows
    bool capturesAll = false;             // for the engine
    bool captureWanted = false;           // by the game, of this frame
    bool captureOwed = false;             // to the game, of the last
    bool profilingWanted = false;         // by the game
};

}  // namespace corsac
