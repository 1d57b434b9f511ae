#pragma once

#include "frame/recording/state.hpp"
#include "ui/layout.hpp"

namespace corsac::ui {

// Draws in a menu's coordinates, on whole pixels. While it lives the Draw has plain state, and then it gets its own
// back.
class Pen {
public:
    Pen(Draw& draw, const Menu& menu, const Style& style);
    ~Pen();
    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;

    // Multiplies the alpha of what follows.
    void setOpacity(double opacity) { opacity_ = opacity; }
    // Within the clip that the game had set.
    void setClip(const std::optional<Box>& box);
    void setFont(const Font& font);

    void fill(const Box& box, double radius, const Color& color);
    // The line lies inside the box, and is at least a pixel wide.
    void outline(const Box& box, double radius, double width, const Color& color);
    // Fades out from the box over `reach`, and further below it than above.
    void shadow(const Box& box, double radius, double reach, const Color& color);
    void disc(Vec2 center, double radius, const Color& color);
    // An arrowhead that points right, or left if `size` is negative.
    void chevron(Vec2 center, double size, const Color& color);
    void nineSlice(const Image& image, const Box& box, double alpha);
    void image(const Image& image, const Box& box);

    // One line, with its middle at the point's y.
    void text(std::string_view words, Vec2 point, double size, Align align, const Color& color);
    // The same in a box. If its `width` is more than that has, it is made smaller, and then cut short.
    void fitted(std::string_view words, float width, const Box& box, double size, Align align, const Color& color);
    void paragraph(std::string_view words, const Box& box, double size, Align align, const Color& color);

private:
    bool use(const Color& color);
    Rect snapped(const Box& box) const;
    Vec2 toView(Vec2 point) const;

    Draw& draw_;
    const Viewport& viewport_;
    const Style& style_;
    double opacity_ = 1;
    double pixels_ = 1;  // for each of the view's units

    draw::State before_;
    Color color_;
    Font font_;
};

}  // namespace corsac::ui
