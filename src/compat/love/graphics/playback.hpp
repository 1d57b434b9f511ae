#pragma once

#include "frame/interlude.hpp"
#include "love/graphics/recording.hpp"

namespace corsac::love {

// Encodes pieces as gfx commands, and keeps the screen's depth and stencil between them.
class Playback {
public:
    Playback(gfx::DevicePtr device, gfx::Program show) : device_(std::move(device)), show_(std::move(show)) {}

    bool isGammaCorrect = false;
    int screenSamples = 1;

    // Each of these takes the steps out of the piece.
    draw::Interlude::Played play(gfx::Commands& commands, gfx::Stream& stream, Piece& piece,
                                 const draw::Interlude::Target& screen);
    // Ahead of its frame. Without `showsScreen`, what it drew there is dropped.
    void playEarly(gfx::Commands& commands, gfx::Stream& stream, Piece& piece, bool showsScreen);

private:
    struct Surface {
        gfx::PixelRect viewport;
        Point units;
        bool isScreen = false, staysOpaque = false;
    };

    void playSteps(gfx::Commands& commands, gfx::Stream& stream, Piece& piece,
                   const std::function<void(std::span<const Operation>)>& onScreen);
    void drawOnScreen(gfx::Commands& commands, const draw::Interlude::Target& screen, Point units,
                      std::span<const Operation> operations);
    void drawOnLayer(gfx::Commands& commands, Piece& piece, std::span<const Operation> operations);
    void showLayer(gfx::Commands& commands, Piece& piece, const draw::Interlude::Target& screen);
    void drawPass(gfx::Commands& commands, gfx::Pass pass, const Surface& surface,
                  std::span<const Operation> operations);
    void draw(gfx::Commands& commands, const Surface& surface, const Call& call);
    // Whether it made another.
    bool fit(gfx::Texture& texture, const gfx::TextureOptions& options) const;

    gfx::DevicePtr device_;
    gfx::Program show_;
    gfx::Texture screenDepth_, spareLayer_, spareMultisampledLayer_;
    bool screenDepthIsClear_ = true;  // at depth 1 and stencil 0, whatever its texture holds
    gfx::DrawCall call_;
    const Geometry* geometry_ = nullptr;  // that `call_` has
    int drawCalls_ = 0;
};

}  // namespace corsac::love
