#pragma once

#include "app/errors/failure.hpp"

#include <corsac/draw.hpp>
#include <corsac/font.hpp>

namespace corsac::errors {

// Draws failures over the next frame that a Draw ends. It has a Draw of its own, so the game's state does not matter.
class Painter {
public:
    explicit Painter(const Draw& under);

    // Covers the frame. `footer` says what can be done.
    void page(const Failure& failure, const std::string& footer);
    // Along the top, for a save that was not reloaded, and `others` more.
    void banner(const std::string& path, const Failure& failure, std::size_t others);

private:
    // Gives the room that there is, in units that keep the layout whole in a small window.
    Vec2 begin();
    // These give the y below what they draw.
    double paragraph(std::string_view text, Vec2 at, double width, double size, const Color& color);
    double listing(const Failure& failure, Vec2 at, double width, int context);
    double stack(const Failure& failure, Vec2 at, double bottom);

    Draw draw_;
    Font code_;
};

}  // namespace corsac::errors
