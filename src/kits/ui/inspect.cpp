// What a game or its tests can ask of the menus that were drawn last.

#include "base/fail.hpp"
#include "input/names.hpp"
#include "ui/state.hpp"

#include <algorithm>

namespace corsac {

using namespace ui;

namespace {

struct Found {
    Menu* menu = nullptr;
    int index = none;
};

bool isListed(const Item& item) { return !item.isContainer() && (item.kind != Kind::Label || item.label.size > 0); }

Widget describe(const Ui::Impl& state, const Menu& menu, int index) {
    const Item& item = menu.page.items[index];
    const bool isSwitch = item.kind == Kind::Toggle || item.kind == Kind::Item;
    return {.kind = item.kind,
            .label = std::string(menu.page[item.label]),
            .value = std::string(isSwitch             ? (item.on ? "on" : "off")
                                 : item.isPlaceholder ? ""
                                                      : menu.page[item.value]),
            .enabled = item.enabled,
            .focused = index == menu.focus && (menu.options.keys ? &menu == state.controls.activeOf(state.onScreen())
                                                                 : state.controls.showsFocus(menu)),
            .bounds = menu.viewport.toView(item.box)};
}

// The front menu's comes first, and in a menu one that can be used.
Found findItem(const Ui::Impl& state, std::string_view name) {
    const std::span<Menu* const> menus = state.onScreen();
    Found found;
    for (std::size_t at = menus.size(); at-- > 0;) {
        const Page& page = menus[at]->page;
        for (int i = 0; i < page.count(); ++i) {
            const Item& item = page.items[i];
            if (!isListed(item) || page.nameOf(item) != name) continue;
            if (item.focusable) return {menus[at], i};
            if (!found.menu) found = {menus[at], i};
        }
    }
    return found;
}

Found usableItem(const Ui::Impl& state, const char* call, std::string_view name) {
    const Found found = findItem(state, name);
    if (found.menu && found.menu->page.items[found.index].focusable) return found;
    if (found.menu) fail("{}: \"{}\" is disabled or is only text; name a widget that the player can use", call, name);
    if (state.onScreen().empty()) fail("{}: no menu is shown; let a frame draw one first", call);
    std::vector<std::string_view> known;
    std::string listed;
    for (const Menu* menu : state.onScreen()) {
        for (const Item& item : menu->page.items) {
            if (!item.focusable || item.isContainer()) continue;
            known.push_back(menu->page.nameOf(item));
            if (listed.size() < 200)
                listed += fmt::format("{}\"{}\"", listed.empty() ? "" : ", ", known.back().substr(0, 64));
        }
    }
    fail("{}", input::unknownNameMessage(call, "widget", name, known,
                                         "the last frame drew " + (known.empty() ? "none" : listed)));
}

}  // namespace

std::vector<Widget> Ui::widgets() const {
    std::vector<Widget> all;
    for (const Menu* menu : impl_->onScreen())
        for (int i = 0; i < menu->page.count(); ++i)
            if (isListed(menu->page.items[i])) all.push_back(describe(*impl_, *menu, i));
    return all;
}

std::optional<Widget> Ui::find(std::string_view name) const {
    const Found found = findItem(*impl_, name);
    return found.menu ? std::optional(describe(*impl_, *found.menu, found.index)) : std::nullopt;
}

std::optional<std::string> Ui::focus() const {
    const Menu* menu = impl_->controls.activeOf(impl_->onScreen());
    if (!menu || menu->focus == none) return std::nullopt;
    return std::string(menu->page[menu->page.items[menu->focus].label]);
}

void Ui::setFocus(std::string_view name) {
    constexpr const char* call = "ui:setFocus";
    if (impl_->menu) fail("{}: a menu is being built; call it after ui:endMenu", call);
    const Found found = usableItem(*impl_, call, name);
    if (found.menu->focus != found.index) impl_->controls.endModeOf(*found.menu, impl_->input(call));
    impl_->controls.focusOn(*found.menu, found.index);
}

void Ui::click(std::string_view name, double along) {
    constexpr const char* call = "ui:click";
    if (!(along >= 0 && along <= 1)) fail("{}: along is {}; pass a number from 0 to 1", call, along);
    if (!impl_->controls.usesMouse())
        fail("{}: this ui does not listen to the mouse; use setFocus, and tap a key", call);
    Input& input = impl_->input(call);
    const Found found = usableItem(*impl_, call, name);
    Menu& menu = *found.menu;
    const Style& style = impl_->style;
    reveal(menu.page, found.index, style, Reveal::AtOnce);
    place(menu, style);

    const Item& item = menu.page.items[found.index];
    Vec2 point = item.box.center();
    if (item.isAdjustable() || item.kind == Kind::Field) {
        const Box box = item.kind == Kind::Slider ? trackOf(item, style) : entryOf(item, style);
        point.x = box.x + static_cast<double>(box.width) * along;
    }
    const Vec2 position = menu.viewport.toWindow(point);
    if (Controls::menuAt(impl_->onScreen(), position) != &menu || Controls::itemAt(menu, point) != found.index)
        fail("{}: \"{}\" is behind another menu or outside the view, so the player cannot click it; show its menu on "
             "top first",
             call, name);
    input.registerMouseMove(position.x, position.y);
    input.registerMousePressed(MouseButton::Left);
    input.registerMouseReleased(MouseButton::Left);
}

}  // namespace corsac
