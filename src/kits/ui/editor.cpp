#include "ui/editor.hpp"

#include "text/run_shaper.hpp"

#include <corsac/system.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac::ui {

namespace {

constexpr std::size_t maxUndo = 100;
constexpr std::string_view dot = "•", wheel = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -_.";

bool startsCodePoint(char byte) { return (byte & 0xC0) != 0x80; }
std::size_t lengthOf(std::string_view text) { return std::ranges::count_if(text, startsCodePoint); }

// Whatever is beyond ASCII counts as a letter.
bool isInWord(char byte) {
    return (byte & 0x80) != 0 || byte == '_' || (byte >= '0' && byte <= '9') ||
           ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

// At most `length` characters of valid UTF-8. Line ends and tabs between words become a space, and other controls go.
std::string asOneLine(std::string_view text, std::size_t length) {
    text = text.substr(0, 8 * length + 1024);
    std::vector<char32_t> characters(text.size());
    characters.resize(text::RunShaper().decode(text, characters.data()));
    std::string line;
    bool parted = false;
    for (const char32_t c : characters) {
        if (c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029) {
            parted |= (c >= '\t' && c <= '\r') || c >= 0x2028;
            continue;
        }
        if (std::exchange(parted, false) && !line.empty() && length > 0) line += ' ', --length;
        if (length-- == 0) break;
        const int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
        line += static_cast<char>(more == 0 ? c : (0xFF00 >> (more + 1) & 0xFF) | c >> 6 * more);
        for (int i = more - 1; i >= 0; --i) line += static_cast<char>(0x80 | (c >> 6 * i & 0x3F));
    }
    return line;
}

// A layout that has no Latin letters has its shortcuts where a US keyboard does.
const std::string& shortcutOf(const InputEvent& event) {
    return !event.name.empty() && (event.name[0] & 0x80) == 0 ? event.name : event.physical;
}

float edgeAt(const std::vector<TextCharacter>& characters, std::size_t place) {
    if (characters.empty()) return 0;
    const auto after = std::ranges::lower_bound(characters, place, {}, &TextCharacter::start);
    const bool isStart = after == characters.begin();
    const TextCharacter& beside = isStart ? *after : after[-1];
    return static_cast<float>(beside.x + (beside.rightToLeft == isStart ? beside.width : 0));
}

// Text of both directions can need several.
std::vector<Editor::Stretch> stretchesOf(const std::vector<TextCharacter>& characters, std::size_t from,
                                         std::size_t to) {
    std::vector<Editor::Stretch> stretches;
    for (const TextCharacter& character : characters) {
        if (character.start < from || character.start >= to) continue;
        const auto left = static_cast<float>(character.x), right = static_cast<float>(character.x + character.width);
        if (!stretches.empty() && left <= stretches.back().to + 0.5F && right >= stretches.back().from - 0.5F)
            stretches.back() = {std::min(left, stretches.back().from), std::max(right, stretches.back().to)};
        else
            stretches.push_back({left, right});
    }
    return stretches;
}

}  // namespace

std::string masked(std::string_view text) {
    std::string dots;
    for (std::size_t left = lengthOf(text); left > 0; --left) dots += dot;
    return dots;
}

void Editor::begin(std::string_view text, const Item& field, const Style& style) {
    *this = {};
    style_ = &style;
    replace(text, field);
}

void Editor::replace(std::string_view text, const Item& field) {
    isPassword_ = field.isPassword;
    maxLength_ = field.count;
    if (text == now_.text) return;
    // The caret keeps its distance from the end, which suits a game that has dropped or changed what was just typed.
    const std::size_t after = now_.text.size() - now_.caret;
    now_.text = text;
    now_.caret = text.size() - std::min(after, text.size());
    while (now_.caret > 0 && !startsCodePoint(now_.text[now_.caret])) --now_.caret;
    now_.anchor = now_.caret;
}

std::vector<TextCharacter> Editor::charactersOf(std::string_view text) const {
    const double size = style_->fieldSize();
    if (!isPassword_) return style_->font.characters(text, {.size = size});
    const double width = style_->widthOf(dot, size);
    std::vector<TextCharacter> dots;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (i == 0 || startsCodePoint(text[i]))
            dots.push_back({.start = i, .x = width * double(dots.size()), .width = width});
        ++dots.back().size;
    }
    return dots;
}

std::size_t Editor::placeAt(float x) const {
    x += view_.scroll;
    if (!isPassword_) return style_->font.caretAt(now_.text, x, 0, {.size = style_->fieldSize()});
    for (const TextCharacter& character : charactersOf(now_.text))
        if (x < character.x + character.width / 2) return character.start;
    return now_.text.size();
}

std::size_t Editor::stepFrom(std::size_t place, int by, bool byWord) const {
    const std::string& text = now_.text;
    // A password does not show where its words are.
    if (byWord && isPassword_) return by < 0 ? 0 : text.size();
    if (byWord) {
        const auto goesOn = [&](bool inWord) {
            return (by < 0 ? place > 0 : place < text.size()) && isInWord(text[by < 0 ? place - 1 : place]) == inWord;
        };
        while (goesOn(false)) place += by;
        while (goesOn(true)) place += by;
        return place;
    }
    for (const TextCharacter& character : charactersOf(text))
        if (const std::size_t end = character.start + character.size; by < 0 ? end >= place : end > place)
            return by < 0 ? character.start : end;
    return text.size();
}

void Editor::moveTo(std::size_t place, bool extends) {
    now_.caret = place;
    if (!extends) now_.anchor = place;
    wasTyping_ = false;
}

