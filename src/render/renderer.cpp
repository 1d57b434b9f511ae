#include "render/renderer.hpp"

#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "gpu/swapchain.hpp"
#include "render/color_pass.hpp"
#include "render/readback.hpp"
#include "render/top_pass.hpp"

namespace corsac::render {

struct Renderer::State {
    State(const gpu::SurfaceMaker& makeSurface, int wantedSamples)
        : swapchain(makeSurface ? std::make_unique<gpu::Swapchain>(makeSurface) : nullptr),
          stores(swapchain ? swapchain->device() : gpu::Device::shared()),
          samples(stores.device->sampleCount(wantedSamples)), waitedBeforeMs(stores.device->waitedMs()) {}

    // If `record` throws, what it had recorded is submitted all the same, since the stores count on it.
    template <class Record>
    void submit(bool isFrame, const Record& record) {
        if (!failure.empty()) fail("this Draw stopped after an earlier error, and a new one is needed: {}", failure);
        turn.reset();
        VkCommandBuffer commands = stores.commands.begin();
        try {
            stores.textures.resizeAtlas(commands);
            record(commands);
        } catch (...) {
            send(false);
            throw;
        }
        send(isFrame);
    }

    // If this fails, what the stores believe of the GPU is wrong for good.
    void send(bool isFrame) {
        try {
            lastSerial = stores.commands.submit(isFrame, turn ? turn->acquired : VK_NULL_HANDLE,
                                                turn && isFrame ? turn->drawn : VK_NULL_HANDLE);
        } catch (const Error& error) {
            failure = error.message();
            stores.device->setRecording(false);
            throw;
        }
        stores.stream.submitted(lastSerial);
    }

    // Gives back the memory that only a frame needs, since the next may need other sizes.
    void abandonFrame() {
        tops.clear();
        capture.reset();
        offscreenUnread = false;
        stores.textures.forgetOrder();
        stores.images.clear();
        stores.stream = gpu::Stream(stores.device);
    }

    // Uploads what is queued, outside a frame's order, and reads `image` if there is one.
    std::optional<Readback> submitAlone(gpu::Image* image) {
        std::optional<Readback> readback;
        submit(false, [&](VkCommandBuffer commands) {
            stores.textures.flush(commands, 0);
            if (image) readback.emplace(stores.device, commands, *image);
        });
        stores.device->waitFor(lastSerial);
        return readback;
    }

    void drawFrame(Encoder& encoder, gpu::Image* window) {
        drawSections(encoder, window, samples);
        stores.profiler.end(encoder.counts.drawCalls);
        stores.commands.stopTimer();
        const Stopwatch drawingTops;
        for (const auto& [frame, quads] : std::exchange(tops, {}))
            if (window) drawOnTop(stores, encoder.commands, *window, frame, quads);
        topsMs = drawingTops.ms();
    }

    void drawHeadless(Encoder& encoder, Size pixels) {
        // A replay's window changes its size, and is minimised, as the recorded one was.
        offscreenUnread = pixels.width > 0 && pixels.height > 0;
        if (offscreenUnread && !(offscreen && int(offscreen.spec().width) == pixels.width &&
                                 int(offscreen.spec().height) == pixels.height))
            offscreen = {stores.device,
                         {.width = std::uint32_t(pixels.width),
                          .height = std::uint32_t(pixels.height),
                          // As nearly every window has it. lavapipe rounds a few pixels otherwise in the other order.
                          .format = VK_FORMAT_B8G8R8A8_UNORM,
                          .usage = gpu::windowUsage(*stores.device)}};
        drawFrame(encoder, offscreenUnread ? &offscreen : nullptr);
    }

