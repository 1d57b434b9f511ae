// How each widget looks.

#include "ui/pen.hpp"
#include "ui/state.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::ui {

namespace {

constexpr double disabledOpacity = 0.45;

Color mix(const Color& a, const Color& b, double t) {
    const auto between = [t](double from, double to) { return from + (to - from) * t; };
    return {between(a.r, b.r), between(a.g, b.g), between(a.b, b.b), between(a.a, b.a)};
}

Color faded(Color color, double alpha) {
    color.a *= alpha;
    return color;
}

class Painter {
public:
    Painter(Draw& draw, const Menu& menu, const Style& style, const Controls& controls)
        : pen_(draw, menu, style), menu_(menu), page_(menu.page), style_(style), theme_(style.theme),
          controls_(controls), em_(static_cast<float>(theme_.textSize)) {}

    void paint() {
        pen_.setOpacity(menu_.opacity);
        const Vec2 size = menu_.viewport.size;
        if (menu_.options.modal) pen_.fill({-1, -1, float(size.x + 2), float(size.y + 2)}, 0, theme_.backdrop);
        if (menu_.options.panel) panel(page_.items[root].box);
        title(page_.items[root + 1]);

        std::pair<float, float> clip{0, size.y};
        for (int i = body; i < page_.count(); ++i) {
            const Item& item = page_.items[i];
            if (item.box.bottom() <= item.clipTop || item.box.y >= item.clipBottom) {
                i = item.end - 1;
                continue;
            }
            if (std::pair(item.clipTop, item.clipBottom) != clip) {
                clip = {item.clipTop, item.clipBottom};
                pen_.setClip(clipOf(item));
            }
            pen_.setOpacity(menu_.opacity * (item.enabled ? 1 : disabledOpacity));
            widget(item, i);
        }
    }

private:
    Box clipOf(const Item& item) const {
        return {0, item.clipTop, static_cast<float>(menu_.viewport.size.x), item.clipBottom - item.clipTop};
    }

    // Corners are square if the theme's are.
    double rounded(double radius) const { return theme_.radius > 0 ? radius : 0; }

    void panel(const Box& box) {
        if (theme_.panelImage) return pen_.nineSlice(*theme_.panelImage, box, 1);
        const double radius = theme_.radius * 1.8;
        pen_.shadow(box, radius, theme_.padding * 1.2, theme_.shadow);
        pen_.fill(box, radius, theme_.panel);
        pen_.outline(box, radius, 1, theme_.border);
    }

    void title(const Item& item) {
        pen_.setFont(style_.titleFont);
        label(item);
        pen_.setFont(style_.font);
    }

    void widget(const Item& item, int index) {
        switch (item.kind) {
        case Kind::Label: return label(item);
        case Kind::Heading: return heading(item);
        case Kind::Image: return image(item);
        case Kind::Button: return button(item, index == menu_.pressed);
        case Kind::Toggle: return toggle(item);
        case Kind::Slider: return slider(item);
        case Kind::Choice: return choice(item);
        case Kind::Item: return listItem(item);
        case Kind::Field: return field(item, index);
        case Kind::Binding: return binding(item, index);
        case Kind::Scroll: return scroll(item, index);
        default: return;
        }
    }

    void label(const Item& item) {
        const Color& color = item.extra == none ? theme_.text : page_.colors[item.extra];
        const std::string_view words = page_[item.label];
        const auto line = [&](Vec2 shift, const Color& ink) {
            const Box box{item.box.x + float(shift.x), item.box.y + float(shift.y), item.box.width, item.box.height};
            if (item.labelWidth > box.width) return pen_.paragraph(words, box, item.size, item.align, ink);
            pen_.fitted(words, 0, box, item.size, item.align, ink);
        };
        // With no panel it has to stand out from any picture.
        if (!menu_.options.panel) line({0, item.size / 14}, faded(theme_.shadow, color.a));
        line({}, color);
    }

    void heading(const Item& item) {
        const float indent = em_ / 5, height = item.size * 1.5F;
        const Box box{item.box.x + indent, item.box.bottom() - height, item.box.width - 2 * indent, height};
        pen_.fitted(page_[item.label], item.labelWidth, box, item.size, Align::Left, theme_.muted);
        const float start = box.x + (item.labelWidth > 0 ? item.labelWidth + em_ / 2 : 0);
        if (start < box.right()) pen_.fill({start, box.y + height * 0.54F, box.right() - start, 1}, 0, theme_.border);
    }

    void image(const Item& item) {
        pen_.image(page_.images[item.extra], item.box.inset(std::max(item.box.width - item.controlWidth, 0.0F) / 2, 0));
    }

