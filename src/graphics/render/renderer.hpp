#pragma once

#include "frame/cutout_levels.hpp"
#include "frame/frame.hpp"
#include "frame/packed_mesh.hpp"

#include <corsac/draw.hpp>

#include <functional>

namespace corsac::gfx {
class Commands;
class Device;
class Stream;
class Uploads;
}  // namespace corsac::gfx

namespace corsac {
class Window;
}

namespace corsac::render {

// Turns frames into GPU work.
class Renderer {
public:
    // Without a window the renderer is headless.
    Renderer(const Window* window, int samples);
    // A copy is the same renderer.
    Renderer(const Renderer&) = default;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    std::string deviceName() const;
    int maxTextureSize() const;
    // For each pixel of the window. Setting takes the device's nearest lower count, and gives it.
    int setSamples(int samples);

    // As in draw::Backend.
    std::span<draw::Quad> openQuads();
    std::span<draw::Quad> growQuads(std::size_t used);
    std::shared_ptr<draw::Storage> standalone(const std::shared_ptr<draw::Storage>& storage);
    std::shared_ptr<draw::Storage> tileStorage(const std::shared_ptr<draw::Storage>& storage);

    // A texture's texels are undefined until all of them are written.
    std::shared_ptr<draw::Storage> createTexture(int width, int height, bool mipmaps);
    std::shared_ptr<draw::Storage> createCanvas(int width, int height, const CanvasOptions& options);
    // For a texture that is not plain, whose texels go through `uploads`.
    std::shared_ptr<draw::Storage> createOwnTexture(const gfx::TextureOptions& options);
    // As TextureStore::write.
    bool writeTexture(const std::shared_ptr<draw::Storage>& storage, int x, int y, int width, int height,
                      const std::uint8_t* rgba, bool premultiplied, std::uint32_t section);
    // After that, replaces what it leads to in a cutout's mip levels.
    void writeLevels(const std::shared_ptr<draw::Storage>& storage, std::span<const draw::LevelTexels> levels,
                     std::uint32_t section);
    Pixels readCanvas(draw::Storage& canvas);
    FloatPixels readCanvasFloats(draw::Storage& canvas);

    // For raw draw calls.
    const std::shared_ptr<gfx::Device>& device() const;
    // Its places are the frame's sections. It may first submit what waits, if that is much.
    gfx::Uploads& uploads();
    // Submits the queued uploads and then that work, outside a frame's order.
    void submit(const std::function<void(gfx::Commands&, gfx::Stream&)>& record);
    gfx::Texture imageOf(const std::shared_ptr<draw::Storage>& storage);

    // As MeshStore::preload.
    void preloadMesh(draw::MeshPiece piece);
    void releaseMesh(const draw::Geometry& geometry);
    void reserveMeshSpace(std::uint64_t vertexBytes, std::uint64_t indexBytes);

    // One submission. `pixels` is the size of the window or the headless target, and empty while minimised.
    void render(const draw::Frame& frame, Size pixels, bool vsync, bool capture);
    // Has the next `render` end with this frame of plain 2D, which it leaves out of its counts and times.
    void putOnTop(const draw::Frame& frame, std::span<const draw::Quad> quads);
    // The last frame if it was captured, which every headless one is; once.
    std::optional<Pixels> takeCapture();
    void finish();
    DrawStats stats() const;
    // Frames are profiled while the sum of `users` is above 0.
    void addProfiling(int users);
    const FrameProfile& profile() const;
    // What the CPU spent in the last `render` on the frames that were put on top.
    double topsMs() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace corsac::render
