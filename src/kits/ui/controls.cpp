// The keyboard and gamepads.

#include "ui/controls.hpp"

#include "input/state.hpp"

#include <algorithm>
#include <utility>

namespace corsac::ui {

namespace {

using Type = InputEvent::Type;

constexpr double firstRepeat = 0.35, nextRepeat = 0.07;
constexpr int repeatsUntilFast = 10;
constexpr double rowsPerSecond = 14;  // that the right stick scrolls

std::optional<Direction> directionNamed(std::string_view name, std::array<std::string_view, 4> names) {
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Direction>(found - names.begin()));
}

std::optional<Direction> directionOfKey(const Page& page, const InputEvent& event) {
    if (const auto arrow = directionNamed(event.name, {"up", "down", "left", "right"})) return arrow;
    const auto letter = directionNamed(event.physical, {"w", "s", "a", "d"});
    // Beside a field, letters are for typing.
    return letter && std::ranges::count(page.items, Kind::Field, &Item::kind) == 0 ? letter : std::nullopt;
}

}  // namespace

std::optional<Direction> directionOfButton(std::string_view button) {
    for (const std::string_view prefix : {"dpad-", "left-stick-"})
        if (button.starts_with(prefix))
            return directionNamed(button.substr(prefix.size()), {"up", "down", "left", "right"});
    return std::nullopt;
}

void Controls::listenTo(const UiOptions& options) {
    keyboard_ = options.keyboard;
    mouse_ = options.mouse;
    gamepad_ = options.gamepad;
}

void Controls::hear(Input& input, std::span<const InputEvent> events, std::span<Menu* const> menus, const Style& style,
                    double dt) {
    input_ = &input;
    style_ = &style;
    menus_ = menus;
    seconds_ += dt;
    sinceClick_ += dt;
    if (!pointer_) pointer_ = input.mousePosition();
    const auto isShown = [&](const Menu* menu) { return std::ranges::count(menus, menu) > 0; };
    if (dragged_ && !isShown(dragged_)) endDrag();
    if (busy_ && (busy_ != activeOf(menus) && (busy_->options.keys || !isShown(busy_)))) endMode();
    if (mode_ == Mode::Binding && seconds_ > bindingSeconds) endMode();
    for (const InputEvent& event : events)
        if (isHeard(event)) take(event);
    repeatButton(dt);
    active_ = activeOf(menus);
    menus_ = {};
}

void Controls::reset(Input* input) {
    input_ = input;
    endMode();
    endDrag();
    chosen_ = active_ = hovered_ = nullptr;
    held_.reset();
    pointer_.reset();
}

Menu* Controls::activeOf(std::span<Menu* const> menus) const {
    Menu* found = nullptr;
    for (std::size_t i = menus.size(); i-- > 0;) {
        Menu* menu = menus[i];
        if (menu->options.keys) {
            if (menu == chosen_) return menu;
            if (!found || (found->focus == none && menu->focus != none)) found = menu;
        }
        if (menu->options.modal) break;
    }
    return found;
}

bool Controls::showsFocus(const Menu& menu) const {
    return &menu == busy_ || (menu.options.keys ? !active_ || &menu == active_ || menu.opacity < 1 : &menu == hovered_);
}

bool Controls::isHeard(const InputEvent& event) const {
    if (event.type <= Type::Text) return keyboard_;
    if (event.type <= Type::MouseReleased) return mouse_;
    return event.type > Type::GamepadAxis || gamepad_.value_or(event.number) == event.number;
}