    // False if the theme has no images.
    bool sliced(const Box& box, float glow) {
        if (!theme_.widgetImage) return false;
        pen_.nineSlice(*theme_.widgetImage, box, 1);
        if (theme_.focusImage)
            pen_.nineSlice(*theme_.focusImage, box, glow);
        else
            pen_.outline(box, theme_.radius, em_ / 12, faded(theme_.accent, glow));
        return true;
    }

    void button(const Item& item, bool pressed) {
        const float glow = item.memory.glow, squeeze = pressed ? em_ / 12 : 0;
        const Box box = item.box.inset(squeeze, squeeze);
        const bool isSliced = sliced(box, glow);
        if (!isSliced) pen_.fill(box, theme_.radius, mix(theme_.widget, theme_.accent, glow));
        // The text changes over at once, since halfway between the two colours it could not be read.
        const Color& ink = glow > 0.45F && !isSliced ? theme_.accentText : theme_.text;
        const Box inner = item.box.inset(std::min(style_.inset(), item.box.width / 16), 0);
        pen_.fitted(page_[item.label], item.labelWidth, inner, em_, Align::Center, ink);
    }

    // The background and the label of a widget that has a control beside it.
    Box row(const Item& item) {
        const float glow = item.memory.glow;
        if (!sliced(item.box, glow)) {
            pen_.fill(item.box, theme_.radius, mix(theme_.widget, theme_.focus, glow));
            pen_.outline(item.box, theme_.radius, em_ / 12, faded(theme_.accent, glow));
        }
        const Box control = controlOf(item, style_);
        const float left = item.box.x + item.box.right() - control.right();
        const Box box{left, item.box.y, std::max(control.x - left - em_ / 4, 0.0F), item.box.height};
        pen_.fitted(page_[item.label], item.labelWidth, box, em_, Align::Left, theme_.text);
        return control;
    }

    void value(std::string_view words, const Box& box, double size, Align align, const Color& color) {
        // No character is wider than an em for each of its bytes, so short text needs no measuring.
        const bool isShort = static_cast<double>(words.size()) * size <= box.width;
        pen_.fitted(words, isShort ? 0 : style_.widthOf(words, size), box, size, align, color);
    }

    void toggle(const Item& item) {
        const Box control = row(item);
        const float height = std::min(em_ * 1.2F, control.height), width = std::min(item.controlWidth, control.width);
        const float knob = item.memory.knob;
        const Box track{control.right() - width, control.y + (control.height - height) / 2, width, height};
        pen_.fill(track, rounded(height / 2), mix(theme_.well, theme_.accent, knob));
        const Box handle =
            Box{track.x + (width - height) * knob, track.y, height, height}.inset(height / 7, height / 7);
        this->knob(handle.center(), handle.width / 2, mix(theme_.muted, theme_.accentText, knob));
    }

    void knob(Vec2 center, float radius, const Color& color) {
        if (theme_.radius > 0) return pen_.disc(center, radius, color);
        pen_.fill({float(center.x) - radius, float(center.y) - radius, 2 * radius, 2 * radius}, 0, color);
    }

    void slider(const Item& item) {
        const Box control = row(item), track = trackOf(item, style_);
        const float half = em_ / 7, glow = item.memory.glow, radius = em_ * (0.38F + 0.07F * glow);
        Box bar = track.inset(-half, track.height / 2 - half);
        pen_.fill(bar, rounded(half), theme_.well);
        bar.width = half + track.width * item.fraction;
        pen_.fill(bar, rounded(half), theme_.accent);
        knob({bar.right(), bar.center().y}, radius, theme_.text);
        const float left = track.right() + em_ * 0.6F;
        value(page_[item.value], {left, control.y, std::max(control.right() - left, 0.0F), control.height},
              style_.smallSize(), Align::Right, mix(theme_.muted, theme_.text, glow));
    }

    void choice(const Item& item) {
        constexpr int maxPips = 10;
        const Box control = row(item);
        const Vec2 center = control.center();
        const Color arrows = mix(theme_.muted, theme_.accent, item.memory.glow);
        const double size = em_ * 0.27;
        pen_.chevron({control.x + size, center.y}, -size, arrows);
        pen_.chevron({control.right() - size, center.y}, size, arrows);
        Box inner = control.inset(std::min(em_ * 0.7F, control.width / 2), 0);
        const float pitch = std::min(em_ * 0.75F, inner.width / static_cast<float>(item.count));
        if (item.count > 1 && item.count <= maxPips && control.height >= em_ * 2) {
            inner.y -= em_ / 8;
            const float left = static_cast<float>(center.x) - pitch * (static_cast<float>(item.count) - 0.25F) / 2;
            for (int i = 0; i < item.count; ++i)
                pen_.fill(
                    {left + pitch * static_cast<float>(i), float(center.y) + em_ * 0.66F, pitch * 0.75F, em_ / 10}, 0,
                    i == item.index ? theme_.accent : faded(theme_.muted, 0.35));
        }
        value(page_[item.value], inner, em_ * 0.92, Align::Center, theme_.text);
    }

