#include "render/renderer.hpp"

#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "draw2d/canvas_format.hpp"
#include "gpu/open.hpp"
#include "render/color_pass.hpp"
#include "render/readback.hpp"
#include "render/top_pass.hpp"

#include <deque>

namespace corsac::render {

struct Renderer::State {
    State(const Window* window, int wantedSamples)
        : queue(gpu::openQueue(window)), headless(!window), stores(queue->device()),
          samples(stores.device->info().sampleCount(wantedSamples)), waitedBeforeMs(stores.device->waitedMs()) {}

    // If `record` throws, the copies that it had recorded are submitted all the same, since the stores count on them.
    template <class Record>
    void submit(const Record& record) {
        if (!queue->failure().empty())
            fail("this Draw stopped after an earlier error, and a new one is needed: {}", queue->failure());
        gfx::Commands& commands = queue->begin();
        ++submissions;
        try {
            commands.timestamp();
            stores.textures.resizeAtlas(commands);
            record(commands);
        } catch (...) {
            queue->abandon();
            throw;
        }
        queue->submit();
        stores.stream.submitted(queue->lastSerial());
    }

    // Gives back the memory that only a frame needs, since the next may need other sizes.
    void abandonFrame() {
        tops.clear();
        capture.reset();
        offscreenUnread = false;
        stores.textures.forgetOrder();
        stores.uploads.forgetOrder();
        stores.images.clear();
        stores.environments = {};
        stores.stream = gfx::Stream(stores.device);
    }

    void submitAfterUploads(const std::function<void(gfx::Commands&, gfx::Stream&)>& record) {
        submit([&](gfx::Commands& commands) {
            stores.textures.flush(commands, 0);
            stores.uploads.flush(commands, stores.stream, 0);
            record(commands, stores.stream);
        });
    }

    // Uploads what is queued, outside a frame's order, and reads `image` if there is one.
    std::optional<Readback> submitAlone(const gfx::Texture& image = {}) {
        std::optional<Readback> readback;
        submitAfterUploads([&](gfx::Commands& commands, gfx::Stream&) {
            if (image) readback.emplace(*stores.device, commands, image);
        });
        stores.device->waitFor(queue->lastSerial());
        return readback;
    }

    void drawFrame(Encoder& encoder, const gfx::Texture& window) {
        drawSections(encoder, window, samples);
        stores.profiler.end(encoder.counts.drawCalls);
        const std::uint32_t end = encoder.commands.timestamp();
        readGpuTime();
        timed.emplace_back(encoder.commands.timings(), end);
        if (timed.size() > gfx::framesInFlight) timed.pop_front();
        const Stopwatch drawingTops;
        for (const auto& [frame, quads] : std::exchange(tops, {}))
            if (window) drawOnTop(stores, encoder.commands, window, frame, quads);
        topsMs = drawingTops.ms();
    }

    void drawHeadless(Encoder& encoder, Size pixels) {
        // A replay's window changes its size, and is minimised, as the recorded one was.
        offscreenUnread = pixels.width > 0 && pixels.height > 0;
        // As nearly every window has it. lavapipe rounds a few pixels otherwise in the other order.
        if (offscreenUnread && !(offscreen && offscreen.size() == pixels))
            offscreen = stores.device->createTexture({.width = pixels.width,
                                                      .height = pixels.height,
                                                      .format = gfx::Format::Bgra8,
                                                      .sampled = false,
                                                      .target = true},
                                                     std::move(offscreen));
        drawFrame(encoder, offscreenUnread ? offscreen : gfx::Texture());
    }

    void drawInWindow(Encoder& encoder, Size pixels, bool vsync, bool captures) {
        const Stopwatch acquiring;
        const gfx::Texture window = queue->acquire(pixels, vsync);
        displayWaitMs = acquiring.ms();
        stores.profiler.discount(displayWaitMs);
        drawFrame(encoder, window);
        if (captures && window && window.data()->copiesFrom) capture.emplace(*stores.device, encoder.commands, window);
    }

