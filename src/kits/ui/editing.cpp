// How the input reaches a field.

#include "input/state.hpp"
#include "ui/controls.hpp"

#include <utility>

namespace corsac::ui {

namespace {

constexpr double doubleClickSeconds = 0.4;

}  // namespace

void Controls::beginEditing(Menu& menu, Input& input, const Style& style) {
    input_ = &input;
    if (mode_ == Mode::Editing && busy_ == &menu) return;
    endMode();
    const Item& field = menu.page.items[menu.focus];
    editor_.begin(field.intent.entry == none ? menu.page[field.content] : menu.page.entries[field.intent.entry], field,
                  style);
    beginMode(menu, Mode::Editing);
    // Asking again for text input also brings up a keyboard on the screen, where there is one.
    if (Window* window = input.window(); window && !window->closeRequested()) {
        hadTextInput_ = window->textInput();
        window->setTextInput(true);
    }
}

void Controls::endEditing() {
    Window* window = input_ ? input_->window() : nullptr;
    if (!window || window->closeRequested()) return;
    // Stopping drops an unfinished composition.
    if (!hadTextInput_ || editor_.isComposing()) window->setTextInput(false);
    if (hadTextInput_ && editor_.isComposing()) window->setTextInput(true);
}

void Controls::edited() {
    seconds_ = 0;
    enter(editor_.text());
}

void Controls::submit() {
    busy_->page.items[busy_->focus].intent.accepted = true;
    endMode();
    play(style_->theme.acceptSound);
}

bool Controls::takeForField(Menu& menu, const InputEvent& event) {
    using Event = InputEvent::Type;
    if (menu.focus == none || menu.page.items[menu.focus].kind != Kind::Field) return false;
    const bool isKey = event.type == Event::KeyPressed || event.type == Event::KeyRepeated;
    const bool isText = (event.type == Event::Text || event.type == Event::Composition) && keyboard_;
    if ((isText && !event.name.empty()) || (isKey && Editor::startsEditing(event)))
        beginEditing(menu, *input_, *style_);
    // Space types.
    if (mode_ != Mode::Editing) return isKey && event.name == "space";

    if (isText) {
        event.type == Event::Text ? editor_.type(event.name) : editor_.compose(input::compositionOf(event));
        edited();
    } else if (isKey && !editor_.isComposing()) {
        const std::string& key = event.name;
        if (key == "up" || key == "down" || key == "tab") return false;
        const bool isPress = event.type == Event::KeyPressed && !event.modifiers.value_or(Modifiers{}).alt;
        if (editor_.takeKey(event))
            edited();
        else if (isPress && (key == "return" || key == "keypad-enter"))
            submit();
        else if (isPress && key == "escape")
            endMode();
    }
    return isText || isKey;
}

void Controls::takeButtonForField(const std::string& button) {
    if (button == "a" || button == "start") return submit();
    if (button == "b") return endMode();
    const std::optional<Direction> direction = directionOfButton(button);
    if (!direction) return;
    const auto along = [&](Direction less, Direction more) {
        return direction == more ? 1 : direction == less ? -1 : 0;
    };
    editor_.takeDirection(along(Direction::Left, Direction::Right), along(Direction::Down, Direction::Up));
    edited();
    play(style_->theme.moveSound);
}

void Controls::clickField(Menu& menu, Vec2 point) {
    const bool wasEditing = mode_ == Mode::Editing;
    const bool isAgain =
        wasEditing && sinceClick_ < doubleClickSeconds && std::abs(point.x - clickX_) < style_->theme.textSize / 4;
    clicks_ = isAgain ? clicks_ % 3 + 1 : 1;
    sinceClick_ = seconds_ = 0;
    clickX_ = point.x;
    beginEditing(menu, *input_, *style_);
    const Item& field = menu.page.items[menu.focus];
    const Box entry = entryOf(field, *style_);
    // A click on its label leaves the caret at the end.
    if (point.x < controlOf(field, *style_).x) return;
    editor_.click(static_cast<float>(point.x) - entry.x, clicks_, wasEditing && input_->modifiers().shift);
    drag_ = clicks_ == 1 ? Drag::Text : Drag::None;
}

void Controls::showEditor(const Menu& menu, Input& input, const Style& style) {
    if (modeOf(menu) != Mode::Editing) return;
    const Item& field = menu.page.items[menu.focus];
    const Box entry = entryOf(field, style);
    editor_.replace(menu.page[field.content], field);
    editor_.show(entry.width);
    Window* window = input.window();
    if (!window || window->closeRequested()) return;
    const Vec2 corner = menu.viewport.toWindow({entry.x + editor_.view().caret - editor_.view().scroll, entry.y});
    window->setTextInputArea(corner.x, corner.y, 1, entry.height * menu.viewport.unit.y);
}

}  // namespace corsac::ui
