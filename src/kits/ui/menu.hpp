#pragma once

// A menu as plain data. Its widgets are a tree, stored with each container before what it holds. Lengths are the
// theme's, from the view's top left.

#include <corsac/ui.hpp>

namespace corsac::ui {

using Kind = WidgetKind;

inline constexpr int none = -1;
// The menu's own column, and the part of it below the title, which scrolls. A footer follows that.
inline constexpr int root = 0, body = 2;

struct Box {
    float x = 0, y = 0, width = 0, height = 0;

    float right() const { return x + width; }
    float bottom() const { return y + height; }
    Vec2 center() const { return {x + width / 2, y + height / 2}; }
    bool contains(Vec2 point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
    Box inset(float dx, float dy) const { return {x + dx, y + dy, width - 2 * dx, height - 2 * dy}; }
};

// A part of Page::text.
struct Words {
    std::uint32_t start = 0, size = 0;
};

// What a widget keeps from one frame to the next.
struct Memory {
    float glow = 0;  // goes to 1 while it has the focus
    float knob = 0;  // goes to 1 while it is on
    float scroll = 0, scrollTarget = 0;
    bool isNew = true;
};

// What the player has done to a widget since it was drawn.
struct Intent {
    bool accepted = false;
    bool fast = false;  // the steps come from a key that has been held for a while
    int steps = 0;
    std::optional<float> along;  // a slider's track, from 0 to 1
    int entry = none;            // in Page::entries: a field's new text, or a binding's new control
};

struct Item {
    Kind kind = Kind::Label;
    bool enabled = true, on = false, startsFocused = false;
    bool renamed = false;                            // since the last frame, so it may be again
    bool focusable = false, holdsFocusable = false;  // the second counts the item itself
    bool isPlaceholder = false, isPassword = false;  // of a field's value
    BindingDevice device = BindingDevice::Any;
    Align align = Align::Left;
    int parent = none, end = 0;  // the end of what it holds
    std::uint64_t key = 0;       // of its kind and name; 0 if it has no state
    Words label, value, id;
    Words content;             // a field's text, of which `value` is what shows
    int extra = none;          // in Page::colors or Page::images
    int index = 0, count = 0;  // of a choice; `count` is also a field's greatest length
    float size = 0;            // of a label's text; a group's spacing; the height of a space, image or scroll
    float fraction = 0;        // of a slider
    float fixedWidth = none;
    float labelWidth = 0, controlWidth = 0, naturalWidth = 0, contentHeight = 0;
    Box box;
    float clipTop = 0, clipBottom = 0;
    Memory memory;
    Intent intent;
    int successor = none;  // the same widget in the next frame

    bool isContainer() const { return kind >= Kind::Row; }
    bool isAdjustable() const { return kind == Kind::Slider || kind == Kind::Choice; }
};

// A menu's widgets in one frame.
struct Page {
    void clear();
    Words add(std::string_view words);
    std::string_view operator[](Words words) const { return std::string_view(text).substr(words.start, words.size); }
    int count() const { return static_cast<int>(items.size()); }
    std::string_view nameOf(const Item& item) const { return (*this)[item.id.size > 0 ? item.id : item.label]; }

    // Calls `visit` with each item that the container holds directly.
    template <class Visit>
    void forChildren(int container, Visit&& visit) {
        for (int i = container + 1; i < items[container].end; i = items[i].end) visit(items[i], i);
    }

    std::vector<Item> items;
    std::string text;
    std::vector<Color> colors;
    std::vector<Image> images;
    std::vector<std::string> entries;
};

// How a menu lies in its view, and that in the window.
struct Viewport {
    Vec2 fromWindow(Vec2 point) const { return (point - corner) / unit; }
    Vec2 toWindow(Vec2 point) const { return corner + point * unit; }
    // In the view's 2D coordinates.
    Rect toView(const Box& box) const {
        return {box.x * scale, (yDown ? box.y : size.y - box.bottom()) * scale, box.width * scale, box.height * scale};
    }

    Vec2 size;
    double scale = 1;  // the view's units for each of the theme's
    bool yDown = false;
    Vec2 corner, unit = {1, 1};  // in the window
};

struct Menu {
    std::string id;
    MenuOptions options;
    Viewport viewport;
    Page page;
    // Items of the page.
    int focus = none, pressed = none;
    bool revealsFocus = false;  // it has yet to scroll to the focus
    bool back = false;
    float opacity = 0;
    std::uint64_t drawnIn = 0, heardIn = 0;  // frames of the Ui; intents count only in the second
};

}  // namespace corsac::ui
