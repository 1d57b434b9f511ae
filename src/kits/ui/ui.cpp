// Frames, menus, and the tree of widgets that the calls between beginMenu and endMenu build.

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "input/state.hpp"
#include "recorder/recorder.hpp"
#include "ui/state.hpp"

#include <corsac/draw.hpp>

#include <algorithm>
#include <cmath>

namespace corsac {

using namespace ui;

namespace {

// Closed menus are remembered so that going back to one finds the focus where it was.
constexpr std::size_t maxRemembered = 64;
constexpr double openingSeconds = 0.12;

const char* wordFor(Kind container) {
    return container == Kind::Row ? "Row" : container == Kind::Column ? "Column" : "Scroll";
}

double frameSeconds(Ui::Impl& state, const Input& input) {
    if (input.impl().dt) return *input.impl().dt;
    if (!input.window()) return 1.0 / 60;
    return std::clamp(tape::pass("menu dt", [&] { return std::exchange(state.clock, {}).ms() / 1000; }), 0.0, 0.1);
}

void beginFrame(Ui::Impl& state, Input& input) {
    const bool follows = !state.onScreen().empty();
    ++state.frame;
    state.inputFrame = state.journal->frames();
    state.dt = frameSeconds(state, input);
    state.last = nullptr;
    const std::span<const InputEvent> events = state.journal->read(state.position);
    const std::vector<Menu*> shown = std::exchange(state.shown, {});
    if (!follows) {
        // The press that opened a menu is not for that menu.
        state.controls.reset(&input);
        state.menus.clear();
        return;
    }
    for (Menu* menu : shown) {
        menu->heardIn = state.frame;
        menu->back = false;
    }
    state.controls.hear(input, events, shown, state.style, state.dt);
    if (state.menus.size() > maxRemembered + shown.size())
        std::erase_if(state.menus, [&](const auto& entry) { return entry.second.heardIn != state.frame; });
}

// From a place in the window to one on the view's target.
Vec2 onTarget(const Draw& draw, const MenuOptions& options, Vec2 position) {
    const draw::Context& context = draw.recorder().context;
    if (!context.view().canvas) return position;
    const auto sizeOf = [](Size size) { return Vec2{double(size.width), double(size.height)}; };
    const Vec2 canvas = sizeOf(context.target().units), window = sizeOf(draw.targetSize());
    const Vec2 fitted = canvas * std::min(window.x / canvas.x, window.y / canvas.y), corner = (window - fitted) / 2;
    const Rect area = options.canvasArea.value_or(Rect{corner.x, corner.y, fitted.x, fitted.y});
    return (position - Vec2{area.x, area.y}) * canvas / Vec2{area.width, area.height};
}

Viewport viewportOf(const Draw& draw, const Theme& theme, const MenuOptions& options) {
    Viewport viewport;
    const Vec2 size = draw.viewSize();
    // A tall view counts as one of the usual shape.
    if (theme.viewHeight > 0) viewport.scale = std::max(std::min(size.y, size.x * 4 / 3) / theme.viewHeight, 1e-9);
    viewport.size = size / viewport.scale;
    viewport.yDown = draw.recorder().flat.yDown();
    const auto at = [&](double x, double y) {
        const Vec2 position = onTarget(draw, options, {x, y}), point = draw.windowToView(position.x, position.y);
        return Vec2{point.x, viewport.yDown ? point.y : size.y - point.y} / viewport.scale;
    };
    viewport.unit = Vec2{1, 1} / (at(1, 1) - at(0, 0));
    viewport.corner = -at(0, 0) * viewport.unit;
    return viewport;
}

void settleFonts(Draw& draw, Style& style) {
    if (!style.theme.font) {
        const Font selected = draw.font();
        draw.clearFont();
        style.font = draw.font();
        if (selected && selected != style.font) draw.setFont(selected);
    } else {
        style.font = *style.theme.font;
    }
    style.titleFont = style.theme.titleFont.value_or(style.font);
}

// A widget whose label has changed is still the one in that place.
void pairRenamed(Page& before, Page& page, bool wasHeard) {
    for (int i = 0; i < std::min(before.count(), page.count()); ++i) {
        Item &old = before.items[i], &item = page.items[i];
        if (old.key == 0 || old.successor != none || !item.memory.isNew || item.kind != old.kind) continue;
        old.successor = i;
        item.memory = old.memory;
        item.renamed = true;
        if (wasHeard && old.intent.entry == none) item.intent = old.intent;
    }
}

void animate(Menu& menu, const Ui::Impl& state) {
    const Theme& theme = state.style.theme;
    const auto share = static_cast<float>(theme.speed > 0 ? 1 - std::exp(-theme.speed * state.dt) : 1);
    menu.opacity = theme.speed > 0 ? std::min(menu.opacity + static_cast<float>(state.dt / openingSeconds), 1.0F) : 1;
    const int lit = state.controls.showsFocus(menu) ? menu.focus : none;
    for (int i = 0; i < menu.page.count(); ++i) {
        Item& item = menu.page.items[i];
        Memory& memory = item.memory;
        const auto approach = [&](float& value, float target) {
            value = memory.isNew || std::abs(target - value) < 0.01F ? target : value + (target - value) * share;
        };
        approach(memory.glow, i == lit ? 1 : 0);
        approach(memory.knob, item.on ? 1 : 0);
        approach(memory.scroll, memory.scrollTarget);
        memory.isNew = false;
    }
}

}  // namespace

void Page::clear() {
    items.clear();
    text.clear();
    colors.clear();
    images.clear();
    entries.clear();
}

Words Page::add(std::string_view words) {
    const Words added{static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(words.size())};
    text += words;
    return added;
}

Input& Ui::Impl::input(const char* call) const {
    if (!journal->input) fail("{}: the input that it listens to has gone; make a ui for each run, in start", call);
    return *journal->input;
}

void Ui::Impl::failOutsideMenu(const char* call) {
    fail("{}: no menu is open; call it between ui:beginMenu and ui:endMenu", call);
}

std::span<Menu* const> Ui::Impl::onScreen() const {
    return journal->frames() <= inputFrame + 1 ? std::span<Menu* const>(shown) : std::span<Menu* const>();
}

Item& Ui::Impl::add(const char* call, Kind kind, std::string_view label, std::optional<double> width) {
    requireMenu(call);
    if (label.size() > maxLabelBytes)
        fail("{}: the text is {} bytes, over the limit of {}; split it", call, label.size(), maxLabelBytes);
    if (page.count() >= maxItems || page.text.size() > maxMenuBytes)
        fail("{}: the menu is over the limit of {} widgets or {} MiB of text; show a part at a time", call, maxItems,
             maxMenuBytes >> 20);
    const float fixed = width ? checkedLength(call, "width", *width) : none;
    Item& item = page.items.emplace_back();
    item.kind = kind;
    item.parent = container;
    item.end = page.count();
    item.label = page.add(label);
    item.fixedWidth = fixed;
    return item;
}

void Ui::Impl::recall(std::string_view name) {
    Item& item = page.items.back();
    answer = {};
    item.key = (std::hash<std::string_view>()(name) << 5) + static_cast<std::uint64_t>(item.kind) + 1;
    std::vector<Item>& before = menu->page.items;
    const int count = menu->page.count();
    while (expected < count && before[expected].key == 0) ++expected;
    int found = expected;
    if (found >= count || before[found].key != item.key || before[found].successor != none) {
        if (byKey.empty()) {
            for (int i = 0; i < count; ++i)
                if (before[i].key != 0) byKey.emplace_back(before[i].key, i);
            std::ranges::sort(byKey);
        }
        // Of several with one name, the next in order is meant.
        auto at = std::ranges::lower_bound(byKey, std::pair(item.key, expected));
        if (at == byKey.end() || at->first != item.key) at = std::ranges::lower_bound(byKey, std::pair(item.key, 0));
        if (at != byKey.end() && at->first == item.key && before[at->second].successor == none)
            found = at->second;
        else if (found < count && before[found].renamed && before[found].kind == item.kind &&
                 before[found].successor == none)
            item.renamed = true;
        else
            return;
    }
    expected = found + 1;
    before[found].successor = page.count() - 1;
    item.memory = before[found].memory;
    recalled = &before[found];
    if (menu->heardIn == frame && item.enabled) answer = std::exchange(before[found].intent, {});
}

Item& Ui::Impl::open(const char* call, Kind kind, std::optional<double> width, double size) {
    if (depth >= maxDepth)
        fail("{}: groups are nested {} deep, which is the limit; give each begin its end", call, maxDepth);
    Item& item = add(call, kind, {}, width);
    item.size = static_cast<float>(size);
    container = page.count() - 1;
    ++depth;
    if (kind == Kind::Scroll) recall({});
    return item;
}

void Ui::Impl::close(const char* call, Kind kind) {
    requireMenu(call);
    Item& item = page.items[container];
    if (container == body || container == root)
        fail("{}: nothing has been begun; give each end{} a begin{}", call, wordFor(kind), wordFor(kind));
    if (item.kind != kind)
        fail("{}: begin{} has not been ended; call ui:end{} first", call, wordFor(item.kind), wordFor(item.kind));
    item.end = page.count();
    container = item.parent;
    --depth;
}

Ui::Ui(Input& input, const UiOptions& options) : impl_(std::make_shared<Impl>()) {
    checkTheme("ui.new", options.theme);
    if (options.gamepad && (*options.gamepad < 0 || *options.gamepad > maxGamepads))
        fail("ui.new: gamepad is {}; pass 1 to {}, or 0 for none", *options.gamepad, maxGamepads);
    impl_->journal = input.impl().openJournal(input);
    impl_->style.theme = options.theme;
    impl_->controls.listenTo(options);
}

const Theme& Ui::theme() const { return impl_->style.theme; }

void Ui::setTheme(const Theme& theme) {
    checkTheme("ui:setTheme", theme);
    impl_->style.theme = theme;
}

void Ui::beginMenu(Draw& draw, std::string_view title, const MenuOptions& options) {
    constexpr const char* call = "ui:beginMenu";
    Impl& state = *impl_;
    Input& input = state.input(call);
    checkedLength(call, "x", options.x, -1e5);
    checkedLength(call, "y", options.y, -1e5);
    checkedLength(call, "width", options.width.value_or(0));
    checkedLength(call, "height", options.height.value_or(0));
    if (const std::optional<Rect>& area = options.canvasArea) {
        for (const double corner : {area->x, area->y}) checkedLength(call, "the corner of canvasArea", corner, -1e5);
        for (const double side : {area->width, area->height}) checkedLength(call, "a side of canvasArea", side, 1);
    }
    draw::Context& context = draw.recorder().context;
    context.requireFrame(call);
    context.ensureOpen();
    // After a frame without menus, such as one of the error screen, an unfinished menu is only dropped.
    if (const Menu* unfinished = std::exchange(state.menu, nullptr);
        unfinished && state.journal->frames() <= state.inputFrame + 1)
        fail("{}: the menu \"{}\" has not been ended; call ui:endMenu after its widgets", call, unfinished->id);
    settleFonts(draw, state.style);
    if (std::exchange(state.drawFrame, context.frameId()) != context.frameId()) beginFrame(state, input);

    const std::string_view id = options.id.empty() ? title : options.id;
    auto found = state.menus.find(id);
    if (found == state.menus.end()) found = state.menus.emplace(id, Menu{.id = std::string(id)}).first;
    Menu& menu = found->second;
    if (menu.drawnIn == state.frame)
        fail("{}: there is already a menu called \"{}\" in this frame; give one of them an id", call, id);
    if (!context.isFlat()) draw.beginOverlay();

    for (Item& item : menu.page.items) item.successor = none;
    state.menu = state.last = &menu;
    state.draw = &draw;
    state.options = options;
    state.page.clear();
    state.byKey.clear();
    state.container = none;
    state.depth = state.expected = 0;
    const Theme& theme = state.style.theme;
    state.open(call, Kind::Column, {}, theme.spacing * 2);
    Item& heading = state.add(call, Kind::Label, title);
    heading.size = static_cast<float>(theme.titleSize);
    heading.align = Align::Center;
    state.open(call, Kind::Scroll, {}, 0);
}

void Ui::endMenu() {
    constexpr const char* call = "ui:endMenu";
    Impl& state = *impl_;
    state.requireMenu(call);
    if (state.container != body && state.container != root) {
        const char* word = wordFor(state.page.items[state.container].kind);
        fail("{}: begin{} has not been ended; call ui:end{} first", call, word, word);
    }
    Menu& menu = *std::exchange(state.menu, nullptr);
    Input& input = state.input(call);
    Draw& draw = *state.draw;
    draw.recorder().context.requireFrame(call);
    if (!draw.recorder().context.isFlat()) draw.beginOverlay();
    settleFonts(draw, state.style);
    state.page.items[root].end = state.page.items[state.container].end = state.page.count();

    // Measuring can fail, which must leave the menu as it was.
    Menu next{.options = state.options, .viewport = viewportOf(draw, state.style.theme, state.options)};
    std::swap(next.page, state.page);
    measure(next, state.style);
    pairRenamed(menu.page, next.page, menu.heardIn == state.frame);
    const auto successorOf = [&](int index) { return index == none ? none : menu.page.items[index].successor; };
    const int before = menu.focus, focus = successorOf(before);
    const bool isOpening = menu.drawnIn + 1 != state.frame;
    const bool keepsFocus = focus != none && next.page.items[focus].focusable;
    if (!keepsFocus) state.controls.endModeOf(menu, input);
    menu.pressed = successorOf(menu.pressed);
    menu.focus = keepsFocus ? focus : before == none ? firstFocus(next.page) : nearestFocus(next.page, before);
    menu.options = std::move(next.options);
    menu.viewport = next.viewport;
    state.page = std::exchange(menu.page, std::move(next.page));

    if (isOpening) {
        state.controls.menuOpened();
        // Going from one menu to another is quicker without a fade.
        menu.opacity = state.menus.size() > 1 ? 1 : 0;
    }
    menu.drawnIn = state.frame;
    state.shown.push_back(&menu);

    place(menu, state.style);
    for (int i = body; i < menu.page.count(); ++i) {
        const Item& item = menu.page.items[i];
        const bool isWanted =
            item.memory.isNew && (item.kind == Kind::Item ? item.on : i == menu.focus && item.startsFocused);
        if (!isWanted) continue;
        reveal(menu.page, i, state.style, item.kind == Kind::Item ? Reveal::AtOnceInParent : Reveal::AtOnce);
        place(menu, state.style);
    }
    if (std::exchange(menu.revealsFocus, false) && menu.focus != none)
        reveal(menu.page, menu.focus, state.style, Reveal::Smoothly);
    animate(menu, state);
    place(menu, state.style);
    if (const Item* item = menu.focus == none ? nullptr : &menu.page.items[menu.focus];
        isOpening && item && item->kind == Kind::Field && item->startsFocused)
        state.controls.beginEditing(menu, input, state.style);
    state.controls.showEditor(menu, input, state.style);
    if (menu.options.drawn) paint(draw, menu, state.style, state.controls);
}

bool Ui::back() const { return impl_->last && impl_->last->back && impl_->last->heardIn == impl_->frame; }

bool Ui::wantsKeyboard() const {
    return !impl_->onScreen().empty() && impl_->controls.mode() != Controls::Mode::Moving;
}

bool Ui::wantsMouse() const {
    return Controls::menuAt(impl_->onScreen(), impl_->input("ui:wantsMouse").mousePosition()) != nullptr;
}

}  // namespace corsac