void Controls::take(const InputEvent& event) {
    if (event.type == Type::MouseMove) pointer_ = {event.x, event.y};
    if (event.type == Type::FocusLost) endDrag();
    if (mode_ == Mode::Binding) return takeBinding(event);
    Menu* menu = busy_ ? busy_ : activeOf(menus_);
    if (menu && event.type != Type::GamepadPressed && takeForField(*menu, event)) return;
    const auto button = static_cast<MouseButton>(event.number);
    switch (event.type) {
    case Type::MouseMove: return movePointer();
    case Type::MouseScroll: return turnWheel(event.y);
    case Type::MousePressed:
        if (button == MouseButton::Left) pressPointer();
        if (button == MouseButton::Back && menu) goBack(*menu);
        return;
    case Type::MouseReleased:
        // Losing the focus releases the button too, which is no click.
        if (button == MouseButton::Left && !(input_->window() && !input_->window()->focused())) releasePointer();
        if (button == MouseButton::Left) endDrag();
        return;
    case Type::KeyPressed:
    case Type::KeyRepeated:
        if (menu) takeKey(*menu, event);
        return;
    case Type::GamepadPressed:
        repeats_ = 0;
        if (menu) takeButton(*menu, event);
        if (directionOfButton(event.name)) held_ = event, untilRepeat_ = firstRepeat;
        return;
    default: return;
    }
}

void Controls::takeKey(Menu& menu, const InputEvent& event) {
    const Modifiers held = event.modifiers.value_or(Modifiers{});
    const bool repeated = event.type == Type::KeyRepeated;
    const std::string& key = event.name;
    repeats_ = repeated ? repeats_ + 1 : 0;
    if (held.alt || held.ctrl) return;
    Page& page = menu.page;
    if (const std::optional<Direction> direction = directionOfKey(page, event)) return move(menu, *direction);
    if (key == "page-up" || key == "page-down")
        return moveTo(menu, pageFocus(page, menu.focus, key == "page-up" ? -1 : 1));
    if (key == "escape" && !repeated) return goBack(menu);
    if (menu.focus == none) return;
    if (key == "tab") {
        moveTo(menu, nextFocus(page, menu.focus, held.shift ? -1 : 1));
        if (page.items[menu.focus].kind == Kind::Field) beginEditing(menu, *input_, *style_);
        return;
    }
    if (key == "delete" || key == "backspace") return clearBinding(menu);
    if (key == "home" || key == "end") {
        const Item& item = page.items[menu.focus];
        const int within = item.kind == Kind::Item ? item.parent : root;
        if (key == "home") return moveTo(menu, nearestFocus(page, within));
        int last = page.items[within].end - 1;
        while (!page.items[last].focusable) --last;
        return moveTo(menu, last);
    }
    if ((key == "return" || key == "keypad-enter" || key == "space") && !repeated) accept(menu, menu.focus);
}

void Controls::takeButton(Menu& menu, const InputEvent& event) {
    const std::string& button = event.name;
    if (mode_ == Mode::Editing) return takeButtonForField(button);
    if (const std::optional<Direction> direction = directionOfButton(button)) return move(menu, *direction);
    if (button == "left-shoulder" || button == "right-shoulder")
        return moveTo(menu, pageFocus(menu.page, menu.focus, button == "left-shoulder" ? -1 : 1));
    if (button == "b") return goBack(menu);
    if (button == "x" && menu.focus != none) clearBinding(menu);
    if (button == "a" && menu.focus != none) accept(menu, menu.focus);
}

void Controls::takeBinding(const InputEvent& event) {
    using input::Control;
    std::optional<Control> control;
    const BindingDevice device = busy_->page.items[busy_->focus].device;
    const bool isOtherDevice =
        device == BindingDevice::Keyboard
            ? event.type == Type::GamepadPressed
            : device == BindingDevice::Gamepad && (event.type == Type::KeyPressed || event.type == Type::MousePressed);
    if (isOtherDevice || event.type == Type::FocusLost || (event.type == Type::KeyPressed && event.name == "escape")) {
        play(style_->theme.backSound);
        return endMode();
    }
    if (event.type == Type::KeyPressed && !event.physical.empty())
        control = Control({input::Kind::Physical, event.physical});
    else if (event.type == Type::KeyPressed && !event.name.empty())
        control = Control({input::Kind::Symbol, event.name});
    else if (event.type == Type::MousePressed)
        control = Control({input::Kind::Mouse, {}, event.number});
    else if (event.type == Type::GamepadPressed)
        control = Control({input::Kind::Gamepad, event.name});
    if (!control) return;
    enter(input::formatControl(*control));
    play(style_->theme.acceptSound);
    endMode();
}

