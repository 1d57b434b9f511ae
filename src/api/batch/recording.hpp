#pragma once

#include "api/batch/state.hpp"
#include "recorder/recorder.hpp"

#include <corsac/font.hpp>

namespace corsac::api {

// A second Recorder, which takes a Draw's calls while a batch is recorded, and makes a part of the frame that they
// leave. In that frame a unit is a pixel.
class Recording final : draw::Backend, draw::Listener, draw::TileSource {
public:
    explicit Recording(const draw::Context& owner);

    // Starts afresh, with the state that a new Draw has.
    void start(bool yDown);
    // Makes the call, and keeps it if its quads depend on the size of a pixel. `font` is empty unless it draws text.
    void keep(Draw& draw, retained::Call::Function run, const Font& font);
    // Has the batch follow a font that its text uses.
    void needFont(const Font& font);
    // Makes a call in the present state. `toBatch` is from the frame's coordinates to the batch's.
    retained::Drawn run(Draw& draw, const retained::Call::Function& call, const draw::Affine2& toBatch);

    // Either of these ends the recording.
    std::shared_ptr<retained::Part> takePart(retained::KindLibrary& kinds);
    std::shared_ptr<retained::Records> takeRecords();
    // Lets go of all that was recorded.
    void drop();

    draw::Recorder recorder;

    // Of the open recording.
    Batch batch;
    int partNumber = 0;
    bool yDown = false;
    Font fontBefore;

private:
    draw::TargetSize targetSize() override { return {{1, 1}, {1, 1}}; }
    std::span<draw::Quad> openQuads() override { return quads_; }
    std::span<draw::Quad> growQuads(std::size_t used) override;
    // The layers of tiles are looked up when the batch is drawn.
    draw::uint addTiles(draw::Context& /*context*/, const char* /*call*/, std::uint64_t /*layers*/) override {
        return 0;
    }
    void paintAdded(draw::uint paint, const draw::Image& image, const draw::UvRect& rect, bool uvOutside) override {
        paints_.noteImage(paint, image, rect, uvOutside);
    }
    void paintCopied(draw::uint from, draw::uint to) override { paints_.noteCopy(from, to); }
    void shadingAdded(const draw::ShaderState& shader) override;

    void close();
    void moveQuadsTo(retained::Records& records);

    std::vector<draw::Quad> quads_;
    retained::Paints paints_;
    std::vector<retained::Shader> shaders_;  // for each of the frame's shadings
    std::shared_ptr<retained::Part> part_;
    std::vector<draw::uint> batchOfCall_;  // in the frame
};

}  // namespace corsac::api