void Editor::step(int by, bool byWord, bool extends) {
    if (const std::vector<TextCharacter> characters = charactersOf(now_.text);
        !characters.empty() && characters[0].rightToLeft)
        by = -by;
    if (!extends && !byWord && low() != high()) return moveTo(by < 0 ? low() : high(), false);
    moveTo(stepFrom(now_.caret, by, byWord), extends);
}

void Editor::insert(std::string_view text, bool isTyping) {
    const std::size_t kept = lengthOf(now_.text) - lengthOf(std::string_view(now_.text).substr(low(), high() - low()));
    const std::string line = asOneLine(text, maxLength_ - std::min(kept, maxLength_));
    if (line.empty() && low() == high()) return;
    if (!(isTyping && wasTyping_)) undo_.push_back(now_);
    if (undo_.size() > maxUndo) undo_.erase(undo_.begin());
    redo_.clear();
    now_.text.replace(low(), high() - low(), line);
    moveTo(low() + line.size(), false);
    wasTyping_ = isTyping && line != " ";
}

void Editor::type(std::string_view text) {
    composition_ = {};
    insert(text, true);
}

void Editor::erase(int by, bool byWord) {
    if (low() != high()) return insert({});
    const State before = now_;
    now_.anchor = stepFrom(now_.caret, by, byWord);
    if (low() == high()) return;
    insert({});
    undo_.back() = before;
}

void Editor::copy() const {
    if (!isPassword_ && low() != high())
        system::setClipboard(std::string_view(now_.text).substr(low(), high() - low()));
}

void Editor::travel(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(now_, std::move(from.back())));
    from.pop_back();
    wasTyping_ = false;
}

bool Editor::takeShortcut(const std::string& letter, bool shift) {
    if (letter == "a") {
        now_.anchor = 0;
        moveTo(now_.text.size(), true);
    } else if (letter == "c" || letter == "x") {
        copy();
        if (letter == "x" && !isPassword_) insert({});
    } else if (letter == "v") {
        if (const std::string pasted = system::clipboard(); !pasted.empty()) insert(pasted);
    } else if (letter == "z" || letter == "y") {
        letter == "y" || shift ? travel(redo_, undo_) : travel(undo_, redo_);
    } else {
        return false;
    }
    return true;
}

bool Editor::startsEditing(const InputEvent& event) {
    const Modifiers held = event.modifiers.value_or(Modifiers{});
    return event.name == "backspace" ||
           (held.ctrl && !held.alt && (shortcutOf(event) == "a" || shortcutOf(event) == "v"));
}

bool Editor::takeKey(const InputEvent& event) {
    const Modifiers held = event.modifiers.value_or(Modifiers{});
    const std::string& key = event.name;
    // On Windows, AltGr arrives as Ctrl and Alt.
    if (held.alt) return false;
    if (key == "insert" && held.shift != held.ctrl) return takeShortcut(held.shift ? "v" : "c", false);
    if (key == "delete" && held.shift && !held.ctrl) return takeShortcut("x", false);
    if (key == "left" || key == "right")
        step(key == "left" ? -1 : 1, held.ctrl, held.shift);
    else if (key == "home" || key == "end")
        moveTo(key == "home" ? 0 : now_.text.size(), held.shift);
    else if (key == "backspace" || key == "delete")
        erase(key == "backspace" ? -1 : 1, held.ctrl);
    else
        return held.ctrl && takeShortcut(shortcutOf(event), held.shift);
    return true;
}

void Editor::takeDirection(int across, int up) {
    moveTo(now_.text.size(), false);
    if (across < 0) return erase(-1, false);
    if (across > 0 || now_.text.empty()) return insert(now_.text.empty() || now_.text.back() < 'a' ? "A" : "a");
    const std::size_t at = wheel.find(now_.text.back());
    now_.anchor = stepFrom(now_.caret, -1, false);
    insert(wheel.substr(at == std::string_view::npos ? 0 : (at + wheel.size() + up) % wheel.size(), 1));
}

void Editor::click(float x, int clicks, bool extends) {
    composition_ = {};
    moveTo(placeAt(x), extends);
    if (clicks < 2) return;
    const bool all = clicks > 2 || isPassword_;
    while (now_.anchor > 0 && (all || isInWord(now_.text[now_.anchor - 1]))) --now_.anchor;
    while (now_.caret < now_.text.size() && (all || isInWord(now_.text[now_.caret]))) ++now_.caret;
}

void Editor::drag(float x) { moveTo(placeAt(x), true); }

void Editor::show(float width) {
    std::string text = now_.text;
    std::size_t from = low(), to = high(), caret = now_.caret;
    const std::string composed = asOneLine(composition_.text, 256);
    if (!composed.empty()) {
        text.replace(from, to - from, composed);
        caret = to = low() + std::min(composition_.finish, composed.size());
        from = low() + std::min(composition_.start, composed.size());
    }
    const std::vector<TextCharacter> characters = charactersOf(text);
    view_.selection = stretchesOf(characters, from, to);
    view_.underline = stretchesOf(characters, low(), low() + composed.size());
    view_.caret = edgeAt(characters, caret);
    view_.text = isPassword_ ? masked(text) : text;
    const float whole = style_->widthOf(view_.text, style_->fieldSize());
    view_.scroll = std::min(std::max(view_.scroll, view_.caret - width), view_.caret);
    view_.scroll = std::max(std::min(view_.scroll, whole - width), 0.0F);
}

}  // namespace corsac::ui
