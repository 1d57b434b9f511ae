#include "ui/pen.hpp"

#include "recorder/recorder.hpp"
#include "text/placement.hpp"

#include <corsac/vector.hpp>

#include <algorithm>
#include <cmath>

namespace corsac::ui {

Pen::Pen(Draw& draw, const Menu& menu, const Style& style)
    : draw_(draw), viewport_(menu.viewport), style_(style), before_(draw.recorder().context.state()),
      color_(draw.color()), font_(draw.font()) {
    draw::Recorder& recorder = draw.recorder();
    draw.setFont(style.font);
    recorder.flat.push();
    recorder.flat.setTransform("ui:endMenu", {});
    recorder.context.clearTexture();
    recorder.context.setBlend(Blend::Alpha);
    recorder.context.setShader(nullptr);
    pixels_ = std::max(std::abs(recorder.flat.toPixels().across.x), 1e-9);
}

Pen::~Pen() {
    draw::Recorder& recorder = draw_.recorder();
    recorder.flat.pop();
    recorder.context.setBlend(before_.blend);
    recorder.context.setClip(before_.batch.clip);
    recorder.context.change([&](draw::State& state) {
        state.texture = before_.texture;
        state.shader = before_.shader;
    });
    draw_.setColor(color_);
    font_ ? draw_.setFont(font_) : draw_.clearFont();
}

void Pen::setClip(const std::optional<Box>& box) {
    std::optional<Rect> clip = box ? snapped(*box) : before_.batch.clip;
    if (box && before_.batch.clip) {
        const Rect &a = *clip, &b = *before_.batch.clip;
        const double x = std::max(a.x, b.x), y = std::max(a.y, b.y);
        clip = Rect{x, y, std::max(std::min(a.x + a.width, b.x + b.width) - x, 0.0),
                    std::max(std::min(a.y + a.height, b.y + b.height) - y, 0.0)};
    }
    draw_.recorder().context.setClip(clip);
}

void Pen::setFont(const Font& font) { draw_.setFont(font); }

bool Pen::use(const Color& color) {
    const double alpha = color.a * opacity_;
    if (alpha < 1.0 / 512) return false;
    draw_.recorder().context.setColor(color.r, color.g, color.b, alpha);
    return true;
}

Rect Pen::snapped(const Box& box) const {
    const Rect rect = viewport_.toView(box);
    const auto whole = [&](double length) { return text::nearestPixel(length * pixels_) / pixels_; };
    return {whole(rect.x), whole(rect.y), whole(std::max(rect.width, 0.0)), whole(std::max(rect.height, 0.0))};
}

Vec2 Pen::toView(Vec2 point) const {
    return Vec2{point.x, viewport_.yDown ? point.y : viewport_.size.y - point.y} * viewport_.scale;
}

void Pen::fill(const Box& box, double radius, const Color& color) {
    if (!use(color)) return;
    Rect rect = snapped(box);
    if (box.width > 0 && box.height > 0) {
        rect.width = std::max(rect.width, 1 / pixels_);
        rect.height = std::max(rect.height, 1 / pixels_);
    }
    if (radius > 0)
        draw_.roundedRect(rect.x, rect.y, rect.width, rect.height, radius * viewport_.scale);
    else
        draw_.rect(rect.x, rect.y, rect.width, rect.height);
}

void Pen::outline(const Box& box, double radius, double width, const Color& color) {
    if (!use(color)) return;
    const Rect rect = snapped(box);
    const double line = std::max(std::round(width * viewport_.scale * pixels_), 1.0) / pixels_;
    draw_.roundedRect(rect.x + line / 2, rect.y + line / 2, rect.width - line, rect.height - line,
                      std::max(radius * viewport_.scale - line / 2, 0.0), {.outline = line});
}

void Pen::shadow(const Box& box, double radius, double reach, const Color& color) {
    constexpr std::array strengths = {1.0F, 0.5F, 0.18F, 0.04F, 0.0F};
    constexpr std::uint32_t perCorner = 5, around = 4 * perCorner;
    if (!use(color)) return;
    radius = std::min<double>({radius, box.width / 2, box.height / 2});
    std::vector<Vertex2D> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t ring = 0; ring < strengths.size(); ++ring) {
        const double out = reach * ring / (strengths.size() - 1);
        for (std::uint32_t i = 0; i < around; ++i) {
            const std::uint32_t corner = i / perCorner;
            const Vec2 center{corner == 0 || corner == 3 ? box.right() - radius : box.x + radius,
                              (corner < 2 ? box.bottom() - radius : box.y + radius) + out / 3};
            const double angle = (corner + (i % perCorner) / (perCorner - 1.0)) * pi / 2;
            // The first ring starts under the panel's edge.
            const Vec2 at = toView(center + math::fromAngle(angle, radius + out - (ring == 0 ? 1 : 0)));
            vertices.push_back({.x = float(at.x), .y = float(at.y), .a = strengths[ring]});
            const std::uint32_t a = ring * around + i, b = ring * around + (i + 1) % around;
            if (ring > 0) indices.insert(indices.end(), {a, b, a - around, b, b - around, a - around});
        }
    }
    draw_.triangles(vertices, indices);
}