    void drawInWindow(Encoder& encoder, Size pixels, bool vsync, bool captures) {
        const Stopwatch acquiring;
        turn = swapchain->acquire({std::uint32_t(pixels.width), std::uint32_t(pixels.height)}, vsync);
        displayWaitMs = acquiring.ms();
        stores.profiler.discount(displayWaitMs);
        drawFrame(encoder, turn ? turn->image : nullptr);
        if (!turn) return;

        if (captures && turn->image->spec().usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT)
            capture.emplace(stores.device, encoder.commands, *turn->image);
        turn->image->transition(encoder.commands, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    }

    void present() {
        const Stopwatch presenting;
        swapchain->present();
        displayWaitMs += presenting.ms();
    }

    std::unique_ptr<gpu::Swapchain> swapchain;
    Stores stores;
    VkSampleCountFlagBits samples;
    std::optional<gpu::Swapchain::Turn> turn;  // of the newest submission
    gpu::Image offscreen;
    bool offscreenUnread = false;
    std::optional<Readback> capture;
    gpu::Serial lastSerial = 0;
    std::string failure;
    std::vector<std::pair<draw::Frame, std::vector<draw::Quad>>> tops;
    int profilingUsers = 0;

    DrawStats stats;
    double waitedBeforeMs, displayWaitMs = 0, topsMs = 0;
    int submissionsBefore = 0;
};

Renderer::Renderer(const std::function<std::uint64_t(void*)>& makeSurface, int samples)
    : state_(std::make_shared<State>(makeSurface, samples)) {}

Renderer::~Renderer() {
    const gpu::DevicePtr device = state_->stores.device;
    const bool isLast = state_.use_count() == 1;
    state_.reset();
    if (isLast) device->settle();
}

std::string Renderer::deviceName() const { return state_->stores.device->adapter().report.name; }
int Renderer::maxTextureSize() const { return state_->stores.textures.maxSize(); }

std::span<draw::Quad> Renderer::openQuads() {
    state_->stores.textures.forgetOrder();
    return state_->stores.quads.open();
}

std::span<draw::Quad> Renderer::growQuads(std::size_t used) { return state_->stores.quads.grow(used); }

std::shared_ptr<draw::Storage> Renderer::tileStorage(const std::shared_ptr<draw::Storage>& storage) {
    return state_->stores.textures.tileStorage(storage);
}

std::shared_ptr<draw::Storage> Renderer::createTexture(int width, int height, bool mipmaps) {
    return state_->stores.textures.createTexture(width, height, mipmaps);
}

std::shared_ptr<draw::Storage> Renderer::createCanvas(int width, int height, bool mipmaps, int samples) {
    return state_->stores.textures.createCanvas(width, height, mipmaps, samples);
}

bool Renderer::writeTexture(const std::shared_ptr<draw::Storage>& storage, int x, int y, int width, int height,
                            const std::uint8_t* rgba, bool premultiplied, std::uint32_t section) {
    TextureStore& textures = state_->stores.textures;
    if (textures.wantsFlush()) state_->submitAlone(nullptr);
    return textures.write(storage, {x, y, width, height}, rgba, premultiplied, section);
}

Pixels Renderer::readCanvas(draw::Storage& canvas) {
    Pixels pixels = state_->submitAlone(&storageOf(canvas).image)->pixels();
    unmultiply(pixels);
    return pixels;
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
        state.submit(true, [&](VkCommandBuffer commands) {
            stores.profiler.begin(commands, frame, admitMs);
            Encoder encoder(stores, frame, commands);
            if (state.swapchain)
                state.drawInWindow(encoder, pixels, vsync, capture);
            else
                state.drawHeadless(encoder, pixels);
            counts = encoder.counts;
        });
        if (state.turn) state.present();
    } catch (...) {
        stores.quads.submitted(state.lastSerial, frame.quadCount);
        state.abandonFrame();
        throw;
    }
    stores.quads.submitted(state.lastSerial, frame.quadCount);
    stores.profiler.submitted(state.lastSerial);
    stores.images.endFrame();
    stores.luts.endFrame();

    const double waitedMs = stores.device->waitedMs();
    const int submissions = stores.commands.submissionCount();
    state.stats = {.drawCalls = counts.drawCalls,
                   .submissions = submissions - std::exchange(state.submissionsBefore, submissions),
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
const FrameProfile& Renderer::profile() const { return state_->stores.profiler.newest(); }
double Renderer::topsMs() const { return state_->topsMs; }

std::optional<Pixels> Renderer::takeCapture() {
    State& state = *state_;
    if (state.offscreenUnread) state.capture = state.submitAlone(&state.offscreen);
    state.offscreenUnread = false;
    if (!state.capture) return std::nullopt;
    finish();
    return std::exchange(state.capture, std::nullopt)->pixels();
}

void Renderer::finish() { state_->stores.device->waitFor(state_->lastSerial); }

DrawStats Renderer::stats() const {
    Stores& stores = state_->stores;
    DrawStats stats = state_->stats;
    stats.gpuMs = stores.commands.gpuMs();
    stats.gpuMemoryBytes = stores.device->memory().bytes();
    for (const Arena* arena : {&stores.meshes.vertices(), &stores.meshes.indices(), &stores.meshes.extras()}) {
        stats.meshArenaBytes += arena->capacityBytes();
        stats.meshBytes += arena->liveBytes();
    }
    return stats;
}

}  // namespace corsac::render