    void listItem(const Item& item) {
        const float glow = item.memory.glow, knob = item.memory.knob;
        const double radius = theme_.radius * 0.7;
        pen_.fill(item.box, radius, faded(theme_.focus, glow));
        pen_.fill(item.box, radius, faded(theme_.accent, 0.14 * knob));
        pen_.outline(item.box, radius, em_ / 12, faded(theme_.accent, glow));
        value(page_[item.label], item.box.inset(std::min(em_ * 0.6F, item.box.width / 2), 0), em_ * 0.92, Align::Left,
              mix(theme_.text, theme_.accent, knob));
    }

    void field(const Item& item, int index) {
        const Box control = row(item), entry = entryOf(item, style_);
        const Box well =
            item.labelWidth > 0 ? control.inset(0, control.height * 0.16F) : item.box.inset(em_ / 4, em_ / 4);
        const float size = style_.fieldSize();
        pen_.fill(well, theme_.radius * 0.6, theme_.well);
        const bool isEdited = index == menu_.focus && controls_.modeOf(menu_) == Controls::Mode::Editing;
        const Editor::View& view = controls_.editor().view();
        if (!isEdited || view.text.empty())
            value(page_[item.value], entry, size, Align::Left,
                  item.isPlaceholder ? faded(theme_.muted, 0.7) : theme_.text);
        if (!isEdited) return;

        const float top = std::max(well.y, item.clipTop), left = entry.x - view.scroll, line = std::max(em_ / 12, 1.0F);
        const auto middle = static_cast<float>(entry.center().y);
        pen_.setClip(Box{entry.x - line, top, entry.width + 2 * line, std::min(well.bottom(), item.clipBottom) - top});
        for (const Editor::Stretch& part : view.selection)
            pen_.fill({left + part.from, middle - size * 0.62F, part.to - part.from, size * 1.3F}, 0,
                      faded(theme_.accent, 0.4));
        pen_.text(view.text, {left, middle}, size, Align::Left, theme_.text);
        for (const Editor::Stretch& part : view.underline)
            pen_.fill({left + part.from, middle + size * 0.58F, part.to - part.from, line}, 0, theme_.text);
        if (std::fmod(controls_.seconds(), 1.0) < 0.6)
            pen_.fill({left + view.caret - line / 2, middle - size * 0.58F, line, size * 1.2F}, 0, theme_.accent);
        pen_.setClip(clipOf(item));
    }

    void binding(const Item& item, int index) {
        Box control = row(item);
        const bool waits = index == menu_.focus && controls_.modeOf(menu_) == Controls::Mode::Binding;
        const std::string_view words = page_[item.value];
        control = item.labelWidth > 0 ? control.inset(0, control.height * 0.16F) : item.box;
        if (item.labelWidth > 0) pen_.fill(control, theme_.radius * 0.6, theme_.well);
        const Box inner = control.inset(std::min(em_ / 4, control.width / 2), 0);
        if (!waits)
            return value(words.empty() ? "–" : words, inner, style_.smallSize(), Align::Center,
                         words.empty() ? theme_.muted : theme_.text);
        // A bar runs down until it gives up.
        const auto left = static_cast<float>(std::max(1 - controls_.seconds() / Controls::bindingSeconds, 0.0));
        const Box bar = inner.inset(inner.width * (1 - left) / 2, 0);
        pen_.fill({bar.x, inner.y + inner.height * 0.82F, bar.width, em_ / 10}, 0, theme_.accent);
        for (int i = -1; i <= 1; ++i)
            pen_.disc(inner.center() + Vec2{i * em_ * 0.55, 0},
                      em_ * (0.12 + 0.04 * std::sin(controls_.seconds() * 7 - i)), theme_.accent);
    }

    void scroll(const Item& item, int index) {
        if (index != body) {
            pen_.fill(item.box, theme_.radius, theme_.well);
            pen_.outline(item.box, theme_.radius, em_ / 12, faded(theme_.accent, item.memory.glow));
        }
        if (scrollRange(item) == 0) return;
        const Box thumb = thumbOf(page_, index, style_);
        const float width = em_ / 5;
        pen_.fill(thumb.inset((thumb.width - width) / 2, 0), rounded(width / 2),
                  index == menu_.pressed ? theme_.accent : faded(theme_.muted, 0.6));
    }

    Pen pen_;
    const Menu& menu_;
    const Page& page_;
    const Style& style_;
    const Theme& theme_;
    const Controls& controls_;
    float em_;
};

}  // namespace

void paint(Draw& draw, const Menu& menu, const Style& style, const Controls& controls) {
    Painter(draw, menu, style, controls).paint();
}

}  // namespace corsac::ui
