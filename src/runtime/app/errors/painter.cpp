#include "app/errors/painter.hpp"

#include "api/draw_control.hpp"
#include "base/embedded.hpp"
#include "os/path.hpp"
#include "text/font.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace corsac {
std::span<const EmbeddedFile> codeFont();
}

namespace corsac::errors {

namespace {

constexpr Color night{0.086, 0.094, 0.129}, well{0.051, 0.055, 0.078}, ember{0.25, 0.1, 0.115};
constexpr Color bright{0.96, 0.96, 0.98}, plain{0.72, 0.75, 0.82}, faint{0.47, 0.5, 0.58};
constexpr Color red{1, 0.42, 0.4}, amber{1, 0.78, 0.4};

constexpr double codeSize = 15, codeStep = 23, footerHeight = 46;

}  // namespace

Painter::Painter(const Draw& under)
    : draw_(api::DrawControl(under).makeDrawOnTop()),
      code_(std::make_shared<text::Font>(std::make_shared<text::Face>(std::string(codeFont()[0].bytes), 0, "the font"),
                                         codeSize, Filter::Linear, "the error screen")) {}

Vec2 Painter::begin() {
    draw_.beginFrame();
    draw_.setOrtho({.yDown = true});
    const auto [width, height] = draw_.targetSize();
    const double fit = std::min(width / 860.0, height / 620.0), scale = std::clamp(fit, 0.6, std::max(1.0, fit / 1.4));
    draw_.scale2D(scale);
    return {width / scale, height / scale};
}

double Painter::paragraph(std::string_view text, Vec2 at, double width, double size, const Color& color) {
    const TextOptions options{.size = size, .width = std::max(width, 1.0)};
    draw_.clearFont();
    draw_.setColor(color);
    draw_.text(text, at.x, at.y, options);
    return at.y + draw_.font().measure(text, options).height;
}

double Painter::listing(const Failure& failure, Vec2 at, double width, int context) {
    const int first = std::max(failure.firstLine, failure.line - context);
    const int last = std::min<int>(failure.firstLine + failure.source.size() - 1, failure.line + context);
    const double padding = context > 0 ? 10 : 0, height = (last - first + 1) * codeStep + 2 * padding;
    const double gutter = 18 + code_.measure(std::to_string(std::max(last, 10))).width;
    draw_.setColor(well);
    draw_.roundedRect(at.x, at.y, width, height, 8);
    draw_.setClip(at.x, at.y, width, height);
    draw_.setFont(code_);
    for (int number = first; number <= last; ++number) {
        const double top = at.y + padding + (number - first) * codeStep, middle = top + codeStep / 2;
        const bool isAtFault = number == failure.line;
        if (isAtFault) {
            draw_.setColor(ember);
            draw_.rect(at.x, top, width, codeStep);
            draw_.setColor(red);
            draw_.rect(at.x, top, 3, codeStep);
        }
        draw_.setColor(isAtFault ? red : faint);
        draw_.text(std::to_string(number), at.x + gutter, middle, {.align = Align::Right, .valign = VAlign::Middle});
        draw_.setColor(isAtFault ? bright : plain);
        draw_.text(failure.source[number - failure.firstLine], at.x + gutter + 20, middle, {.valign = VAlign::Middle});
    }
    draw_.clearClip();
    return at.y + height;
}

double Painter::stack(const Failure& failure, Vec2 at, double bottom) {
    draw_.setFont(code_);
    for (const std::string& frame : failure.frames) {
        if (at.y + codeStep > bottom) break;
        const bool isCut = at.y + 2 * codeStep > bottom && &frame != &failure.frames.back();
        const std::size_t split = std::min(frame.find(" in "), frame.size());
        // A C++ frame has its file's whole path.
        const std::size_t name = os::isRooted(frame) ? frame.rfind('/', split) + 1 : 0;
        const std::string place = isCut ? "..." : frame.substr(name, split - name);
        draw_.setColor(plain);
        draw_.text(place, at.x, at.y);
        draw_.setColor(faint);
        if (!isCut) draw_.text(frame.substr(split), at.x + code_.measure(place).width, at.y);
        at.y += codeStep;
    }
    return at.y;
}

void Painter::page(const Failure& failure, const std::string& footer) {
    const Vec2 room = begin();
    const double width = std::max(std::min(room.x - 72, 1040.0), 1.0), left = (room.x - width) / 2;
    const double bottom = room.y - footerHeight;
    draw_.setColor(night);
    draw_.rect(0, 0, room.x, room.y);
    draw_.setColor(red);
    draw_.rect(0, 0, room.x, 4);

    const std::string name = failure.file.substr(os::isRooted(failure.file) ? failure.file.rfind('/') + 1 : 0);
    const std::string title = name.empty() ? "Error" : fmt::format("Error in {}, line {}", name, failure.line);
    std::string_view message = failure.message;
    if (const std::string place = fmt::format("{}:{}: ", name, failure.line); message.starts_with(place))
        message.remove_prefix(place.size());
    double y = paragraph(title, {left, std::min(room.y / 14, 56.0)}, width, 16, red);
    y = paragraph(message, {left, y + 6}, width, message.size() > 200 ? 17 : 25, bright);
    if (!failure.hint.empty()) y = paragraph(failure.hint, {left, y + 8}, width, 17, amber);
    if (!failure.file.empty()) {
        const double spare = bottom - y - 110 - std::min<double>(failure.frames.size(), 3) * codeStep;
        y = listing(failure, {left, y + 22}, width, std::clamp(static_cast<int>(spare / codeStep / 2), 0, 4));
    }
    if (!failure.frames.empty())
        stack(failure, {left, paragraph("Stack", {left, y + 22}, width, 14, faint) + 6}, bottom - 8);

    draw_.setColor(well);
    draw_.rect(0, bottom, room.x, footerHeight);
    paragraph(footer, {left, bottom + 13}, room.x, 14, plain);
    draw_.endFrame();
}

void Painter::banner(const std::string& path, const Failure& failure, std::size_t others) {
    const Vec2 room = begin();
    constexpr double margin = 18, top = 12;
    const double width = std::max(room.x - 2 * margin, 1.0);
    const std::string title = fmt::format("{} is not reloaded{}. The last good version stays.", path,
                                          others ? fmt::format(", nor are {} more", others) : "");
    std::string message = failure.message.substr(0, failure.message.find('\n'));
    if (!failure.hint.empty()) message += "; " + failure.hint;

    draw_.clearFont();
    const auto heightOf = [&](const std::string& text, double size) {
        return draw_.font().measure(text, {.size = size, .width = width}).height;
    };
    const double height =
        2 * top + heightOf(title, 14) + 2 + heightOf(message, 17) + (failure.file.empty() ? 0 : codeStep + 10);
    draw_.setColor(night.r, night.g, night.b, 0.94);
    draw_.rect(0, 0, room.x, height);
    draw_.setColor(amber);
    draw_.rect(0, height, room.x, 3);
    double y = paragraph(title, {margin, top}, width, 14, amber);
    y = paragraph(message, {margin, y + 2}, width, 17, bright);
    if (!failure.file.empty()) listing(failure, {margin, y + 8}, width, 0);
    draw_.endFrame();
}

}  // namespace corsac::errors