void Pen::disc(Vec2 center, double radius, const Color& color) {
    const Vec2 at = toView(center);
    if (use(color)) draw_.circle(at.x, at.y, std::max(radius, 0.0) * viewport_.scale);
}

void Pen::chevron(Vec2 center, double size, const Color& color) {
    if (!use(color)) return;
    const Vec2 at = toView(center);
    const double reach = size * viewport_.scale, width = std::abs(reach) * 0.36;
    // Each arm runs on past the tip by half its width, which makes the corner square.
    const double over = reach * 0.127;
    for (const double side : {-1.0, 1.0})
        draw_.line(at.x - reach / 2, at.y + side * reach, at.x + reach / 2 + over, at.y - side * over, width);
}

void Pen::nineSlice(const Image& image, const Box& box, double alpha) {
    if (!use({1, 1, 1, alpha})) return;
    const Rect rect = snapped(box);
    const int border = style_.theme.imageBorder;
    draw_.nineSlice(image, rect.x, rect.y, rect.width, rect.height, {border, border, border, border},
                    style_.theme.imageScale * viewport_.scale);
}

void Pen::image(const Image& image, const Box& box) {
    if (!use({})) return;
    const Rect rect = snapped(box);
    draw_.nineSlice(image, rect.x, rect.y, rect.width, rect.height, {});
}

void Pen::text(std::string_view words, Vec2 point, double size, Align align, const Color& color) {
    if (words.empty() || !use(color)) return;
    const Vec2 at = toView(point);
    draw_.text(words, at.x, at.y, {.size = size * viewport_.scale, .align = align, .valign = VAlign::Middle});
}

void Pen::fitted(std::string_view words, float width, const Box& box, double size, Align align, const Color& color) {
    constexpr double smallest = 0.75;
    const Vec2 point{box.x + box.width * static_cast<double>(align) / 2, box.center().y};
    if (width <= box.width + 0.01) return text(words, point, size, align, color);
    size *= std::max<double>(box.width / width, smallest);
    if (width * smallest <= box.width) return text(words, point, size, align, color);

    const auto cutAt = [&](std::size_t length) {
        while (length > 0 && (words[length] & 0xC0) == 0x80) --length;
        return std::string(words.substr(0, length)) + "…";
    };
    std::size_t fits = 0;
    for (std::size_t tooLong = std::min<std::size_t>(words.size(), 1024); fits + 1 < tooLong;) {
        const std::size_t middle = (fits + tooLong) / 2;
        (style_.widthOf(cutAt(middle), size) <= box.width ? fits : tooLong) = middle;
    }
    if (fits > 0) text(cutAt(fits), point, size, align, color);
}

void Pen::paragraph(std::string_view words, const Box& box, double size, Align align, const Color& color) {
    if (!use(color)) return;
    const Vec2 at = toView({box.x, box.y});
    draw_.text(
        words, at.x, at.y,
        {.size = size * viewport_.scale, .width = box.width * viewport_.scale, .align = align, .valign = VAlign::Top});
}

}  // namespace corsac::ui
