#pragma once

#include <corsac/gfx/draw_call.hpp>

namespace corsac::gfx {
class Commands;
class Stream;
}  // namespace corsac::gfx

namespace corsac::draw {

// GPU work with passes of its own, which takes its turn among the drawing calls of a view. A frame that is dropped, or
// a view that is not shown, never plays its interludes.
class Interlude {
public:
    // What the view draws into.
    struct Target {
        gfx::Texture image, multisampled;
        gfx::PixelRect viewport;
        std::optional<gfx::Float4> background;  // what the first pass must clear it to, if nothing has drawn there yet
        bool isCanvas = false;                  // otherwise its alpha should stay 1
    };
    struct Played {
        int drawCalls = 0;
        bool drewOnTarget = false;
    };

    virtual ~Interlude() = default;

    // Says that the frame has gone on to something else, so that nothing more may be added to this.
    virtual void close() noexcept = 0;
    // No pass is open, and none must be left open.
    virtual Played play(gfx::Commands& commands, gfx::Stream& stream, const Target& target) = 0;
};

}  // namespace corsac::draw