void Controls::clearBinding(Menu& menu) {
    if (menu.page.items[menu.focus].kind != Kind::Binding) return;
    beginMode(menu, Mode::Binding);
    enter("");
    endMode();
    play(style_->theme.backSound);
}

bool Controls::isAdjusting(const Input& input) const {
    const auto isHeld = [&](const char* key) { return input.isPhysicalHeld(key); };
    return drag_ == Drag::Slider || held_ || std::ranges::any_of(std::array{"left", "right", "a", "d"}, isHeld);
}

// A keyboard repeats by itself.
void Controls::repeatButton(double dt) {
    Menu* menu = busy_ ? busy_ : activeOf(menus_);
    if (held_ && (!menu || mode_ == Mode::Binding || !input_->isGamepadHeld(held_->name, held_->number))) held_.reset();
    if (!menu) return;
    if (held_ && (untilRepeat_ -= dt) <= 0) {
        untilRepeat_ = std::max(untilRepeat_ + nextRepeat, 0.0);
        ++repeats_;
        takeButton(*menu, *held_);
    }
    for (int gamepad = 1; gamepad <= maxGamepads && mode_ == Mode::Moving; ++gamepad) {
        if (gamepad_.value_or(gamepad) != gamepad || !input_->isGamepadConnected(gamepad)) continue;
        const double distance = -input_->gamepadAxis("right-y", gamepad) * rowsPerSecond * style_->theme.rowHeight * dt;
        int at = menu->focus == none || menu->focus >= menu->page.items[body].end ? body : menu->focus;
        while (at != none && !scrollBy(menu->page.items[at], static_cast<float>(distance)))
            at = menu->page.items[at].parent;
    }
}

void Controls::move(Menu& menu, Direction direction) {
    Item* item = menu.focus == none ? nullptr : &menu.page.items[menu.focus];
    if (item && item->isAdjustable() && (direction == Direction::Left || direction == Direction::Right)) {
        item->intent.steps += direction == Direction::Left ? -1 : 1;
        item->intent.fast = repeats_ >= repeatsUntilFast;
        return play(style_->theme.moveSound);
    }
    // A held key stops at the end.
    moveTo(menu, moveFocus(menu.page, menu.focus, direction, repeats_ == 0, *style_));
}

void Controls::moveTo(Menu& menu, int index) {
    if (index == menu.focus || index == none) return;
    endMode();
    focusOn(menu, index);
    play(style_->theme.moveSound);
}

void Controls::focusOn(Menu& menu, int index) {
    menu.focus = index;
    menu.revealsFocus = true;
    chosen_ = &menu;
}

void Controls::accept(Menu& menu, int index) {
    Item& item = menu.page.items[index];
    switch (item.kind) {
    case Kind::Slider:
    case Kind::Scroll: return;
    case Kind::Choice: ++item.intent.steps; break;
    case Kind::Toggle: item.intent.accepted = !item.intent.accepted; break;
    case Kind::Field: beginEditing(menu, *input_, *style_); break;
    case Kind::Binding: beginMode(menu, Mode::Binding); break;
    default: item.intent.accepted = true;
    }
    play(style_->theme.acceptSound);
}

void Controls::goBack(Menu& menu) {
    menu.back = true;
    play(style_->theme.backSound);
}

void Controls::beginMode(Menu& menu, Mode mode) {
    mode_ = mode;
    busy_ = &menu;
    seconds_ = 0;
}

void Controls::endMode() {
    if (mode_ == Mode::Editing) endEditing();
    mode_ = Mode::Moving;
    busy_ = nullptr;
}

void Controls::endModeOf(const Menu& menu, Input& input) {
    input_ = &input;
    if (&menu == busy_) endMode();
}

// Hands a string to the widget that has the mode.
void Controls::enter(std::string text) {
    Page& page = busy_->page;
    int& entry = page.items[busy_->focus].intent.entry;
    if (entry == none) {
        entry = static_cast<int>(page.entries.size());
        page.entries.emplace_back();
    }
    page.entries[entry] = std::move(text);
}

void Controls::play(const std::optional<Sound>& sound) {
    if (sound && *sound) sound->play();
}

}  // namespace corsac::ui