    void present() {
        const Stopwatch presenting;
        queue->present();
        displayWaitMs += presenting.ms();
    }

    void readGpuTime() {
        for (const auto& [timings, end] : timed)
            if (timings->ready) gpuMs = timings->gpuMs[end];
    }

    std::unique_ptr<gfx::Queue> queue;
    bool headless;
    Stores stores;
    int samples;
    gfx::Texture offscreen;
    bool offscreenUnread = false;
    std::optional<Readback> capture;
    // The newest frames, each with the timestamp that ends the game's own work.
    std::deque<std::pair<std::shared_ptr<const gfx::Timings>, std::uint32_t>> timed;
    std::vector<std::pair<draw::Frame, std::vector<draw::Quad>>> tops;
    int profilingUsers = 0;

    DrawStats stats;
    double waitedBeforeMs, displayWaitMs = 0, topsMs = 0, gpuMs = 0;
    int submissions = 0;  // since the last frame
};

Renderer::Renderer(const Window* window, int samples) : state_(std::make_shared<State>(window, samples)) {}

Renderer::~Renderer() {
    const gfx::DevicePtr device = state_->stores.device;
    const bool isLast = state_.use_count() == 1;
    state_.reset();
    if (isLast) device->settle();
}

int Renderer::setSamples(int samples) { return state_->samples = state_->stores.device->info().sampleCount(samples); }

std::string Renderer::deviceName() const { return state_->stores.device->info().name; }
int Renderer::maxTextureSize() const { return state_->stores.textures.maxSize(); }

std::span<draw::Quad> Renderer::openQuads() {
    state_->stores.textures.forgetOrder();
    state_->stores.uploads.forgetOrder();
    return state_->stores.quads.open();
}

std::span<draw::Quad> Renderer::growQuads(std::size_t used) { return state_->stores.quads.grow(used); }

std::shared_ptr<draw::Storage> Renderer::standalone(const std::shared_ptr<draw::Storage>& storage) {
    return state_->stores.textures.standalone(storage);
}

std::shared_ptr<draw::Storage> Renderer::tileStorage(const std::shared_ptr<draw::Storage>& storage) {
    return state_->stores.textures.tileStorage(storage);
}

std::shared_ptr<draw::Storage> Renderer::createTexture(int width, int height, bool mipmaps) {
    return state_->stores.textures.createTexture(width, height, mipmaps);
}

std::shared_ptr<draw::Storage> Renderer::createCanvas(int width, int height, const CanvasOptions& options) {
    return state_->stores.textures.createCanvas(width, height, options);
}

std::shared_ptr<draw::Storage> Renderer::createOwnTexture(const gfx::TextureOptions& options) {
    return state_->stores.textures.createOwn(options);
}

bool Renderer::writeTexture(const std::shared_ptr<draw::Storage>& storage, int x, int y, int width, int height,
                            const std::uint8_t* rgba, bool premultiplied, std::uint32_t section) {
    TextureStore& textures = state_->stores.textures;
    if (textures.wantsFlush()) state_->submitAlone();
    return textures.write(storage, {x, y, width, height}, rgba, premultiplied, section);
}

void Renderer::writeLevels(const std::shared_ptr<draw::Storage>& storage, std::span<const draw::LevelTexels> levels,
                           std::uint32_t section) {
    state_->stores.textures.writeLevels(storage, levels, section);
}

Pixels Renderer::readCanvas(draw::Storage& canvas) {
    if (holdsFloats(canvas.format)) return toBytes(readCanvasFloats(canvas));
    Pixels pixels = state_->submitAlone(storageOf(canvas).image)->pixels();
    unmultiply(pixels);
    return pixels;
}

FloatPixels Renderer::readCanvasFloats(draw::Storage& canvas) {
    FloatPixels pixels = state_->submitAlone(storageOf(canvas).image)->floats();
    unmultiply(pixels);
    return pixels;
}

const gfx::DevicePtr& Renderer::device() const { return state_->stores.device; }

gfx::Uploads& Renderer::uploads() {
    if (state_->stores.uploads.wantsFlush()) state_->submitAlone();
    return state_->stores.uploads;
}

void Renderer::submit(const std::function<void(gfx::Commands&, gfx::Stream&)>& record) {
    state_->submitAfterUploads(record);
}

gfx::Texture Renderer::imageOf(const std::shared_ptr<draw::Storage>& storage) {
    return storageOf(*standalone(storage)).image;
}

void Renderer::preloadMesh(draw::MeshPiece piece) { state_->stores.meshes.preload(std::move(piece)); }
void Renderer::releaseMesh(const draw::Geometry& geometry) { state_->stores.meshes.release(geometry); }

void Renderer::reserveMeshSpace(std::uint64_t vertexBytes, std::uint64_t indexBytes) {
    state_->stores.meshes.reserve(vertexBytes, indexBytes);
}

void Renderer::render(const draw::Frame& frame, Size pixels, bool vsync, bool capture) {
    State& state = *state_;
    Stores& stores = state.stores;
    state.capture.reset();
    FrameCounts counts;
    try {
        const Stopwatch admitting;
        stores.meshes.admit(frame);
        const double admitMs = admitting.ms();
        state.submit([&](gfx::Commands& commands) {
            stores.profiler.begin(commands, frame, admitMs);
            Encoder encoder(stores, frame, commands);
            if (!state.headless)
                state.drawInWindow(encoder, pixels, vsync, capture);
            else
                state.drawHeadless(encoder, pixels);
            counts = encoder.counts;
        });
        if (!state.headless) state.present();
    } catch (...) {
        stores.quads.submitted(state.queue->lastSerial(), frame.quadCount);
        state.abandonFrame();
        throw;
    }
    stores.quads.submitted(state.queue->lastSerial(), frame.quadCount);
    stores.images.endFrame();
    stores.luts.endFrame();

    const double waitedMs = stores.device->waitedMs();
    state.stats = {.drawCalls = counts.drawCalls,
                   .submissions = std::exchange(state.submissions, 0),
                   .visibleInstances = counts.visibleInstances,
                   .shadowInstances = counts.shadowInstances,
                   .triangles = counts.triangles,
                   .shadowTriangles = counts.shadowTriangles,
                   .visibleEffects = counts.visibleEffects,
                   .waitMs = waitedMs - std::exchange(state.waitedBeforeMs, waitedMs) + state.displayWaitMs};
}

void Renderer::putOnTop(const draw::Frame& frame, std::span<const draw::Quad> quads) {
    state_->tops.emplace_back(frame, std::vector(quads.begin(), quads.end()));
}

void Renderer::addProfiling(int users) { state_->stores.profiler.setEnabled((state_->profilingUsers += users) > 0); }

const FrameProfile& Renderer::profile() const {
    state_->queue->readTimings();
    return state_->stores.profiler.newest();
}

double Renderer::topsMs() const { return state_->topsMs; }

std::optional<Pixels> Renderer::takeCapture() {
    State& state = *state_;
    if (state.offscreenUnread) state.capture = state.submitAlone(state.offscreen);
    state.offscreenUnread = false;
    if (!state.capture) return std::nullopt;
    finish();
    return std::exchange(state.capture, std::nullopt)->pixels();
}

void Renderer::finish() { state_->stores.device->waitFor(state_->queue->lastSerial()); }

DrawStats Renderer::stats() const {
    Stores& stores = state_->stores;
    DrawStats stats = state_->stats;
    state_->queue->readTimings();
    state_->readGpuTime();
    stats.gpuMs = state_->gpuMs;
    stats.gpuMemoryBytes = stores.device->memoryBytes();
    for (const Arena* arena : stores.meshes.arenas()) {
        stats.meshArenaBytes += arena->capacityBytes();
        stats.meshBytes += arena->liveBytes();
    }
    return stats;
}

}  // namespace corsac::render
