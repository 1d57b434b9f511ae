// The mouse, and a finger that stands in for it.

#include "ui/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac::ui {

namespace {

constexpr double rowsPerNotch = 1.5;

bool isUnder(const Item& item, const Box& box, Vec2 point) {
    return box.contains(point) && point.y >= item.clipTop && point.y < item.clipBottom;
}

// The innermost one that has somewhere to go.
int scrollAt(const Menu& menu, Vec2 point) {
    for (int i = menu.page.count() - 1; i >= body; --i) {
        const Item& item = menu.page.items[i];
        if (scrollRange(item) > 0 && (i == body || isUnder(item, item.box, point))) return i;
    }
    return none;
}

}  // namespace

Menu* Controls::menuAt(std::span<Menu* const> menus, Vec2 position) {
    for (std::size_t i = menus.size(); i-- > 0;) {
        Menu* menu = menus[i];
        const Item &whole = menu->page.items[root], &scrolled = menu->page.items[body];
        Box box = whole.box;
        // With no panel, the scroll bar is outside.
        if (!menu->options.panel && scrollRange(scrolled) > 0) box.width += box.width / 10;
        if (menu->options.modal || box.contains(menu->viewport.fromWindow(position))) return menu;
    }
    return nullptr;
}

int Controls::itemAt(const Menu& menu, Vec2 point) {
    for (int i = menu.page.count() - 1; i > body; --i) {
        const Item& item = menu.page.items[i];
        if (item.focusable && isUnder(item, item.box, point)) return i;
    }
    return none;
}

void Controls::movePointer() {
    if (dragged_) return dragPointer(*dragged_);
    Menu* menu = menuAt(menus_, *pointer_);
    const int index = menu ? itemAt(*menu, menu->viewport.fromWindow(*pointer_)) : none;
    hovered_ = index == none ? nullptr : menu;
    if (index == none || mode_ != Mode::Moving) return;
    if (menu->options.keys) chosen_ = menu;
    if (std::exchange(menu->focus, index) != index) play(style_->theme.moveSound);
}

void Controls::pressPointer() {
    endDrag();
    Menu* menu = menuAt(menus_, *pointer_);
    const Vec2 point = menu ? menu->viewport.fromWindow(*pointer_) : Vec2();
    const int index = menu ? itemAt(*menu, point) : none;
    if (menu != busy_ || (menu && index != menu->focus)) endMode();
    if (!menu) return;
    Page& page = menu->page;
    const int scroll = scrollAt(*menu, point);
    dragged_ = menu;
    dragFrom_ = point;
    if (scroll != none && gutterOf(page, scroll, *style_).contains(point)) {
        const Box thumb = thumbOf(page, scroll, *style_);
        if (!thumb.contains(point)) dragFrom_ = thumb.center();
        drag_ = Drag::Thumb;
        menu->pressed = scroll;
        scrollFrom_ = page.items[scroll].memory.scroll;
        return dragPointer(*menu);
    }
    drag_ = Drag::Press;
    menu->pressed = index;
    if (index == none) return;
    menu->focus = index;
    if (menu->options.keys) chosen_ = menu;
    const Item& item = page.items[index];
    if (item.kind == Kind::Field) return clickField(*menu, point);
    const Box track = trackOf(item, *style_).inset(-style_->inset(), 0);
    if (item.kind == Kind::Slider && point.x >= track.x && point.x <= track.right()) {
        drag_ = Drag::Slider;
        dragPointer(*menu);
    }
}

void Controls::dragPointer(Menu& menu) {
    Page& page = menu.page;
    const Vec2 point = menu.viewport.fromWindow(*pointer_);
    const auto travel = static_cast<float>(std::clamp(point.y - dragFrom_.y, -1e6, 1e6));
    if (drag_ == Drag::Press && std::abs(travel) > style_->theme.rowHeight / 3) {
        if (const int scroll = scrollAt(menu, dragFrom_); scroll != none) {
            drag_ = Drag::Content;
            menu.pressed = scroll;
            scrollFrom_ = page.items[scroll].memory.scroll;
        }
    }
    if (menu.pressed == none) return;
    Item& item = page.items[menu.pressed];
    if (drag_ == Drag::Text && mode_ == Mode::Editing) {
        editor_.drag(static_cast<float>(std::clamp(point.x - entryOf(item, *style_).x, -1e9, 1e9)));
    } else if (drag_ == Drag::Slider) {
        const Box track = trackOf(item, *style_);
        item.intent.along = static_cast<float>(std::clamp((point.x - track.x) / track.width, 0.0, 1.0));
        item.intent.steps = 0;
    } else if ((drag_ == Drag::Thumb || drag_ == Drag::Content) && scrollRange(item) > 0) {
        const float free = gutterOf(page, menu.pressed, *style_).height - thumbOf(page, menu.pressed, *style_).height;
        const float rate = drag_ == Drag::Content ? -1 : scrollRange(item) / std::max(free, 1.0F);
        scrollBy(item, scrollFrom_ + travel * rate - item.memory.scrollTarget);
        item.memory.scroll = item.memory.scrollTarget;
    }
}

void Controls::releasePointer() {
    if (drag_ != Drag::Press || dragged_->pressed == none || menuAt(menus_, *pointer_) != dragged_) return;
    Menu& menu = *dragged_;
    const Vec2 point = menu.viewport.fromWindow(*pointer_);
    if (itemAt(menu, point) != menu.pressed) return;
    Item& item = menu.page.items[menu.pressed];
    const Box control = controlOf(item, *style_);
    if (item.kind == Kind::Choice && point.x >= control.x - style_->inset() &&
        point.x < control.x + control.width / 3) {
        --item.intent.steps;
        return play(style_->theme.acceptSound);
    }
    menu.focus = menu.pressed;
    accept(menu, menu.pressed);
}

void Controls::turnWheel(double notches) {
    Menu* menu = menuAt(menus_, *pointer_);
    if (!menu) return;
    const auto distance = static_cast<float>(std::clamp(notches, -1e4, 1e4) * rowsPerNotch * style_->theme.rowHeight);
    int at = scrollAt(*menu, menu->viewport.fromWindow(*pointer_));
    while (at != none && !scrollBy(menu->page.items[at], distance)) at = menu->page.items[at].parent;
}

void Controls::endDrag() {
    if (dragged_) dragged_->pressed = none;
    dragged_ = nullptr;
    drag_ = Drag::None;
}

}  // namespace corsac::ui
